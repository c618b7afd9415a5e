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

/**
 * @param {string} file
 * @returns {Promise<boolean>}
 */
async function take(file) {
  if (await isAbandoned(file)) await clear(file);
  try {
    await writeFile(file, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/**
 * Two processes can find the same lock abandoned, and the slower would remove the one that the faster has just made.
 * So removing it has a lock of its own, under which it is looked at again.
 * @param {string} file
 */
async function clear(file) {
  const guard = `${file}.clearing`;
  if (!(await take(guard))) return;
  try {
    if (await isAbandoned(file)) await rm(file, { force: true });
  } finally {
    await rm(guard, { force: true });
  }
}

/** @param {string} file */
async function isAbandoned(file) {
  try {
    const holder = await readFile(file, 'utf8');
    if (!Number(holder)) return Date.now() - (await stat(file)).mtimeMs > UNSIGNED_MS;
    // A holder that has ended may have released the lock first, and another may have it by now.
    return hasEnded(Number(holder)) && holder === (await readFile(file, 'utf8'));
  } catch {
    return false;
  }
}

/** @param {number} pid */
function hasEnded(pid) {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
