import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');

/** Where downloaded browsers are kept, by each system's convention. */
export function cacheDirectory(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'errand');
  if (process.platform === 'win32') return join(process.env.LOCALAPPDATA ?? homedir(), 'errand', 'cache');
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'errand');
}
