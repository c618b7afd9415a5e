// Tells the user's browsers how to start the native host, and which extension may.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { chmod, mkdir, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Failure, messageOf } from '../../utils/lib/failure';
import { parseJson } from '../../utils/lib/text';
import { z } from '../../utils/lib/zod';
import { NATIVE_HOST } from '../../utils/protocol/clients';
import { EXTENSION_ID } from '../browser/firefox-preferences';
import { replaceFile } from '../common/files';
import { hostDirectory, ROOT } from '../paths';
import { type Place, placesOn } from './places';
import { IS_WINDOWS } from './sockets';

/** Browsers and MCP clients start programs with a PATH of their own, so both parts are named in full. */
export const ERRAND_COMMAND = [process.execPath, join(ROOT, 'cli', 'errand.js')] as const;

const manifestSchema = z.object({ path: z.string(), allowed_origins: z.array(z.string()).default([]) });

const allPlaces = () => placesOn({ platform: process.platform, home: homedir(), env: process.env }, hostDirectory());

export const NO_PROFILE = 'No profile of Chrome, Chromium, Edge or Firefox was found.';

export const usedPlaces = (): Place[] => allPlaces().filter(({ signs }) => signs.some(existsSync));

/** A manifest can name a program, but no arguments. */
export const starterPath = (): string => join(hostDirectory(), IS_WINDOWS ? 'host.bat' : 'host.sh');

export function starterScript(command: readonly string[] = ERRAND_COMMAND, isWindows = IS_WINDOWS): string {
  const words = command.map((word) => quoteForShell(word, isWindows)).join(' ');
  if (!isWindows) return `#!/bin/sh\nexec ${words} native-host "$@"\n`;
  // The code page makes cmd read the paths as UTF-8.
  return `@echo off\r\nchcp 65001 >nul <nul\r\n${words.replaceAll('%', '%%')} native-host %*\r\n`;
}

export function quoteForShell(word: string, isWindows = IS_WINDOWS): string {
  if (/^[\w./:-]+$/.test(word)) return word;
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The host's manifest, if the browser would find a readable one. */
export function registrationAt({ manifest, registryKey }: Place): z.infer<typeof manifestSchema> | undefined {
  if (!existsSync(manifest) || (registryKey && spawnSync('reg', ['query', registryKey]).status !== 0)) return undefined;
  return manifestSchema.safeParse(parseJson(readFileSync(manifest, 'utf8'))).data;
}

/** Chromium's ids that were allowed before stay so. */
export async function register(places: Place[], chromiumIds: string[]): Promise<void> {
  await write(starterPath(), starterScript());
  await chmod(starterPath(), 0o700);
  for (const place of places) {
    const origins = [
      ...(registrationAt(place)?.allowed_origins ?? []),
      ...chromiumIds.map((id) => `chrome-extension://${id}/`),
    ];
    const allowed =
      place.engine === 'firefox' ? { allowed_extensions: [EXTENSION_ID] } : { allowed_origins: [...new Set(origins)] };
    const description = 'Lets programs on this computer ask to use Errand';
    const manifest = { name: NATIVE_HOST, description, path: starterPath(), type: 'stdio', ...allowed };
    await write(place.manifest, `${JSON.stringify(manifest, null, 2)}\n`);
    if (place.registryKey) execFileSync('reg', ['add', place.registryKey, '/ve', '/d', place.manifest, '/f']);
  }
}

/** Gives the places that had a manifest. */
export async function unregister(): Promise<Place[]> {
  const registered = allPlaces().filter(({ manifest }) => existsSync(manifest));
  for (const { manifest, registryKey } of registered) {
    if (registryKey) spawnSync('reg', ['delete', registryKey, '/f']);
    await rm(manifest);
  }
  await rm(starterPath(), { force: true });
  return registered;
}

async function write(path: string, content: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch((error) => {
    throw new Failure(`Cannot write ${path}: ${messageOf(error)}`);
  });
  await replaceFile(path, content);
}
