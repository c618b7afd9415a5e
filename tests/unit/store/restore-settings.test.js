import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { compareSettings } from '../../../utils/host/history/merge-settings';
import { previewRestore, restore } from '../../../utils/host/history/restore';
import { settingsSchema } from '../../../utils/protocol/settings';
import { openStore } from '../../../utils/store';
import { pastConversation } from '../../support/journal.js';

const { settings: SET_UP } = JSON.parse(readFileSync(new URL('backup-version-1.json', import.meta.url)));
const DEFAULTS = settingsSchema.parse({});
const aged = (days) => pastConversation(`${days} days`, { at: Date.now() - days * 86_400_000 });

let store;
beforeEach(async () => {
  globalThis.indexedDB = new IDBFactory();
  store = await openStore();
});

const backupOf = (settings, conversations = []) => ({
  settings: settingsSchema.parse(settings),
  routines: [],
  conversations,
  files: [],
});
const suggestedIn = ({ changes }) => changes.filter(({ suggested }) => suggested).map(({ name }) => name);

test('a fresh profile gets back, unasked, all that loosens nothing', async () => {
  await restore(store, backupOf(SET_UP));
  const { grantedSites, readingEndpoints, searchUrl } = DEFAULTS;
  expect(store.settings.current).toEqual({ ...SET_UP, grantedSites, readingEndpoints, searchUrl });
});

test('a fresh profile is offered its whole set-up, and the preview changes nothing', async () => {
  const backup = backupOf({ ...SET_UP, limits: { ...SET_UP.limits, dollars: 9 } }, [aged(1)]);
  const preview = await previewRestore(store, backup);
  const risky = preview.changes.filter(({ risk }) => risk).map(({ name }) => name);
  expect(risky).toEqual(['dollars', 'grantedSites', 'readingEndpoints', 'searchUrl']);
  expect([store.settings.current, await store.conversations.heads()]).toEqual([DEFAULTS, []]);
  await restore(store, backup, suggestedIn(preview));
  expect(store.settings.current).toEqual(backup.settings);
});

const guardrails = (changes) => ({ guardrails: { ...SET_UP.guardrails, ...changes } });

test.each([
  ['mode', { mode: 'normal' }, 'ask', 'normal', 'loosens'],
  ['mode', { mode: 'read-only' }, 'ask', 'read-only', 'replaces'],
  ['steps', { limits: { ...SET_UP.limits, steps: 51 } }, 50, 51, 'loosens'],
  ['dailyDollars', { limits: { ...SET_UP.limits, dailyDollars: 1 } }, 5, 1, 'replaces'],
  ['grantedSites', { grantedSites: ['z.example'] }, ['a.example'], ['a.example', 'z.example'], 'loosens'],
  ['profile', guardrails({ profile: undefined }), 'p', undefined, 'loosens'],
  ['checkTask', guardrails({ checkTask: false }), true, false, 'loosens'],
  ['scope', guardrails({ scope: 'Anything' }), 'Shopping', 'Anything', 'replaces'],
  ['instructions', { instructions: 'Be kind.' }, 'Be brief.', 'Be kind.', 'replaces'],
  ['instructions', { instructions: '' }, 'Be brief.', '', 'replaces'],
  ['searchUrl', { searchUrl: DEFAULTS.searchUrl }, SET_UP.searchUrl, DEFAULTS.searchUrl, 'loosens'],
  ['keepDays', { keepDays: 0 }, 30, 0, 'replaces'],
])('%s changes only when it is ticked (%#)', async (name, changes, from, to, risk) => {
  await store.settings.update(() => SET_UP);
  const backup = backupOf({ ...SET_UP, ...changes });
  expect((await previewRestore(store, backup)).changes).toEqual([{ name, from, to, risk, suggested: false }]);
  await restore(store, backup);
  expect(store.settings.current).toEqual(SET_UP);
  await restore(store, backup, [name]);
  const { current } = store.settings;
  expect({ ...current, ...current.limits, ...current.guardrails }[name]).toEqual(to);
});

test('a backup of an untouched profile takes nothing away', async () => {
  await store.settings.update(() => SET_UP);
  await restore(store, backupOf({}));
  expect(store.settings.current).toEqual(SET_UP);
});

test('with nothing ticked, only models, memories and blocks are added', async () => {
  await restore(store, backupOf(SET_UP), []);
  const { profiles, memories, blockedSites } = SET_UP;
  expect(store.settings.current).toEqual(
    settingsSchema.parse({ profiles, memories, blockedSites, guardrails: { blockedPatterns: ['payroll'] } }),
  );
});

test('a retention that would delete conversations here is not suggested, and the preview counts them', async () => {
  await store.conversations.append(aged(40).events);
  const backup = backupOf({ keepDays: 30, grantedSites: ['a.example'], mode: 'ask' }, [aged(31), aged(29)]);
  const preview = await previewRestore(store, backup);
  expect(preview).toMatchObject({ conversations: 2, expiring: { ifTaken: 2, ifKept: 0 } });
  expect(preview.changes.at(-1)).toMatchObject({ name: 'keepDays', risk: 'deletes' });
  expect(suggestedIn(preview)).toEqual(['mode']);
  await restore(store, backup);
  expect(store.settings.current).toEqual({ ...DEFAULTS, mode: 'ask' });
});

test('a profile with a blocked site is not fresh, so nothing that loosens is ticked', () => {
  const here = { ...DEFAULTS, blockedSites: ['bank.example'] };
  expect(suggestedIn({ changes: compareSettings(here, { ...DEFAULTS, grantedSites: ['a.example'] }, false) })).toEqual(
    [],
  );
});

test('a watch comes back to a routine that is still here', async () => {
  const routine = {
    version: 1,
    name: 'a',
    url: 'https://a.example/',
    inputs: [],
    steps: [{ type: 'read', label: 'Price', saveAs: 'price' }],
  };
  const watch = { value: 'price', rule: { kind: 'change' }, samples: [{ at: 1, until: 1, text: '5' }] };
  await store.routines.update(() => [{ routine }]);
  await restore(store, { ...backupOf({}), routines: [{ routine: store.routines.current[0].routine, watch }] });
  expect(store.routines.current).toMatchObject([{ watch }]);
});
