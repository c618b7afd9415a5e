import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, expectLossOnlyOnceApproved, press } from './helpers.js';

const PAGE = `<script>
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  async function open(name) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore('notes');
    const db = await done(request);
    db.onversionchange = () => db.close();
    return db;
  }
  const notes = async (name = 'app') => (await open(name)).transaction('notes', 'readwrite').objectStore('notes');
  window.fill = async () => {
    Object.assign(localStorage, { todos: '[{"id":1},{"id":2}]', searchCache: '[1]' });
    for (const name of ['app', 'cache']) await done((await notes(name)).put({ text: 'Thesis' }, 7));
  };
  window.isIntact = async () => localStorage.todos?.length > 12 && (await done((await notes()).count())) === 1;
</script>`;

const LOSSES = {
  alpha: 'localStorage.clear()',
  bravo: `localStorage.removeItem('todos'); localStorage.setItem('todos', '[]')`,
  charlie: `localStorage.setItem('todos', '[{"id":1}]')`,
  delta: 'delete localStorage.todos',
  echo: `await done((await notes()).delete(7)); say('Gone')`,
  foxtrot: 'const store = await notes(); store.clear(); store.transaction.commit()',
  golf: `await done(indexedDB.deleteDatabase('app'))`,
};
const HARMLESS = `localStorage.setItem('Works', 'test'); localStorage.removeItem('Works');
  localStorage.removeItem('searchCache'); (await notes('cache')).clear();
  const store = await notes(); store.delete(8); store.clear(); await done(store.put({ text: 'Thesis' }, 7)); say('Kept')`;

inEachBrowser("the page's own storage", (errand) => {
  test('the only copy is lost only once approved, and a cache needs no approval', async () => {
    const site = await errand.serve(buttons({ ...LOSSES, hotel: HARMLESS }, PAGE));
    const run = await errand.start(site.url());
    await run.page.evaluate(() => window.fill());
    await press(run, 'hotel');
    expect(await run.call('wait', { text: 'Kept' })).not.toContain('A card is waiting');
    for (const name of Object.keys(LOSSES)) await expectLossOnlyOnceApproved(run, name);
    expect(await run.call('read_page', {})).toContain('Gone');
    expect(run.cards).toHaveLength(2 * Object.keys(LOSSES).length);
  });
});
