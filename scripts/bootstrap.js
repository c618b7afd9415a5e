// Makes a bare clone ready, then lets Node load TypeScript. It can use no dependency, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { withLock } from '../cli/lock.js';
import { checkNode, inProject, readJson } from '../cli/project.js';

/** npm writes its record of node_modules last, so an install that was cut short has none. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(inProject(record))) return false;
  const installed = readJson(record).packages;
  const locked = readJson('package-lock.json').packages;
  const names = Object.keys({ ...locked[''].dependencies, ...locked[''].devDependencies });
  return names.every((name) => installed[`node_modules/${name}`]?.version === locked[`node_modules/${name}`].version);
}

function isPrepared() {
  return existsSync(inProject('.wxt/tsconfig.json'));
}

/** @param {string} command */
function run(command) {
  // All output goes to stderr, since stdout may be promised to JSON. `npm run -s` would pass its silence on.
  const env = { ...process.env, npm_config_loglevel: 'error' };
  const { status } = spawnSync(command, { cwd: inProject(''), env, shell: true, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`"${command}" failed. Mend what it reports above, then try again.`);
  process.exit(1);
}

checkNode();
if (!isInstalled() || !isPrepared()) {
  await withLock(inProject('.output/install.lock'), async () => {
    if (!isInstalled()) {
      console.error('Installing dependencies…');
      // The `prepare` script may be our caller: it must not run again, nor pass on the flags of its own npm.
      run('npm ci --include=dev --ignore-scripts --no-global --no-dry-run --no-audit --no-fund');
    }
    if (!isPrepared()) run('node node_modules/wxt/bin/wxt.mjs prepare');
  });
}

const { register } = await import('tsx/esm/api');
register();
