import { expect, test } from 'vitest';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { after, buttons, earlierRunsClosed, follow, hide, never, press } from './helpers.js';

const load = (path) => `say(await (await fetch('${path}')).text())`;

const DEFERRED = {
  debounce: `setTimeout(async () => ${load('/quick?debounce')}, 300)`,
  slow: load('/slow'),
  chain: `await fetch('/quick'); await new Promise((done) => setTimeout(done, 50)); ${load('/quick?chain')}`,
  xhr: `const xhr = new XMLHttpRequest(); xhr.onload = () => setTimeout(() => say(xhr.responseText), 50);
    xhr.open('GET', '/quick?xhr'); xhr.send()`,
  effect: `const { port1, port2 } = new MessageChannel(); let renders = 0;
    port1.onmessage = async () => { if (++renders < 3) port2.postMessage(0); else ${load('/quick?effect')}; };
    port2.postMessage(0)`,
  frames: `let left = 5; const step = () => (left-- ? requestAnimationFrame(step) : say('got frames')); step()`,
  transition: `const box = document.getElementById('box');
    box.addEventListener('transitionend', () => say('got transition')); box.style.height = '40px'`,
  component: `const part = document.getElementById('host').shadowRoot.firstChild; part.focus();
    part.animate({ opacity: 0 }, 200).addEventListener('finish', () => say('got component'))`,
  idle: `requestIdleCallback(() => say('got idle'))`,
  chunk: `window.heard = say; document.head.append(Object.assign(document.createElement('script'), { src: '/chunk.js' }))`,
  // Only the background sees these two. So that it has, the page is kept busy until the server has the request.
  lazy: `fetch('/arrival?lazy'); say((await import('/lazy.js')).text)`,
  saved: `fetch('/arrival?saved'); say(await (await savedFetch('/other')).text())`,
};

const answer = async ({ query }) => after(100, `got ${Object.keys(query)[0]}`)();
const ROUTES = {
  '/': buttons(
    DEFERRED,
    `<div id="box" style="height: 0; transition: height .2s"></div><script>const savedFetch = fetch.bind(window)</script>
    <div id="host"><template shadowrootmode="open"><span tabindex="-1">Part</span></template></div>`,
  ),
  '/quick': answer,
  '/other': after(600, 'got saved'),
  '/slow': after(1200, 'got slow'),
  '/chunk.js': after(300, 'heard("got chunk")'),
  '/lazy.js': after(600, 'export const text = "got lazy"'),
};

inEachBrowser('settling', (errand) => {
  test.each(['visible', 'hidden'])("what a click starts is in that click's result, in a %s tab", async (state) => {
    async function arrival({ query }) {
      await waitFor(() => site.requests.some(({ path }) => path === ('lazy' in query ? '/lazy.js' : '/other')));
      return after(100, '')();
    }
    const site = await errand.serve({ ...ROUTES, '/arrival': arrival });
    await earlierRunsClosed(errand);
    const run = await errand.start(site.url());
    if (state === 'hidden') await hide(errand, run);
    for (const name of Object.keys(DEFERRED)) expect.soft(await press(run, name)).toContain(`got ${name}`);
  });

  // Chromium holds its own event back until the tab is shown, and nothing can stop it then.
  test.runIf(errand.name === 'firefox')('a hidden page hears once that its animation has ended', async () => {
    const animate = `const fade = document.body.animate({ opacity: 0.9 }, 200);
      fade.addEventListener('finish', () => say('ended ' + ++window.ends))`;
    const site = await errand.serve(buttons({ animate }, '<script>window.ends = 0</script>'));
    const run = await errand.start(site.url());
    await hide(errand, run);
    expect(await press(run, 'animate')).toContain('ended 1');
    await run.page.bringToFront();
    await run.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    expect(await run.page.evaluate(() => window.ends)).toBe(1);
  });

  test("a new page is read once its loader has brought the page's widgets", async () => {
    const load = (part) =>
      `document.head.append(Object.assign(document.createElement('script'), { src: '/load.js?part=${part}' }))`;
    const parts = {
      core: `setTimeout(() => ${load('widgets')})`,
      widgets: `document.body.append('Widgets are ready')`,
    };
    const site = await errand.serve({
      '/': '<a href="/form">Form</a>',
      '/form': `<p>Plain</p><script>${load('core')}</script>`,
      '/load.js': ({ query }) => after(100, parts[query.part])(),
    });
    expect(await follow(await errand.start(site.url()), 'Form')).toContain('Widgets are ready');
  });

  test.each([
    'Loading…',
    'Loading orders...',
    '正在加载数据，请稍候……',
    '<div role=progressbar style="width: 40px; height: 40px"></div>',
    '<p class=skeleton style="height: 20px"></p>'.repeat(3),
  ])('a new %s is waited out, though what replaces it is no work of the click', async (placeholder) => {
    const feed = `<script>let ticks = 0;
        setInterval(() => said.firstChild && ++ticks === 6 && say('Three orders'), 200)</script>`;
    const site = await errand.serve(buttons({ orders: `said.innerHTML = '${placeholder}'` }, feed));
    expect(await press(await errand.start(site.url()), 'orders')).toContain('Three orders');
  });

  test.each([0, 500])('an answer that a timer puts off for seconds is no "no change", %i ms late', async (lateness) => {
    // Stands in for a busy machine. The probe comes later, and so takes this for the browser's own timer.
    const lateTimers = `<script>const start = setTimeout;
      window.setTimeout = (callback, delay) => start(callback, delay > 1000 ? delay + ${lateness} : delay)</script>`;
    const site = await errand.serve(buttons({ slow: `setTimeout(() => say('report ready'), 1200)` }, lateTimers));
    await earlierRunsClosed(errand);
    const run = await errand.start(site.url());
    expect(await press(run, 'slow')).toContain('report ready');
  });

  test('polling, long polling and long timers are not waited for', async () => {
    const site = await errand.serve({
      '/': buttons(
        {
          quiet: '',
          toast: `setTimeout(() => said.textContent === 'toast shown' && say('toast gone'), 4000); say('toast shown')`,
          watch: `const poll = async () => { await fetch('/status'); setTimeout(poll, 100); }; poll(); say('watching')`,
        },
        `<script>
          setInterval(() => fetch('/feed'), 150);
          (async () => { for (;;) await fetch('/long'); })();
          requestAnimationFrame(function draw() { requestAnimationFrame(draw); });
        </script>`,
      ),
      // Its polls overlap, but leave some of the browser's six connections free. Otherwise /status would queue.
      '/feed': after(300, 'news'),
      '/long': never,
      '/status': 'busy',
    });
    const run = await errand.start(site.url());
    expect(await press(run, 'quiet')).toMatch(/Nothing on the page changed/);
    expect(await press(run, 'toast')).toContain('toast shown');
    const result = await press(run, 'watch');
    expect(result).toContain('watching');
    expect(result).not.toContain('No answer yet');
    // Had it waited as long as it may, the loop would have gone round some fifty times.
    expect(site.requests.filter(({ path }) => path === '/status').length).toBeLessThan(25);
  });

  test('a click is sent once, and its result is the next page with its data', async () => {
    const site = await errand.serve({
      '/': `<a href="/hop">Onward</a>`,
      '/hop': (_, response) => void response.writeHead(302, { location: '/shell' }).end(),
      '/shell': `<script>location.replace('/app')</script>`,
      '/app': buttons(
        {
          route: `history.pushState(0, '', '/app/next'); ${load('/data?route')}`,
          late: `setTimeout(() => location = '/', 200)`,
        },
        `<script>fetch('/data?start').then((response) => response.text()).then((text) => say(text))</script>`,
      ),
      '/data': answer,
    });
    const run = await errand.start(site.url());
    expect(await follow(run, 'Onward')).toContain('got start');
    expect(await press(run, 'route')).toContain('got route');
    expect(await press(run, 'late')).toContain('link "Onward"');
    expect(run.eventsOf('call_result').map(({ navigated }) => navigated)).toEqual([true, true, true]);
    expect(site.requests.filter(({ path }) => path === '/hop')).toHaveLength(1);
  });

  test('waits for another frame that the click sets to work', async () => {
    const site = await errand.serve({
      '/': () =>
        buttons(
          { relay: `frames[0].postMessage('go', '*')` },
          `<iframe src="${site.url('/inner', 'a.test')}"></iframe>`,
        ),
      '/inner': buttons(
        {},
        `Inner <script>onmessage = async ({ data }) => data === 'go' && ${load('/quick?relay')}</script>`,
      ),
      '/quick': answer,
    });
    const run = await errand.start(site.url());
    expect(await press(run, 'relay')).toContain('got relay');
  });

  test('wait watches for text, and says when it does not come', async () => {
    const site = await errand.serve(buttons({ begin: `setTimeout(() => say('Export ready'), 1200)` }));
    const run = await errand.start(site.url());
    await press(run, 'begin');
    expect(await run.call('wait', { text: 'export ready' })).toContain('is on the page');
    expect(await run.call('wait', { text: 'Never', seconds: 0.1 })).toContain('did not appear in 0.1 s');
    expect(await run.call('wait', { seconds: 3600 })).toContain('Wrong arguments');
  });
});
