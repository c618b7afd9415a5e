import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/release/*.test.js'],
    globalSetup: 'tests/support/prepare.js',
    maxWorkers: 2,
    // Several tests install from the registry and build.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
