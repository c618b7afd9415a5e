// Plain JavaScript with no dependency, since the bootstrap needs it before anything is installed.
import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 100;
/** A lock file is empty for an instant after it is made. Past this, its maker died. */
const UNSIGNED_MS = 5000;

/**
 * Runs `work` while no other process holds the lock `file`. A lock whose process has died is taken over.
 * @template T
 * @param {string} file
 * @param {() => Promise<T>} work
 * @param {() => void} onBusy Called before waiting for another process. It may throw, to give up.
 */
export async function withLock(file, work, onBusy = () => console.error(`Waiting for the process named in ${file}…`)) {
  await mkdir(dirname(file), { recursive: true });
  if (!(await take(file))) {
    onBusy();
    while (!(await take(file))) await sleep(RETRY_MS);
  }
  try {
    return await work();
  } finally {
    await rm(file, { force: true });
  }
}

/** @param {string} file */
async function take(file) {
  if (await isAbandoned(file)) await rm(file, { force: true });
  try {
    await writeFile(file, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** @param {string} file */
async function isAbandoned(file) {
  try {
    const holder = Number(await readFile(file, 'utf8'));
    if (!holder) return Date.now() - (await stat(file)).mtimeMs > UNSIGNED_MS;
    // Signal 0 only asks whether the process exists.
    process.kill(holder, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
