// The real runs, conversations and store, around a driver that is a script and tabs that are numbers.
import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { beforeEach, expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { OpenConversations } from '../../../utils/host/conversations/open-conversations';
import { briefingFor } from '../../../utils/host/drivers/memories';
import { Runs } from '../../../utils/host/runs/runs';
import { openStore } from '../../../utils/store';
import { openDatabase } from '../../../utils/store/database';
import { TabOwners } from '../../../utils/tabs/tab-owners';

vi.mock('../../../utils/tabs/workspace', async (original) => ({
  ...(await original()),
  Workspace: class {
    constructor(state, host) {
      Object.assign(this, { state, host });
    }
    async open() {}
    async attach() {}
    async close() {}
  },
}));

beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  browser.tabs = { get: async (id) => ({ id, url: 'about:blank', windowId: 1 }), TAB_ID_NONE: -1 };
});

/** Starts a background. Its drivers wait until the test has them say something. */
async function boot(browserSession = 'one') {
  const store = await openStore();
  const profile = { id: 'p', name: '', provider: 'custom', protocol: 'chat', baseUrl: '', model: 'm' };
  await store.settings.update((settings) => ({ ...settings, profiles: [profile], activeProfile: 'p' }));
  const asking = [];
  const createDriver = async ({ journal, signal }) => ({
    tools: () => [],
    conclude: (ending) => ending,
    propose: () =>
      new Promise((resolve, reject) => {
        const seen = journal.events.length;
        signal.addEventListener('abort', () => reject(signal.reason));
        asking.push((text) =>
          resolve(journal.append({ type: 'reply', chosenBy: 'model', text, calls: [], ms: 0, seen })),
        );
      }),
  });
  const conversations = new OpenConversations(store);
  const services = { store, conversations, tabOwners: new TabOwners(), createDriver };
  const runs = new Runs(services, browserSession, { onStart() {}, onChange() {}, onEnd: async () => {} });
  await runs.resumeAll();
  const asked = () => expect.poll(() => asking.length).toBeGreaterThan(0);
  return {
    runs,
    store,
    conversations,
    asked,
    send: (tabId, more) => runs.send({ tabId, text: 'Go', files: [], attachedTabs: [], allowedSites: [], ...more }),
    say: (text) => asked().then(() => asking.shift()(text)),
    idle: () => expect.poll(() => runs.busy.size).toBe(0),
    endingsOf: async (id) => (await conversations.open(id)).events.flatMap(({ ending }) => ending ?? []),
  };
}

test('a run ends with its answer, and a follow-up is a new run of the same conversation', async () => {
  const { send, say, idle, endingsOf } = await boot();
  const conversation = await send(1);
  await say('One.').then(idle);
  await send(1, { conversation });
  await say('Two.').then(idle);
  expect(await endingsOf(conversation)).toMatchObject([{ answer: 'One.' }, { answer: 'Two.' }]);
});

test('a message during a run joins it, and overrules the answer under way', async () => {
  const { send, say, asked, idle, endingsOf } = await boot();
  const conversation = await send(1);
  await asked();
  await send(1, { conversation });
  await say('Too early.');
  await say('Heard.').then(idle);
  expect(await endingsOf(conversation)).toEqual([{ reason: 'replied', answer: 'Heard.' }]);
});

test("a tab is one run's until that run ends, also across a restart", async () => {
  const first = await boot();
  const conversation = await first.send(1, { attachedTabs: [2] });
  await first.asked();
  await expect(first.send(2)).rejects.toThrow(/Another task/);
  const { send, runs, asked, idle } = await boot();
  await expect(send(3, { attachedTabs: [1] })).rejects.toThrow(/Another task/);
  await asked();
  runs.stop(conversation);
  await idle();
  expect(runs.isBusy(await send(2, { attachedTabs: [3] }))).toBe(true);
});

test('after the browser has restarted, a run asks before it goes on', async () => {
  const conversation = await (await boot()).send(1);
  const { cards } = await (await boot('two')).conversations.open(conversation);
  await expect.poll(() => cards.waiting()).toMatchObject([{ card: { kind: 'handover', cause: 'restart' } }]);
});

test('a run that was stopped with storage full stays stopped, and its ending is stored once there is room', async () => {
  const full = await boot();
  const conversation = await full.send(1);
  await full.asked();
  const writing = vi.spyOn(full.store.conversations, 'append').mockRejectedValue(new Error('QuotaExceededError'));
  const { events } = await full.conversations.open(conversation);
  full.runs.stop(conversation);
  await full.idle();
  expect([writing.mock.calls.length, events.at(-1).ending]).toEqual([1, { reason: 'stopped' }]);

  const { runs, store } = await boot();
  expect(runs.busy.size).toBe(0);
  expect((await store.conversations.events(conversation)).at(-1).ending).toEqual({ reason: 'stopped' });
});

test.each([0, 1])('a run whose event %i cannot be read ends, still opens, and harms no other', async (seq) => {
  const first = await boot();
  const [damaged, whole] = [await first.send(1), await first.send(2)];
  await (await openDatabase()).put('events', { conversation: damaged, seq, type: '{{user}}' });
  const { say, idle, endingsOf, store } = await boot();
  await say('Done.').then(idle);
  expect(await endingsOf(damaged)).toMatchObject([{ reason: 'failed' }]);
  expect(await endingsOf(whole)).toMatchObject([{ answer: 'Done.' }]);
  expect(await store.conversations.running()).toEqual([]);
});

test('an event that could not be read back is never written', async () => {
  const { conversations, store } = await boot();
  const conversation = await conversations.open('c');
  await expect(conversation.append([{ type: 'note', source: 'nobody', text: '' }])).rejects.toThrow(/invalid note/);
  expect(await store.conversations.events('c')).toEqual([]);
});

test('attachments with one name get names of their own, across messages too', async () => {
  const { send, conversations } = await boot();
  const files = (...names) => names.map((name) => ({ id: name, name, type: '', size: 0 }));
  const conversation = await send(1, { files: files('a.tar.gz', 'A.tar.gz', '.env') });
  await send(1, { conversation, files: files('a.tar.gz', '.env') });
  const names = (await conversations.open(conversation)).events.flatMap(({ files = [] }) =>
    files.map(({ name }) => name),
  );
  expect(names).toEqual(['a.tar.gz', 'A.tar (2).gz', '.env', 'a.tar (3).gz', '.env (2)']);
});

test.each([
  ['Log in as ann/hunter2 and pay', 'Log in as ann/{{password}} and pay'],
  ['credentials user1:Summer', 'credentials user1:{{password}}'],
  ['Open https://ann:hunter2@a.test/x', 'Open https://ann:{{password}}@a.test/x'],
  ['Log in as admin/admin and open /admin/orders', 'Log in as admin/{{password}} and open /admin/orders'],
])('%s is stored as %s', async (text, stored) => {
  const { send, store } = await boot();
  expect((await store.conversations.events(await send(1, { text })))[1].text).toBe(stored);
});

test("a password that was concealed stays out of the provider's copy of later replies", async () => {
  const { send, store, conversations } = await boot();
  const { id, journal } = await conversations.open(await send(1));
  for (const turn of [1, 2]) {
    const opaque = { origin: 'o', data: [`Try ${turn}: Zx9!kkq77z`] };
    await journal.append({ type: 'reply', chosenBy: 'model', text: '', calls: [], ms: 0, seen: 0, opaque });
    await journal.conceal('Zx9!kkq77z', 'https://a.test/');
    expect(JSON.stringify(await store.conversations.events(id))).not.toContain('Zx9');
  }
});

test('a message that comes as a stopped run winds down starts a new run', async () => {
  const { send, runs, say, idle, endingsOf } = await boot();
  const { createDriver } = runs.services;
  const started = new Promise((resolve) => {
    runs.services.createDriver = async ({ signal }) => ({
      tools: () => [],
      propose: () =>
        new Promise((_, reject) => {
          signal.addEventListener('abort', () => setTimeout(reject, 100, signal.reason));
          resolve();
        }),
    });
  });
  const conversation = await send(1);
  await started;
  runs.services.createDriver = createDriver;
  runs.stop(conversation);
  await send(1, { conversation });
  await say('Done');
  await idle();
  expect(await endingsOf(conversation)).toEqual([{ reason: 'stopped' }, { reason: 'replied', answer: 'Done' }]);
});

test('a saved secret in the standing instructions does not reach the model', async () => {
  const { store } = await boot();
  await store.secrets.update(() => [{ name: 'bank', site: 'a.test', value: 'Zx9!kkq77z' }]);
  await store.settings.update((settings) => ({ ...settings, instructions: 'My login is Zx9!kkq77z' }));
  expect(briefingFor('operator', { contextWindow: 1e5 }, store)[0]).toMatch(/My login is \{\{bank}}$/);
});
