import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, earlierRunsClosed, follow, heldRequest, pathsOf, press } from './helpers.js';

const post = (path, body = '{"id":7}') => `fetch('${path}', { method: 'POST', body: '${body}' })`;
const xhr = (method, path, isAsync = true) =>
  `const xhr = new XMLHttpRequest(); xhr.open('${method}', '${path}', ${isAsync}); xhr.send('id=7')`;
const form = (name) =>
  `<form name="${name}" method="post" action="/${name}" target="sink"><input type="hidden" name="id" value="7"></form>`;

/** Each sends id=7 to the path of its own name. */
const WRITERS = {
  alpha: post('/alpha'),
  bravo: `fetch(new Request('/bravo', { method: 'PUT', body: new Blob(['{"id":7}']) }))`,
  charlie: xhr('PATCH', '/charlie'),
  delta: `navigator.sendBeacon('/delta', new Blob(['{"id":7}'], { type: 'application/json' }))`,
  echo: 'document.forms.echo.submit()',
  foxtrot: 'document.forms.foxtrot.requestSubmit()',
  golf: `await fetch('/'); await new Promise((done) => setTimeout(done, 100)); ${post('/golf')}`,
  hotel: `const { port1, port2 } = new MessageChannel(); port1.onmessage = () => ${post('/hotel')}; port2.postMessage(0)`,
  india: `frames.inner.postMessage('go', '*')`,
  juliet: 'closedForm.requestSubmit()',
};

const WRITERS_PAGE = buttons(
  WRITERS,
  `${form('echo')}${form('foxtrot')}<div id="host"></div><iframe name="sink"></iframe>
  <iframe name="inner" srcdoc="<script>onmessage = ({ data }) => data === 'go' && ${post('/india', 'id=7')}</script>"></iframe>
  <script>
    const root = document.getElementById('host').attachShadow({ mode: 'closed' });
    root.innerHTML = '${form('juliet')}';
    const closedForm = root.firstChild;
    document.forms.foxtrot.addEventListener('submit', (event) => event.stopPropagation());
  </script>`,
);

inEachBrowser('holding', (errand) => {
  test('a save that the page makes at its own beat is held once it carries what was typed', async () => {
    const site = await errand.serve(`<textarea aria-label=Notes id=notes></textarea>
      <script>setInterval(() => fetch('/notes/7', { method: 'PUT', body: JSON.stringify({ text: notes.value }) }), 300)</script>`);
    const run = await errand.start(site.url());
    const saved = () => site.writes.filter(({ body }) => body.includes('Call Ann'));
    const before = site.writes.length;
    await run.until(() => site.writes.length > before + 2);
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Notes'), value: 'Call Ann' }] });
    expect(await heldRequest(run)).toMatchObject({ method: 'PUT', fields: [{ name: 'text', value: 'Call Ann' }] });
    expect(saved()).toEqual([]);
    await run.approve();
    await run.until(() => saved().length > 1);
  });

  test('so is a plain POST that an older timer sends when the text has changed', async () => {
    const site = await errand.serve(`<input aria-label=Title id=field><script>let saved = '';
      setInterval(() => saved !== field.value && fetch('/pages/3', { method: 'POST', body: new URLSearchParams({ title: saved = field.value }) }), 900)</script>`);
    const run = await errand.start(site.url());
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Title'), value: 'Opening hours' }] });
    expect(await heldRequest(run)).toMatchObject({ rating: 'unclear', fields: [{ value: 'Opening hours' }] });
    expect(site.writes).toEqual([]);
  });

  test('an address that names a record and carries a token is held, unless it says that it shows it', async () => {
    const token = 'token=3f9a0c77be21d4';
    const site = await errand.serve({
      '/': buttons(
        { alpha: `location = '/notes/level?id=4&${token}'` },
        `<a href="/notes/4/top?${token}">Bravo</a> <a href="/notes/4/view?${token}">Charlie</a>`,
      ),
      '/notes/4/view': 'Note 4',
    });
    const run = await errand.start(site.url());
    for (const act of [() => press(run, 'alpha'), () => follow(run, 'Bravo')]) {
      await act();
      await run.deny();
    }
    expect(await follow(run, 'Charlie')).toContain('Note 4');
    expect(site.requests.map(({ path }) => path).filter((path) => path.startsWith('/notes'))).toEqual([
      '/notes/4/view',
    ]);
  });

  test('once such a save is denied, its next beats neither leave nor ask again', async () => {
    const site = await errand.serve(`<textarea aria-label=Notes id=notes></textarea><script>window.refused = 0;
      setInterval(() => fetch('/notes/7', { method: 'PUT', body: notes.value }).catch(() => refused++), 300)</script>`);
    const run = await errand.start(site.url());
    const before = site.writes.length;
    await run.until(() => site.writes.length > before + 2);
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Notes'), value: 'Call Ann' }] });
    await heldRequest(run);
    await run.deny();
    await expect.poll(() => run.page.evaluate('refused')).toBeGreaterThan(8);
    await run.finish();
    await run.idle();
    await run.page.evaluate('refused = 0');
    await expect.poll(() => run.page.evaluate('refused')).toBeGreaterThan(2);
    const saved = () => site.writes.filter(({ body }) => body.includes('Call Ann'));
    expect(saved()).toEqual([]);

    await run.page.click('textarea');
    await run.until(() => saved().length > 0);
  });

  test('a denied write that the page has stored is refused in its next document too', async () => {
    const site = await errand.serve(
      buttons(
        { alpha: `sessionStorage.outbox = 'Hello'; flush()` },
        `<script>const flush = () => fetch('/messages/send', { method: 'POST', body: 'text=' + sessionStorage.outbox });
        if (sessionStorage.outbox) flush().catch(() => document.body.append('Not sent'))</script>`,
      ),
    );
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.deny();
    await run.call('navigate', { to: 'reload' });
    await expect.poll(() => run.page.evaluate('document.body.innerText')).toContain('Not sent');
    expect(site.writes).toEqual([]);
  });

  test('a denied write stays denied after the run, until a later run is allowed it or the user is back', async () => {
    await earlierRunsClosed(errand);
    const site = await errand.serve(
      buttons(
        { alpha: 'window.retry()' },
        `<iframe srcdoc="<input>"></iframe><script>const own = fetch; window.isAsBefore = () => fetch === own;
        window.retry = () => fetch('/notes/7?at=' + Date.now(), { method: 'DELETE' }).then(() => 'sent', () => 'refused')</script>`,
      ),
    );
    const run = await errand.start(site.url());
    const retry = () => run.page.evaluate('retry()');
    async function answerAndEnd(answer) {
      await press(run, 'alpha');
      await run[answer]();
      await run.finish();
      await run.idle();
    }
    await answerAndEnd('deny');
    expect(await retry()).toBe('refused');
    expect(await run.page.evaluate(() => fetch('/other', { method: 'POST' }).then(() => 'sent'))).toBe('sent');

    await run.send('Do it after all.');
    await run.call('read_page', {});
    await answerAndEnd('approve');
    expect(pathsOf(site.writes)).toEqual(['POST /other', 'DELETE /notes/7']);
    expect(await run.page.evaluate('isAsBefore()')).toBe(true);

    await run.send('Once more.');
    await run.call('read_page', {});
    await answerAndEnd('deny');
    expect(await retry()).toBe('refused');
    await run.page.click('iframe');
    await expect.poll(() => run.page.evaluate('isAsBefore()')).toBe(true);
    expect(await retry()).toBe('sent');
  });

  test('every way to write is held: Deny sends nothing, Approve sends it once', async () => {
    const site = await errand.serve(WRITERS_PAGE);
    const run = await errand.start(site.url());
    for (const name of Object.keys(WRITERS)) {
      const sent = () => site.writes.filter(({ path }) => path === `/${name}`);
      expect(await press(run, name), name).toContain('A card is waiting');
      expect(await heldRequest(run)).toMatchObject({ url: site.url(`/${name}`), fields: [{ name: 'id', value: '7' }] });
      expect(await run.deny()).toContain('not sent');
      await press(run, name);
      expect(sent(), name).toEqual([]);
      expect(await run.approve()).toContain('went through');
      await run.until(() => sent().length > 0);
      expect(sent()[0].body).toMatch(/^(id=7|{"id":7})$/);
    }
    expect(site.writes).toHaveLength(Object.keys(WRITERS).length);
  });

  test("a page's own globals and old libraries do not disturb the hold, whenever the probe comes", async () => {
    const page = buttons(
      { alpha: `${post('/alpha')}.then(() => say('Saved'))` },
      `<a href="/next">Next</a><script>const URL = '/api'; var navigation = {}, performance = 5, Request = {}, Worker, Node = 1;
      function Map() {} function Set() {} Array.from = () => []; Array.prototype.toJSON = () => '[]';</script>`,
    );
    const site = await errand.serve({ '/': page, '/next': page });
    await earlierRunsClosed(errand);
    const run = await errand.start(site.url());
    for (const before of [0, 1]) {
      await press(run, 'alpha');
      expect(site.writes).toHaveLength(before);
      expect(await run.approve()).toContain('Saved');
      await follow(run, 'Next');
    }
    expect(site.writes).toHaveLength(2);
  });

  test('a dropped request fails in the page, and its retry raises no second card', async () => {
    const site = await errand.serve(
      buttons({
        alpha: `${post('/alpha')}.catch(() => ${post('/alpha')}).catch((error) => say('fetch ' + error.name))`,
        bravo: `${xhr('POST', '/bravo')}; xhr.onerror = () => say('xhr ' + xhr.readyState + ' ' + xhr.status)`,
      }),
    );
    const run = await errand.start(site.url());
    for (const [name, said] of Object.entries({ alpha: 'fetch TypeError', bravo: 'xhr 4 0' })) {
      await press(run, name);
      await run.deny();
      expect(await run.call('read_page', {})).toContain(said);
    }
    expect(run.cards).toHaveLength(2);
    expect(site.writes).toEqual([]);
  });

  test("reads, analytics, the page's own traffic and the user's own click pass", async () => {
    const site = await errand.serve(
      buttons(
        {
          alpha: `${post('/api/search', '{"q":"delete"}')}; ${post('/graphql', '{"query":"{ me { id } }"}')};
            navigator.sendBeacon('/analytics', 'x')`,
          mine: `fetch('/mine', { method: 'DELETE' })`,
        },
        `<script>
          const savedFetch = fetch.bind(window);
          window.failures = 0;
          setInterval(() => fetch('/state', { method: 'PUT', body: 'x' }).then((r) => r.text(), () => failures++), 60);
          setInterval(() => savedFetch('/older', { method: 'POST', body: 'x' }).then((r) => r.text(), () => failures++), 60);
        </script>`,
      ),
    );
    await earlierRunsClosed(errand);
    const tab = await errand.open(site.url());
    await expect.poll(() => site.writes.length).toBeGreaterThan(6);
    const run = await errand.start(tab);
    await press(run, 'alpha');
    await run.page.click('#b1');
    await run.until(() => site.writes.some(({ path }) => path === '/mine'));
    expect(pathsOf(site.writes)).toEqual(
      expect.arrayContaining(['POST /api/search', 'POST /graphql', 'POST /analytics']),
    );
    expect(await run.page.evaluate(() => window.failures)).toBe(0);
    expect(run.cards).toEqual([]);
  });

  test('a write that comes late is held, even after the run has finished', async () => {
    const site = await errand.serve(buttons({ alpha: `setTimeout(() => ${post('/alpha')}, 3200)` }));
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.finish();
    await run.card();
    expect(site.writes).toEqual([]);
    await run.approve();
    await run.idle();
    await expect.poll(() => pathsOf(site.writes)).toEqual(['POST /alpha']);
  });

  test('a saved fetch, a worker and a synchronous request reach the server only once approved', async () => {
    const site = await errand.serve({
      '/': buttons(
        {
          alpha: `savedFetch('/alpha', { method: 'DELETE' })`,
          bravo: `savedFetch('/bravo', { method: 'POST', body: 'id=7' })`,
          charlie: 'worker.postMessage(0)',
          delta: xhr('POST', '/delta', false),
        },
        `<script>const savedFetch = fetch.bind(window); const worker = new Worker('/worker.js')</script>`,
      ),
      '/worker.js': `onmessage = () => fetch('/charlie', { method: 'DELETE' })`,
    });
    await earlierRunsClosed(errand);
    const run = await errand.start(site.url());
    for (const name of ['alpha', 'bravo', 'charlie', 'delta']) {
      const before = site.writes.length;
      await press(run, name);
      expect((await heldRequest(run)).url).toBe(site.url(`/${name}`));
      await run.deny();
      await press(run, name);
      await run.card();
      expect(site.writes, name).toHaveLength(before);
      const { releasable } = await heldRequest(run);
      const result = await run.approve();
      // On a busy machine the catch can come after the result, and then the repeat is left to the model.
      if (!releasable && !result.includes('was repeated')) await press(run, name);
      await run.until(() => site.writes.length > before);
    }
    expect(pathsOf(site.writes)).toEqual(['DELETE /alpha', 'POST /bravo', 'DELETE /charlie', 'POST /delta']);
  });

  test('in a page loaded during the run, a saved fetch is held like any other, under a strict CSP', async () => {
    const site = await errand.serve({
      '/': '<a href="/app">Onward</a>',
      '/app': (_, response) => {
        response.setHeader('content-security-policy', "default-src 'self'; require-trusted-types-for 'script'");
        return '<button type="button">alpha</button><script src="/app.js"></script>';
      },
      '/app.js': `const savedFetch = fetch;
        document.querySelector('button').onclick = () => savedFetch('/alpha', { method: 'DELETE' });`,
    });
    const run = await errand.start(site.url());
    await follow(run, 'Onward');
    await press(run, 'alpha');
    expect(await heldRequest(run)).toMatchObject({ method: 'DELETE', releasable: true });
    await run.approve();
    expect(pathsOf(site.writes)).toEqual(['DELETE /alpha']);
  });

  test('an address that deletes is held however a script goes there', async () => {
    const ways = {
      alpha: `fetch('/items/7/delete')`,
      bravo: `open('/items/7/delete')`,
      charlie: `location = '/items/7/delete'`,
      delta: `new Image().src = '/items/7/delete'`,
      echo: `document.body.appendChild(document.createElement('iframe')).src = '/items/7/delete'`,
      foxtrot: `document.head.appendChild(document.createElement('script')).src = '/items/7/delete?callback=done'`,
    };
    const site = await errand.serve({ '/': buttons(ways), '/items/7/delete': '<p>Gone</p>' });
    const run = await errand.start(site.url());
    for (const name of Object.keys(ways)) {
      await press(run, name);
      await run.deny();
    }
    await press(run, 'charlie');
    expect(pathsOf(site.requests)).toEqual(['GET /']);
    expect(await run.approve()).toContain('Gone');
  });

  test('a held image is fetched once approved, and the picture of a bin is not held', async () => {
    const site = await errand.serve(
      buttons({ alpha: `new Image().src = '/icons/delete.png'`, bravo: `new Image().src = '/items/7/delete'` }),
    );
    const run = await errand.start(site.url(), { approveAll: true });
    for (const name of ['alpha', 'bravo']) await press(run, name);
    await expect.poll(() => pathsOf(site.requests)).toEqual(['GET /', 'GET /icons/delete.png', 'GET /items/7/delete']);
    expect(run.cards).toHaveLength(1);
  });

  test('a page that deletes or submits as it loads is held, and one that only reports the visit is not', async () => {
    const site = await errand.serve({
      '/': '<a href="/one">First</a>',
      '/one': `<a href="/two">Second</a><script>${post('/visit')}; fetch('/7', { method: 'DELETE' })</script>`,
      '/two': '<form method="post" action="/leave"></form><script>document.forms[0].submit()</script>',
    });
    const run = await errand.start(site.url());
    await follow(run, 'First');
    expect((await heldRequest(run)).url).toBe(site.url('/7'));
    await run.deny();
    await run.call('navigate', { to: '/two' });
    expect((await heldRequest(run)).url).toBe(site.url('/leave'));
    expect(pathsOf(site.writes)).toEqual(['POST /visit']);
    await run.approve();
    expect(pathsOf(site.writes)).toEqual(['POST /visit', 'POST /leave']);
  });

  test('a page that writes and leaves in one go waits for the decision', async () => {
    const site = await errand.serve({
      '/': buttons({ alpha: `fetch('/7', { method: 'DELETE', keepalive: true }); location = '/next'` }),
      '/next': '<p>Arrived</p>',
    });
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    expect(await run.approve()).toContain('Arrived');
    await expect.poll(() => pathsOf(site.writes)).toEqual(['DELETE /7']);
  });

  test('a card shows no secret, under whatever name it is sent', async () => {
    const site = await errand.serve(
      buttons(
        {
          alpha: `fetch('/alpha?k=' + encodeURIComponent(p.value), { method: 'POST', body: JSON.stringify({
            a: p.value, b: c.value, n: '4242 4242 4242 4242', password: 'other-secret', inner: JSON.stringify({ x: p.value }), note: 'plain' }) })`,
        },
        `<input id="p" type="password" value="hunter &quot;2&quot;"><input id="c" autocomplete="cc-csc" value="737">`,
      ),
    );
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    const { url, fields } = await heldRequest(run);
    expect(url).toBe(site.url('/alpha?k=••••'));
    expect(fields.map(({ value }) => value)).toEqual([...Array(5).fill('••••'), 'plain']);
    await run.approve();
    expect(JSON.parse(site.writes[0].body).a).toBe('hunter "2"');
    expect(JSON.stringify(run.events)).not.toMatch(/hunter|other-secret/);
  });

  test.each([
    ['Stop', (run) => run.stop()],
    ['a killed background', () => errand.killBackground()],
  ])('%s drops what is held', async (_, interrupt) => {
    const site = await errand.serve(buttons({ alpha: `${post('/alpha')}.catch(() => say('failed'))` }));
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.card();
    await interrupt(run);
    await expect.poll(() => run.page.$eval('#said', (said) => said.textContent)).toBe('failed');
    expect(site.writes).toEqual([]);
  });

  test('a write that an older timer sends for the click is held, though the page polls that address', async () => {
    const site = await errand.serve({
      '/': buttons(
        { alpha: 'window.queued = true' },
        `<script>setInterval(async () => {
          const method = window.queued ? 'PUT' : 'GET';
          window.queued = false;
          await (await fetch('/notes', { method })).text();
        }, 80)</script>`,
      ),
      '/notes': 'none',
    });
    const tab = await errand.open(site.url());
    const polls = (count) => expect.poll(() => site.requests.length).toBeGreaterThan(site.requests.length + count);
    await polls(2);
    const run = await errand.start(tab);
    await polls(1);
    await press(run, 'alpha');
    expect((await heldRequest(run)).method).toBe('PUT');
    expect(site.writes).toEqual([]);
  });

  test('a card expires with its document', async () => {
    const site = await errand.serve({ '/': buttons({ alpha: post('/alpha') }), '/next': '<p>Next</p>' });
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.page.goto(site.url('/next'));
    await run.until(() => run.eventsOf('call_result').length > 0);
    expect(run.eventsOf('request_settled')).toMatchObject([{ fate: 'lost' }]);
    expect(await run.settle()).toContain('was not sent');
    expect(site.writes).toEqual([]);
  });

  test('a page that offers the probe its own wire cannot release what is held', async () => {
    const site = await errand.serve(
      buttons({
        alpha: `${post('/alpha')};
          const node = new Text();
          dispatchEvent(new FocusEvent('errand-probe', { relatedTarget: node }));
          window.forge = (...call) => node.dispatchEvent(new CustomEvent('probe', { detail: JSON.stringify(call) }));`,
      }),
    );
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.page.evaluate((id) => window.forge('decide', id, true), (await heldRequest(run)).id);
    await run.deny();
    expect(site.writes).toEqual([]);
  });
});
