import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/llama/*.test.js'],
    globalSetup: ['tests/support/prepare.js', 'tests/llama/server.js'],
    // A model that the user names may be slow.
    testTimeout: 600_000,
    hookTimeout: 180_000,
  },
});
