import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { IS_CHECKOUT } from './project.js';

export const ROOT = resolve(import.meta.dirname, '..');

/** Where downloaded browsers are kept, by each system's convention. */
export function cacheDirectory(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'errand');
  if (process.platform === 'win32') return join(process.env.LOCALAPPDATA ?? homedir(), 'errand', 'cache');
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'errand');
}

/** Where lasting profiles are kept. An update would wipe an installed package's own folder. */
export function profilesDirectory(): string {
  return IS_CHECKOUT ? join(ROOT, '.profiles') : join(dataDirectory(), 'profiles');
}

/** Where the native host's starter and sockets are. It rests on no variable but HOME: MCP clients pass few on. */
export function hostDirectory(): string {
  return join(homedir(), '.errand');
}

function dataDirectory(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'errand');
  if (process.platform === 'win32') return join(process.env.LOCALAPPDATA ?? homedir(), 'errand');
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'errand');
}
