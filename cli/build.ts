import { execFile } from 'node:child_process';
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Failure, messageOf } from '../utils/lib/failure';
import type { BrowserName } from './browser/engine';
import { withLock } from './lock.js';
import { ROOT } from './paths';
import { IS_CHECKOUT } from './project.js';

const TARGETS = { chromium: 'chrome', firefox: 'firefox' } as const;
const SOURCES = [
  'components',
  'entrypoints',
  'public',
  'utils',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'wxt.config.ts',
];

export function extensionDirectory(name: BrowserName): string {
  return join(ROOT, '.output', `${TARGETS[name]}-mv3`);
}

/** Builds the extension for one browser if its build is missing or older than the source. */
export function ensureBuilt(name: BrowserName): Promise<void> {
  // WXT writes the manifest last, so a build that was cut short counts as missing.
  return ensureFresh(join(extensionDirectory(name), 'manifest.json'), () => build(name));
}

/** Has `make` write a file that is missing or older than the extension's source. A package comes with all of them. */
export async function ensureFresh(file: string, make: () => Promise<void>): Promise<void> {
  const isFresh = () => SOURCES.every((source) => lastChange(join(ROOT, source)) < lastChange(file));
  if (!IS_CHECKOUT || isFresh()) return;
  await withLock(join(ROOT, '.output', 'build.lock'), async () => {
    if (isFresh()) return;
    const started = new Date();
    await make();
    // An edit made while building must make this build stale.
    utimesSync(file, started, started);
  });
}

async function build(name: BrowserName): Promise<void> {
  console.error(`Building the extension for ${name}…`);
  const wxt = join(ROOT, 'node_modules', 'wxt', 'bin', 'wxt.mjs');
  // A test runner's NODE_ENV would otherwise leak into the build.
  const env = { ...process.env, NODE_ENV: 'production' };
  try {
    await promisify(execFile)(process.execPath, [wxt, 'build', '-b', TARGETS[name]], { cwd: ROOT, env });
  } catch (error) {
    throw new Failure(`The extension does not build. ${messageOf(error)}`);
  }
}

/** Counts folders too: deleting a file changes only its folder's time. */
function lastChange(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((entry) => lastChange(join(path, entry))));
}
