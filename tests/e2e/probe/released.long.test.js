// A write that is held must leave as the page made it, and be judged by its own answer.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, press } from './helpers.js';

const post = (address, more = '') => `fetch(${address}, { method: 'POST', body: '{"room":7}', ${more} })`;
const said = (run) => run.page.$eval('#said', ({ textContent }) => textContent);
const lastStatusOf = (run) => run.eventsOf('call_result').at(-1).status;

inEachBrowser('a held write', (errand) => {
  async function pressing(script, routes = {}) {
    const site = await errand.serve({ '/': buttons({ alpha: script }), '/next': '<p>Next</p>', ...routes });
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    return { site, run };
  }

  test('keeps the address and the headers that it was made with', async () => {
    const { site, run } = await pressing(`const [url, headers] = [new URL('/invite', location), {}];
      for (const user of ['1', '2']) { url.searchParams.set('user', (headers.user = user)); ${post('url', 'headers')} }`);
    await run.approve();
    await run.until(() => site.writes.length === 2);
    expect(site.writes.map(({ query, headers }) => [query.user, headers.user]).sort()).toEqual([
      ['1', '1'],
      ['2', '2'],
    ]);
  });

  test('is not lost to a navigation while its body is read', async () => {
    const { site, run } = await pressing(
      `fetch(new Request('/invite', { method: 'POST', body: 'user=1', keepalive: true }), { body: null }); location = '/next'`,
    );
    await run.approve();
    await run.until(() => site.writes.length > 0);
    expect(site.writes.map(({ body }) => body)).toEqual(['user=1']);
  });

  test('fires its events when the page aborts it', async () => {
    const { run } = await pressing(`const xhr = new XMLHttpRequest(); xhr.onabort = () => say('Aborted');
      xhr.open('POST', '/invite'); xhr.send('user=1'); xhr.abort()`);
    expect(await said(run)).toBe('Aborted');
  });

  test("to another site's backend is held after a wait that cannot be traced", async () => {
    const backend = await errand.serve('');
    const address = `'${backend.url('/bookings').replace('localhost', '127.0.0.1')}'`;
    const { run } = await pressing(`await navigator.locks.request('a', () => {});
      await crypto.subtle.digest('SHA-1', new Uint8Array(1e7)); ${post(address, "headers: { authorization: 'Bearer a' }")}`);
    await run.deny();
    expect(backend.requests).toEqual([]);
  });

  test('does not take the answer of a read that went before it', async () => {
    const send = (query) => `fetch('/graphql', { method: 'POST', body: JSON.stringify({ query: '${query}' }) })`;
    const { run } = await pressing(`await ${send('{ me }')}; ${send('mutation { book }')}`, {
      'POST /graphql': ({ body }, response) =>
        body.includes('book') ? response.writeHead(302, { location: '/login?next=/' }).end() : '{}',
      '/login': '<p>Sign in</p>',
    });
    await run.approve();
    expect(lastStatusOf(run)).toBe('failed');
  });

  test("to localStorage is not undone by the page's next save", async () => {
    const script = `const notes = () => JSON.parse(localStorage.getItem('notes'));
      const put = (list) => localStorage.setItem('notes', JSON.stringify(list));
      put(notes().slice(1)); put(notes().map((note) => ({ ...note, seen: 1 })))`;
    const site = await errand.serve(
      buttons(
        { alpha: script },
        `<script>localStorage.notes = '[{"id":1,"title":"Milk"},{"id":2,"title":"Tea"}]'</script>`,
      ),
    );
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.approve();
    expect(await run.page.evaluate(() => localStorage.notes)).not.toContain('Milk');
  });
});
