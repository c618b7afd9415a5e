// What a release has stored must open, whole, in every later one. Add a sample for a new version; never edit an old one.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { beforeEach, expect, test, vi } from 'vitest';
import { readBackup } from '../../../utils/host/history/read-backup';
import { previewRestore, restore } from '../../../utils/host/history/restore';
import { openStore } from '../../../utils/store';
import sample from './version-1.json';

const events = sample.entries.map((entry, seq) => ({ v: 1, conversation: 'c', seq, at: seq, agent: 'main', ...entry }));

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
});

async function storeAsVersion1() {
  const database = await openDB('errand', 1, {
    upgrade(empty) {
      empty.createObjectStore('events', { keyPath: ['conversation', 'seq'] });
      empty.createObjectStore('conversations', { keyPath: 'id' }).createIndex('state', 'state');
      empty.createObjectStore('records');
      empty.createObjectStore('blobs');
    },
  });
  for (const event of events) await database.add('events', event);
  for (const [name, value] of Object.entries(sample.records)) await database.put('records', value, name);
  await database.put('conversations', sample.head);
  await database.put('blobs', new File(['Ann'], 'list.csv'), 'f');
  database.close();
}

test('version 1 opens with nothing lost', async () => {
  await storeAsVersion1();
  const store = await openStore();
  const { settings, secrets, routines } = sample.records;
  expect(await store.conversations.events('c')).toMatchObject(events);
  expect(await store.conversations.heads()).toMatchObject([sample.head]);
  expect(await (await store.blobs.get('f')).text()).toBe('Ann');
  expect(store.settings.current).toMatchObject(settings);
  expect(store.secrets.current).toMatchObject(secrets);
  expect(store.routines.current).toMatchObject(routines);
  expect(store.keys.get(settings.profiles[0])).toBe('dummy');
  expect(store.keys.get({ ...settings.profiles[0], baseUrl: 'https://elsewhere.example/v1' })).toBeUndefined();
  vi.setSystemTime(new Date(sample.records.spend.day));
  expect(store.spend.today()).toBe(0.25);
  vi.useRealTimers();
});

test('a backup of version 1 is restored with nothing lost', async () => {
  const bytes = readFileSync(new URL('backup-version-1.json', import.meta.url));
  const { settings, routines, conversations } = JSON.parse(bytes);
  const store = await openStore();
  const { changes } = await previewRestore(store, readBackup(bytes));
  const suggested = changes.filter((change) => change.suggested).map(({ name }) => name);
  await restore(store, readBackup(bytes), suggested);
  expect(store.settings.current).toMatchObject(settings);
  expect(store.routines.current).toMatchObject([{ ...routines[0], nextAt: expect.any(Number) }]);
  expect(await store.conversations.heads()).toMatchObject([{ id: 'b', title: 'The café list', files: ['f'] }]);
  expect(await store.conversations.events('b')).toMatchObject(conversations[0].events);
  expect(await (await store.blobs.get('f')).text()).toBe('Ann');
});
