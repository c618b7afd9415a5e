// What a release has stored must open, whole, in every later one. Add a sample for a new version; never edit an old one.
import 'fake-indexeddb/auto';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { openStore } from '../../../utils/store';
import sample from './version-1.json';

const events = sample.entries.map((entry, seq) => ({ v: 1, conversation: 'c', seq, at: seq, agent: 'main', ...entry }));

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
  database.close();
}

test('version 1 opens with nothing lost', async () => {
  await storeAsVersion1();
  const store = await openStore();
  const { settings, secrets, routines } = sample.records;
  expect(await store.conversations.events('c')).toMatchObject(events);
  expect(store.settings.current).toMatchObject(settings);
  expect(store.secrets.current).toMatchObject(secrets);
  expect(store.routines.current).toMatchObject(routines);
  expect(store.keys.get(settings.profiles[0])).toBe('dummy');
  expect(store.keys.get({ ...settings.profiles[0], baseUrl: 'https://elsewhere.example/v1' })).toBeUndefined();
});
