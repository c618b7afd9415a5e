import 'fake-indexeddb/auto';
import { beforeEach, expect, test } from 'vitest';
import { readBackup } from '../../../utils/host/history/read-backup';
import { restore } from '../../../utils/host/history/restore';
import { BACKUP_HEADING, EVENTS_PER_PAGE } from '../../../utils/protocol/history';
import { openStore } from '../../../utils/store';
import { matches } from '../../../utils/store/heads';
import { journalOf, pastConversation, start, step } from '../../support/journal.js';

let store;
beforeEach(async () => {
  globalThis.indexedDB = new IDBFactory();
  store = await openStore();
});

const textOf = (parts) =>
  JSON.stringify({ ...BACKUP_HEADING, settings: {}, routines: [], conversations: [], files: [], ...parts });
const read = (text) => readBackup(new TextEncoder().encode(text));
const restoreFrom = (parts) => restore(store, read(textOf(parts)));
const routineAt = (url) => ({ version: 1, name: 'look', url, inputs: [], steps: [{ type: 'navigate', to: 'reload' }] });

test.each([EVENTS_PER_PAGE - 1, EVENTS_PER_PAGE, 2 * EVENTS_PER_PAGE + 1])(
  '%i events are read in pages',
  async (count) => {
    const steps = Array.from({ length: count }, (_, index) => step(`c${index}`, 'find'));
    const events = journalOf(start('Look'), steps).slice(0, count);
    const id = events[0].conversation;
    await store.conversations.append(events);
    expect(await store.conversations.events(id)).toEqual(events);
    expect(await store.conversations.pageBefore(id)).toEqual(events.slice(-EVENTS_PER_PAGE));
    expect(await store.conversations.pageBefore(id, 3)).toEqual(events.slice(0, 3));
  },
);

test.each([
  ['STRASSE', true],
  ['水壶 shop.example', true],
  ['straße teapot', false],
])('a search for %s: %s', async (query, isFound) => {
  await store.conversations.append(pastConversation('Find the Straße', { answer: '水壶的价格是 30' }).events);
  const [head] = await store.conversations.heads();
  expect(matches(head, query)).toBe(isFound);
});

const gapped = pastConversation('Gapped');
gapped.events.splice(1, 1);

test.each([
  ['', 'cut short'],
  ['[]', 'not a backup of Errand'],
  [JSON.stringify(routineAt('https://a.example/')), 'not a backup of Errand'],
  [textOf({ version: 2 }), 'newer Errand'],
  [textOf({ settings: { mode: 'wild' } }), 'at settings → mode'],
  [textOf({ conversations: [gapped] }), 'missing from "Gapped"'],
  [textOf({ files: [{ id: 'f', name: 'a', type: '', base64: '%' }] }), 'at files → #1 → base64'],
  [textOf({ routines: [{ routine: { ...routineAt('https://a.example/'), steps: [] } }] }), 'steps'],
  [textOf({ extra: 0 }).replace('"extra":0', `"extra":${'['.repeat(500)}${']'.repeat(500)}`), '100 levels'],
])('a bad backup is refused with its cause (%#)', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test('a run that was active in the backup comes back stopped', async () => {
  const events = journalOf(start('Pay the bill'), step('a', 'click'));
  await restoreFrom({ conversations: [{ title: 'Bill', events }] });
  expect(await store.conversations.running()).toEqual([]);
  expect((await store.conversations.events(events[0].conversation)).at(-1).ending).toEqual({ reason: 'stopped' });
});

test('a restore overwrites no conversation or routine, and shortens no retention', async () => {
  const conversation = pastConversation('Mine');
  await store.conversations.append(conversation.events);
  await store.routines.update(() => [{ routine: routineAt('https://mine.example/'), slot: 1 }]);
  const backup = {
    settings: { keepDays: 7 },
    conversations: [{ title: 'Older', events: conversation.events.slice(0, 2) }],
    routines: [{ routine: routineAt('https://old.example/'), slot: 1, schedule: { kind: 'every', minutes: 5 } }],
  };
  expect(await restoreFrom(backup)).toEqual({ ids: [], routines: 1 });
  expect(await restoreFrom(backup)).toEqual({ ids: [], routines: 0 });
  expect(await store.conversations.events(conversation.events[0].conversation)).toEqual(conversation.events);
  expect(store.routines.current).toEqual([
    { routine: routineAt('https://mine.example/'), slot: 1 },
    { routine: { ...routineAt('https://old.example/'), name: 'look-2' } },
  ]);
  expect(store.settings.current.keepDays).toBe(0);
});

test('a restored schedule does not make up the times that it missed', async () => {
  const schedule = { kind: 'every', minutes: 5 };
  await restoreFrom({ routines: [{ routine: routineAt('https://a.example/'), schedule, nextAt: 1 }] });
  expect(store.routines.current[0].nextAt).toBeGreaterThan(Date.now());
});
