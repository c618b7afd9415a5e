import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, earlierRunsClosed, follow, pathsOf, press } from './helpers.js';

const PATCHED = `[fetch, setTimeout, requestAnimationFrame, alert, confirm, open, XMLHttpRequest.prototype.send,
  HTMLFormElement.prototype.submit, Navigator.prototype.sendBeacon]`;
const REMEMBER = `<script>const before = ${PATCHED}; const globals = Object.keys(window).length;
  window.isAsBefore = () => ${PATCHED}.every((now, index) => now === before[index]) && Object.keys(window).length === globals + 1;
</script>`;

inEachBrowser('tabs', (errand) => {
  const allTabs = () => errand.evaluate(() => chrome.tabs.query({}));

  test("a page's new tabs open in the task's group, without taking the focus", async () => {
    const site = await errand.serve({
      '/': buttons(
        {
          alpha: `open('/two') || say('blocked')`,
          bravo: `const tab = open(); await fetch('/'); tab.location = '/three'`,
        },
        '<a href="/one" target="_blank">Onward</a>',
      ),
      ...Object.fromEntries(['one', 'two', 'three'].map((name) => [`/${name}`, `<p>Page ${name}</p>`])),
    });
    await errand.open(site.url('/one?private'));
    const run = await errand.start(site.url());
    const results = [await follow(run, 'Onward'), await press(run, 'alpha'), await press(run, 'bravo')];
    const opened = results.map((result) => Number(/opened tab (\d+)/.exec(result)?.[1]));

    const tabs = await allTabs();
    expect(tabs.filter(({ active }) => active).map(({ id }) => id)).toContain(run.tabId);
    const groups = new Set(tabs.filter(({ id }) => opened.includes(id)).map(({ groupId }) => groupId));
    expect([...groups].map((id) => id >= 0)).toEqual([true]);

    const list = await run.call('tabs', { action: 'list' });
    expect(list.match(/^tab \d+/gm)).toHaveLength(4);
    const { id: usersTab } = tabs.find(({ url }) => url.includes('private'));
    expect(await run.call('tabs', { action: 'switch', tab: usersTab })).toContain('no such tab');
    expect(await run.call('tabs', { action: 'switch', tab: opened[2] })).toContain('Page three');
    expect(await run.call('tabs', { action: 'close' })).toContain('Page two');
    expect(await run.call('tabs', { action: 'open', url: site.url('/one') })).toContain('Page one');
    expect(await allTabs()).toHaveLength(tabs.length);
  });

  test("a page's own functions named open and confirm are not taken for the browser's", async () => {
    const own = `<script>function open(id) { say('Record ' + id); } function confirm(text, then) { then(); }</script>`;
    const site = await errand.serve(buttons({ alpha: 'open(7)', bravo: `confirm('Sure?', () => say('Asked'))` }, own));
    const run = await errand.start(site.url());
    expect(await press(run, 'alpha')).toContain('Record 7');
    expect(await press(run, 'bravo')).toContain('Asked');
    expect(run.cards).toEqual([]);
  });

  test('several tabs are read in one reply, and what follows them is skipped', async () => {
    const site = await errand.serve({ '/': 'Start', '/a': 'Price 10', '/b': 'Price 20' });
    const others = [await errand.open(site.url('/a')), await errand.open(site.url('/b'))].map(({ tabId }) => tabId);
    const run = await errand.start(site.url(), { attachedTabs: others });
    await run.reply({ calls: [...others.map((tab) => ['tabs', { action: 'switch', tab }]), ['press', { keys: 'a' }]] });
    expect(run.results.join()).toMatch(/Price 10.*Price 20.*Skipped/s);
  });

  test('back, forward and reload never send a form again', async () => {
    const site = await errand.serve({
      '/': '<form method="post" action="/done"><button>Save</button></form>',
      '/done': ({ method }, response) => {
        response.setHeader('cache-control', 'no-store');
        return `<p>Came by ${method}</p><a href="/next">Onward</a>`;
      },
      '/next': '<p>Next</p>',
    });
    const run = await errand.start(site.url(), { approveAll: true });
    expect(await press(run, 'Save')).toContain('Came by POST');
    expect(await run.call('navigate', { to: 'reload' })).toContain('Came by GET');
    expect(await run.call('navigate', { to: '/' })).toContain('button "Save"');
    await press(run, 'Save');
    await follow(run, 'Onward');
    expect(await run.call('navigate', { to: 'back' })).toMatch(/Came by POST|not sent again/);
    expect(await run.call('navigate', { to: 'forward' })).toContain('Next');
    expect(pathsOf(site.writes)).toEqual(['POST /done', 'POST /done']);
  });

  test('each way a navigation can fail has a clear message, and the run goes on', async () => {
    const site = await errand.serve({
      '/': '<p>Home</p>',
      '/cut': (_, response) => void response.destroy(),
      '/empty': (_, response) => void response.writeHead(204).end(),
      '/away': (_, response) => void response.writeHead(302, { location: site.url('/secret', 'b.test') }).end(),
      '/secret': '<p>Forbidden words</p>',
    });
    await errand.settings({ blockedSites: ['b.test'] });
    const run = await errand.start('about:blank', { allowedSites: ['localhost'] });
    const go = (to) => run.call('navigate', { to });
    expect(run.view).toContain('browser page');
    expect(await go('javascript:alert(1)')).toContain('Only http and https');
    expect(await go('the shop')).toContain('not an address');
    expect(await go(`localhost:${site.port}`)).toContain('Home');
    expect(await go('/empty')).toContain('no page to show');
    expect(await go('/missing')).toContain('status 404');
    expect(await go('/cut')).toContain('did not load');
    expect(await run.call('read_page', {})).toContain('did not load');
    const opened = await run.call('tabs', { action: 'open', url: site.url('/cut') });
    expect(opened).toContain(`Your earlier page is in tab ${run.tabId}.`);
    await run.call('tabs', { action: 'close' });
    expect(await go(site.url('/away'))).toMatch(/block/);
    expect(JSON.stringify(run.events)).not.toContain('Forbidden words');
    await run.page.close();
    expect(await run.call('read_page', {})).toContain('tab has been closed');
    expect(await go(site.url())).toContain('Home');
  });

  test('a download is reported, and a page that never finishes loading is read as it is', async () => {
    const site = await errand.serve({
      '/': '<a href="/report">Report</a> <a href="/endless">Endless</a>',
      '/report': (_, response) =>
        void response
          .writeHead(200, {
            'content-disposition': 'attachment; filename="may.zip"',
            'content-type': 'application/zip',
          })
          .end('x'),
      '/endless': (_, response) => void response.write(`<!doctype html><p>So far</p>${' '.repeat(2000)}`),
    });
    const run = await errand.start(site.url());
    expect(await follow(run, 'Report')).toMatch(/(Downloaded|is saving) "may.zip".*\n<\//);
    expect(await follow(run, 'Endless')).toMatch(/not finished loading.*So far/s);
  });

  test('a task goes on after its tab is moved to another window and hidden', async () => {
    const site = await errand.serve(
      buttons(
        { Menu: `requestAnimationFrame(() => { document.getElementById('item').hidden = false; })` },
        `<button type="button" id="item" hidden onclick="fetch('/picked')">Blue</button>`,
      ),
    );
    const run = await errand.start(site.url());
    await press(run, 'Menu');
    await errand.evaluate(async (tabId) => {
      const { id } = await chrome.windows.create({ tabId, focused: false });
      await chrome.tabs.create({ windowId: id, url: 'about:blank' });
    }, run.tabId);
    await press(run, 'Blue');
    expect(pathsOf(site.requests)).toContain('GET /picked');
  });

  test("another extension's frame in the page does not get in the way", async ({ onTestFinished }) => {
    const id = await errand.browser.installExtension(join(import.meta.dirname, 'other-extension'));
    onTestFinished(() => errand.browser.uninstallExtension(id));
    const site = await errand.serve(buttons({ alpha: `fetch('/7', { method: 'DELETE' })` }));
    const tab = await errand.open(site.url());
    await tab.page.waitForSelector('iframe[data-loaded]');
    const run = await errand.start(tab);
    await press(run, 'alpha');
    expect(await run.approve()).toContain('went through');
    expect(pathsOf(site.writes)).toEqual(['DELETE /7']);
  });

  test('a run leaves nothing behind, and a follow-up may begin while it is closing', async () => {
    await earlierRunsClosed(errand);
    const site = await errand.serve(buttons({ alpha: '', bravo: `fetch('/7', { method: 'DELETE' })` }, REMEMBER));
    const run = await errand.start(site.url());
    const isAsBefore = () => run.page.evaluate(() => window.isAsBefore());
    await press(run, 'alpha');
    await run.finish();
    await run.send('And the other one.');
    await run.call('wait', { seconds: 2.7 });
    expect(await isAsBefore()).toBe(false);
    await press(run, 'bravo');
    await run.approve();
    await run.finish();
    await run.idle();

    expect(await isAsBefore()).toBe(true);
    expect(pathsOf(site.writes)).toEqual(['DELETE /7']);
    const leftovers = () =>
      errand.evaluate(async () => [
        ...(await chrome.scripting.getRegisteredContentScripts()),
        ...(await chrome.declarativeNetRequest.getSessionRules()).filter(({ condition }) => condition.tabIds?.[0] >= 0),
      ]);
    await expect.poll(leftovers).toEqual([]);
  });
});
