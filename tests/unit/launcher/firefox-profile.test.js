import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addPreferences } from '../../../cli/browser/firefox-profile';
import { scratchFolder } from './scratch.js';

const UUIDS = 'extensions.webextensions.uuids';
const ERRAND = 'errand@errand.invalid';
const RELEASED = { [ERRAND]: '6f0c1d52-8a47-4b1e-9c35-e77a2d90b4a1' };

const lineOf = (uuids) => `user_pref("${UUIDS}", ${JSON.stringify(JSON.stringify(uuids))});\n`;

function profileWith(files) {
  const profile = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(profile, name), content);
  return { profile, path: join(profile, 'user.js') };
}

function preferencesIn(path) {
  const values = new Map();
  new Function('user_pref', readFileSync(path, 'utf8'))((name, value) => values.set(name, value));
  return Object.fromEntries(values);
}

test("the user's lines count, and their file comes back whole, even after a start that was killed", async () => {
  const own = Buffer.from('user_pref("mine", 1);\r\nuser_pref("browser.warnOnQuit", true); // café', 'latin1');
  const { profile, path } = profileWith({ 'user.js': own });
  await addPreferences({ profile });
  const { restore } = await addPreferences({ profile });
  expect(preferencesIn(path)).toMatchObject({ mine: 1, 'browser.warnOnQuit': false });
  await restore();
  expect(readFileSync(path)).toEqual(own);
});

test('a profile that had no user.js is left with none', async () => {
  const { profile, path } = profileWith({});
  await (await addPreferences({ profile })).restore();
  expect(existsSync(path)).toBe(false);
});

test.each([
  ["a user's profile", { 'prefs.js': lineOf({ other: 'a' }) }, RELEASED],
  ['a profile of release 0.1.0', { 'prefs.js': lineOf({ other: 'a' }), 'user.js': lineOf(RELEASED) }, RELEASED],
  ['a profile with Errand installed', { 'prefs.js': lineOf({ other: 'a', [ERRAND]: 'b' }) }, { [ERRAND]: 'b' }],
])('each extension keeps its origin in %s', async (_, files, ours) => {
  const { profile, path } = profileWith(files);
  expect((await addPreferences({ profile })).uuid).toBe(ours[ERRAND]);
  expect(JSON.parse(preferencesIn(path)[UUIDS])).toEqual({ other: 'a', ...ours });
});
