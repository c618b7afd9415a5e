// What the model is told of a page that is slow to draw, or that cannot get its data.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';
import { after } from './helpers.js';

const LOGIN = `<form method=post action=/session><label>Name <input name=login value=ann></label><button>Sign in</button></form>`;
const VEILED = `<style>.loading * { display: none }</style><body class=loading>
  <div class="alert alert-danger">Incorrect username or password</div>${LOGIN}
  <script>document.head.append(Object.assign(document.createElement('link'), {
    rel: 'stylesheet', href: '/theme.css', onload: () => (document.body.className = ''), onerror: () => (document.body.className = ''),
  }))</script>`;
const status = (code) => (_, response) => void response.writeHead(code).end();
const asks = (name, ...paths) =>
  `<button onclick="(async () => { for (const path of '${paths}'.split(',')) await fetch(path) })()">${name}</button>`;

inEachBrowser('loading', (errand) => {
  test.each([false, true])('a refusal on a page that is blank at first is seen (hidden: %s)', async (hidden) => {
    const site = await errand.serve({ '/': LOGIN, 'POST /session': VEILED, '/theme.css': after(600, '') });
    const { click, failures } = await startHands(errand, site.url(), { hidden });
    expect(await click(['button', 'Sign in'])).toContain('Incorrect username');
    expect(failures().map(({ status }) => status)).toEqual(['failed']);
  });

  test('a route that pauses after each of two slow reads is waited for', async () => {
    const script = `(async () => {
      said.textContent = '';
      for (const _ of [1, 2]) { await fetch('/slow'); await new Promise((done) => setTimeout(done, 80)) }
      said.textContent = 'Kestrel';
    })()`;
    const site = await errand.serve({
      '/': `<button onclick="${script}">Projects</button><p id=said>Welcome`,
      '/slow': after(800, ''),
    });
    const { click } = await startHands(errand, site.url());
    expect(await click(['button', 'Projects'])).toContain('Kestrel');
  });

  test('a read that the server refuses is named, unless it is tried again or is of no account', async () => {
    const tries = [503, 200];
    const site = await errand.serve({
      '/': asks('Older', '/orders') + asks('Newer', '/flaky', '/flaky', '/me', '/analytics/collect'),
      '/list': `<p>No orders</p><script>fetch('/orders')</script>`,
      '/orders': status(500),
      '/flaky': (...args) => status(tries.shift())(...args),
      '/me': status(401),
      '/analytics/collect': status(500),
    });
    const { click, run, failures } = await startHands(errand, site.url());
    const told = /could not load \S+\/orders \(status 500\)/;
    expect(await click(['button', 'Older'])).toMatch(told);
    expect(await click(['button', 'Newer'])).not.toContain('could not load');
    expect(await run.call('navigate', { to: site.url('/list') })).toMatch(told);
    expect(failures()).toEqual([]);
  });
});
