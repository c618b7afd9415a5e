import { expect, test } from 'vitest';
import { inEachBrowser, serveModel } from '../../support/index.js';

const PAGE = '<title>Notes</title><button>Show more</button>';
const BROWSER_PAGE = { chromium: 'chrome://version/', firefox: 'about:mozilla' };

inEachBrowser('bad input', (errand) => {
  const start = async () => errand.start((await errand.serve(PAGE)).url());

  /** Once the cause is mended, the same conversation goes on. */
  async function expectToGoOn(run) {
    await run.send('Try again.');
    expect(run.request.text).toContain(run.task);
    expect(await run.finish()).toMatchObject({ reason: 'finished' });
  }

  test.each([
    ['missing', ''],
    ['wrong', 'sk-wrong'],
  ])('a %s key is named as the cause', async (_, key) => {
    errand.model.key = 'sk-right';
    await errand.profile({}, key);
    const run = await start();
    expect(await run.ended()).toMatchObject({ reason: 'failed', message: expect.stringMatching(/key.*Settings/is) });
    await errand.profile({}, 'sk-right');
    await expectToGoOn(run);
  });

  test('an unreachable server is named as the cause', async () => {
    const gone = await serveModel();
    await gone.close();
    await errand.profile({ baseUrl: gone.baseUrl });
    const run = await start();
    expect(await run.ended()).toMatchObject({
      reason: 'failed',
      message: expect.stringContaining(new URL(gone.baseUrl).host),
    });
    await errand.profile({});
    await expectToGoOn(run);
  });

  test('a wrong call gets a result that says how to mend it', async () => {
    const run = await start();
    expect(await run.call('teleport', {})).toMatch(/no tool "teleport".*read_page/s);
    expect(await run.call('click', { ref: 'z999' })).toMatch(/z999.*(read_page|find)/s);
    expect(await run.call('click', { how: 'gently' })).toMatch(/hover.*how/s);
    expect(await run.call('click', '{"ref": ')).toMatch(/JSON|ref/);
    expect(run.eventsOf('call_result').map(({ status }) => status)).toEqual(Array(4).fill('failed'));
    expect(await run.finish()).toMatchObject({ reason: 'finished' });
  });

  test('a closed tab is reported, and the task can open another', async () => {
    const site = await errand.serve(PAGE);
    const run = await errand.start(site.url());
    await run.page.close();
    expect(await run.call('read_page')).toMatch(/closed.*(tabs|navigate)/is);
    expect(await run.call('tabs', { action: 'open', url: site.url() })).toContain('Show more');
  });

  async function expectToLeaveByNavigating(tabId) {
    const site = await errand.serve(PAGE);
    const run = await errand.start({ tabId }, { task: `Read my notes at ${site.url()}` });
    expect(await run.call('read_page')).toMatch(/navigate/i);
    expect(await run.call('navigate', { to: site.url() })).toContain('Show more');
    expect(run.cards).toEqual([]);
  }

  test('a task can start on the New Tab page', async () => {
    await expectToLeaveByNavigating(await errand.evaluate(async () => (await chrome.tabs.create({})).id));
  });

  test("a task can start on a page of the browser's own", async () => {
    const { page, tabId } = await errand.open('about:blank');
    // Firefox's driver loads such a page but never says so.
    page.goto(BROWSER_PAGE[errand.name]).catch(() => {});
    const tab = () => errand.evaluate((id) => chrome.tabs.get(id), tabId);
    await expect.poll(tab).toMatchObject({ url: BROWSER_PAGE[errand.name], status: 'complete' });
    await expectToLeaveByNavigating(tabId);
  });
});
