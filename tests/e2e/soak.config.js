import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

const e2e = base.test.projects.find((project) => project.test.name === 'e2e').test;

/** The crash tests at their full size. */
export default defineConfig({
  test: {
    ...e2e,
    maxWorkers: 2,
    include: ['tests/e2e/safety/crashes.test.js', 'tests/e2e/routines/batch.test.js'],
    env: { ERRAND_KILLS: '100', ERRAND_ROWS: '200' },
  },
});
