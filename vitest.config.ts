import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Started last, as the smallest files are, these would leave the other worker idle. */
const SLOWEST = /libraries|long-waits/;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

/** These start many browsers, bundle many libraries or wait for long, so they have a command of their own. */
const LONG = [
  'tests/e2e/**/*.long.test.js',
  'tests/e2e/{launcher,panel}/**/*.test.js',
  'tests/e2e/acting/libraries.test.js',
  'tests/e2e/safety/{crashes,restart}.test.js',
  'tests/e2e/spine/long-waits.test.js',
];

const SOAKS = 'tests/**/*.soak.test.js';
const ON_REAL_APPLICATIONS = 'tests/**/*.apps.test.js';

const PREPARE_BROWSERS = 'tests/support/prepare.js';

const inBrowsers = {
  globalSetup: PREPARE_BROWSERS,
  // A worker keeps its browsers from one file to the next.
  isolate: false,
  sequence: { groupOrder: 1 },
  testTimeout: 180_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 60_000 } },
};

/** These install from registries or take very long, so a bare `vitest` leaves them out. */
const ON_REQUEST = [
  {
    name: 'release',
    include: ['tests/release/*.test.js'],
    globalSetup: ['tests/release/prepare.js', PREPARE_BROWSERS],
    // Several tests install from the registry and build.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: inBrowsers.expect,
  },
  {
    name: 'llama',
    include: ['tests/llama/*.test.js'],
    globalSetup: [PREPARE_BROWSERS, 'tests/llama/server.js'],
    // A model that the user names may be slow.
    testTimeout: 600_000,
    hookTimeout: 180_000,
  },
  {
    // The crash tests at their full size.
    name: 'soak',
    include: ['tests/e2e/safety/crashes.test.js', 'tests/e2e/routines/batch.test.js', SOAKS],
    env: { ERRAND_KILLS: '100', ERRAND_ROWS: '200' },
    ...inBrowsers,
  },
  { name: 'apps', include: [ON_REAL_APPLICATIONS], ...inBrowsers, testTimeout: 600_000, hookTimeout: 600_000 },
];
const namesProject = process.argv.some((word) => word.startsWith('--project'));

export default defineConfig({
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  test: {
    maxWorkers: 2,
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['tests/unit/**/*.test.js'],
          testTimeout: 30_000,
          alias: { 'webextension-polyfill': resolve('tests/unit/no-browser.js') },
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['tests/e2e/**/*.test.js'],
          exclude: [...LONG, SOAKS, ON_REAL_APPLICATIONS],
          ...inBrowsers,
        },
      },
      { extends: true, test: { name: 'long', include: LONG, exclude: [SOAKS, ON_REAL_APPLICATIONS], ...inBrowsers } },
      ...(namesProject ? ON_REQUEST.map((test) => ({ extends: true as const, test })) : []),
    ],
  },
});
