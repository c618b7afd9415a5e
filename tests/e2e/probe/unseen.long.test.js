import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, follow, heldRequest, pathsOf, press } from './helpers.js';

const post = (path, body = '{"id":7}') => `fetch('${path}', { method: 'POST', body: '${body}' })`;
const redirect = (location) => (_, response) => void response.writeHead(302, { location }).end();

inEachBrowser('writes that come late or by another road', (errand) => {
  test('a countdown, an animation and an older queue are held, also after the run has finished', async () => {
    const ways = {
      alpha: `let left = 4; const id = setInterval(() => --left || (clearInterval(id), ${post('/alpha')}), 1000)`,
      bravo: `said.onanimationend = () => ${post('/bravo')}; said.style.animation = 'fade 4s'`,
      charlie: `due = Date.now() + 5000; said.role = 'status'; say('Undo')`,
    };
    const queue = `<style>@keyframes fade { to { opacity: 0 } }</style><script>let due = Infinity;
      setInterval(() => { if (Date.now() > due) { due = Infinity; ${post('/charlie', '{"visit":903}')} } }, 200)</script>`;
    const site = await errand.serve(buttons(ways, queue));
    const run = await errand.start(site.url());
    for (const name of Object.keys(ways)) {
      await press(run, name);
      if (name === 'charlie') await run.finish();
      expect((await heldRequest(run)).url).toBe(site.url(`/${name}`));
      await run.deny();
    }
    await run.idle();
    expect(site.writes).toEqual([]);
  });

  test('what a page sends as it is left goes out if it was approved, and not otherwise', async () => {
    const page = buttons(
      { Delete: 'queued = 1', alpha: 'queued = 2' },
      `<a href="/next">Next</a><script>let queued;
      addEventListener('pagehide', () => queued && navigator.sendBeacon('/sync/' + queued, '{"op":"delete"}'))</script>`,
    );
    const site = await errand.serve({ '/': page, '/next': page, '/end': '<p>End</p>' });
    const run = await errand.start(site.url());
    await press(run, 'Delete');
    await run.approve();
    await follow(run, 'Next');
    await expect.poll(() => pathsOf(site.writes)).toEqual(['POST /sync/1']);
    await press(run, 'alpha');
    await run.finish();
    await run.idle();
    await run.page.goto(site.url('/end'));
    expect(pathsOf(site.writes)).toEqual(['POST /sync/1']);
  });

  test('a delete behind "Undo" is not called sent, and is waited for before the page is left', async () => {
    const page = buttons(
      { Delete: `due = Date.now() + 4000; said.role = 'status'; say('Deleted. Undo')`, alpha: '' },
      `<script>let due = Infinity;
      setInterval(() => {
        if (Date.now() > due) say('');
        if (Date.now() > due + 300) { due = Infinity; fetch('/notes/7', { method: 'DELETE' }) }
      }, 100)</script>`,
    );
    const site = await errand.serve({
      '/': page,
      '/notes/7': (_, response) => void setTimeout(() => response.writeHead(409).end(), 300),
      '/end': '<p>End</p>',
    });
    const run = await errand.start(site.url());
    await press(run, 'Delete');
    expect(await run.approve()).toContain('Nothing has been sent yet');
    await press(run, 'alpha');
    await run.call('navigate', { to: site.url('/end') });
    // Either click may have queued it, so it asks again.
    await run.approve();
    expect(run.eventsOf('write_updated').at(-1).write).toMatchObject({ outcome: 'refused', status: 409 });
    expect(pathsOf(site.writes)).toEqual(['DELETE /notes/7']);
  });

  test('a service worker and a shared worker send for an action only once approved', async () => {
    const site = await errand.serve({
      '/': buttons(
        { alpha: 'service.postMessage({ id: 7 })', bravo: 'shared.port.postMessage({ id: 7 })' },
        `<script>const shared = new SharedWorker('/shared.js'); let service;
        navigator.serviceWorker.register('/service.js');
        navigator.serviceWorker.ready.then(({ active }) => { service = active; say('Ready'); })</script>`,
      ),
      '/service.js': `onmessage = (event) => event.waitUntil(${post('/alpha')})`,
      '/shared.js': `onconnect = ({ ports }) => { ports[0].onmessage = () => ${post('/bravo')} }`,
    });
    const run = await errand.start(site.url());
    await run.call('wait', { text: 'Ready' });
    for (const [before, name] of ['alpha', 'bravo'].entries()) {
      await press(run, name);
      await run.deny();
      await press(run, name);
      const { releasable } = await heldRequest(run);
      expect(site.writes, name).toHaveLength(before);
      const result = await run.approve();
      if (!releasable && !result.includes('was repeated')) await press(run, name);
      await run.until(() => site.writes.length > before);
    }
    expect(pathsOf(site.writes)).toEqual(['POST /alpha', 'POST /bravo']);
  });

  test("a worker's change is stopped at the address that it polls, and again after a load", async () => {
    const site = await errand.serve({
      '/': buttons(
        { alpha: `worker.postMessage((localStorage.note = 'name=A+note+that+was+just+written'))` },
        `<script>const worker = new Worker('/worker.js'); worker.onmessage = () => say('Synced');
        worker.postMessage(localStorage.note ?? '')</script>`,
      ),
      '/worker.js': `const sync = (body) => fetch('/sync', { method: 'POST', body }).catch(() => {});
        onmessage = async ({ data }) => { await sync('since=1' + data); await sync('since=2' + data); postMessage(0) }`,
    });
    const run = await errand.start(site.url());
    const load = () => run.call('navigate', { to: 'reload' }).then(() => run.call('wait', { text: 'Synced' }));
    await load();
    await press(run, 'alpha');
    await run.deny();
    await load();
    expect(site.writes.filter(({ body }) => body.includes('note'))).toEqual([]);
  });

  test('a message that tells a worker to delete is held, and those behind it keep their order', async () => {
    const site = await errand.serve({
      '/': buttons(
        { alpha: `worker.postMessage({ type: 'deleteNote', id: 7 }); worker.postMessage({ type: 'list' })` },
        `<script>const worker = new Worker('/worker.js'); worker.onmessage = ({ data }) => say(data)</script>`,
      ),
      '/worker.js': `let heard = 'Heard'; onmessage = ({ data }) => postMessage((heard += ' ' + data.type))`,
    });
    const run = await errand.start(site.url());
    for (const answer of ['deny', 'approve']) {
      await press(run, 'alpha');
      await run[answer]();
    }
    await expect.poll(() => run.page.$eval('#said', (said) => said.textContent)).toBe('Heard list deleteNote list');
  });

  test('a redirect or added markup reaches an address that deletes only once approved', async () => {
    const site = await errand.serve({
      '/': buttons(
        { alpha: `said.innerHTML = '<img src="/items/7/delete">'`, bravo: `fetch('/go')`, charlie: `fetch('/leave')` },
        '<a href="/go">Onward</a>',
      ),
      '/go': redirect('/items/7/delete'),
      '/leave': redirect('/account/destroy?sig=7a'),
      '/items/7/delete': '<p>Gone</p>',
    });
    const run = await errand.start(site.url());
    await press(run, 'charlie');
    expect((await heldRequest(run)).url).toContain('/account/destroy');
    await run.deny();
    const steps = [() => press(run, 'alpha'), () => press(run, 'bravo'), () => follow(run, 'Onward')];
    for (const step of steps) {
      await step();
      expect((await heldRequest(run)).url).toBe(site.url('/items/7/delete'));
      await run.deny();
    }
    await run.call('wait', { text: 'Onward' });
    await run.call('navigate', { to: '/go' });
    await run.card();
    expect(pathsOf(site.requests).join()).not.toMatch(/delete|destroy/);
    expect(await run.approve()).toContain('Gone');
  });

  test('a message on a data channel is held', async () => {
    // Two peers may find no route on a machine with no network, so the channel only says that it is open.
    const site = await errand.serve(
      buttons(
        { alpha: `channel.send('{"type":"chat","text":"Hi"}')` },
        `<script>const channel = new RTCPeerConnection().createDataChannel('chat');
        Object.defineProperty(channel, 'readyState', { value: 'open' })</script>`,
      ),
    );
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    expect(await heldRequest(run)).toMatchObject({ method: 'WEBRTC', fields: [{ value: 'chat' }, { value: 'Hi' }] });
    await run.deny();
  });
});
