// Firefox takes preferences from the profile's `user.js` as it starts. That file may be the user's own.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '../../utils/lib/text';
import { z } from '../../utils/lib/zod';
import type { EngineOptions } from './engine';
import { EXTENSION_ID, preferencesFor } from './firefox-preferences';

/** Firefox would pick a random one, and we need the address of the extension's pages. */
const USUAL_UUID = '6f0c1d52-8a47-4b1e-9c35-e77a2d90b4a1';
/** Maps each extension to its origin. One that loses its entry loses its storage. */
const UUIDS = 'extensions.webextensions.uuids';
const UUIDS_LINE = /^\s*user_pref\(\s*"extensions\.webextensions\.uuids"\s*,\s*("(?:[^"\\]|\\.)*")/gm;
/** Ends each of our lines, so that those of a start that was killed can be told from the user's. */
const MARK = ' // Errand';
/** Keeps every byte, whatever the file's encoding is. */
const ENCODING = 'latin1';

const uuidsSchema = z.record(z.string(), z.string()).catch({});

/** Call `restore` once Firefox has started. Left in place, our lines would reset the map of origins at every start. */
export async function addPreferences(options: EngineOptions): Promise<{ uuid: string; restore(): Promise<void> }> {
  const path = join(options.profile, 'user.js');
  const lines = (await read(path)).split('\n');
  const own = lines.filter((line) => !line.endsWith(MARK)).join('\n');
  const known = { ...uuidsIn(await read(join(options.profile, 'prefs.js'))), ...uuidsIn(own) };
  const uuid = known[EXTENSION_ID] ?? USUAL_UUID;
  const preferences = { ...preferencesFor(options), [UUIDS]: JSON.stringify({ ...known, [EXTENSION_ID]: uuid }) };
  const ours = Object.entries(preferences).map(
    ([name, value]) => `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});${MARK}`,
  );
  // Of two lines for one preference, the later counts.
  await writeFile(path, [own, ...ours].join('\n'), ENCODING);
  return { uuid, restore: () => (own ? writeFile(path, own, ENCODING) : rm(path, { force: true })) };
}

function read(path: string): Promise<string> {
  return readFile(path, ENCODING).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return '';
  });
}

function uuidsIn(preferences: string): Record<string, string> {
  const literal = [...preferences.matchAll(UUIDS_LINE)].at(-1)?.[1] ?? '""';
  return uuidsSchema.parse(parseJson(String(parseJson(literal))));
}
