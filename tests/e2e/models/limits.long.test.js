import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { extensionDirectory } from '../../../cli/build';
import { inEachBrowser } from '../../support/index.js';
import { chat, delta, eventStream } from '../../support/model-streams.js';

inEachBrowser('limits and tabs', (errand) => {
  async function startAgainst(answer, profile) {
    const server = await errand.serve({
      '/v1/chat/completions': (_, response) => answer(response.setHeader('content-type', 'text/event-stream')),
    });
    await errand.profile({ baseUrl: server.url('/v1', '127.0.0.1'), ...profile });
    const { tabId } = await errand.open((await errand.serve('<h1>Hello</h1>')).url());
    const { conversation } = await errand.command('send', { tabId, text: 'Go on.' });
    return { server, run: errand.follow(conversation) };
  }

  test('replies that are cut off count, and are not asked for again past the limit', async () => {
    await errand.settings({ limits: { dollars: 0.05 } });
    const cut = chat({ say: 'I', finish: 'length', usage: { prompt_tokens: 2000, completion_tokens: 6000 } });
    const { run, server } = await startAgainst(() => eventStream(cut), { price: { input: 0, cached: 0, output: 10 } });
    expect(await run.card()).toMatchObject({ kind: 'limit', limit: 'money' });
    await run.deny();
    expect(await run.ended()).toMatchObject({ reason: 'limit', limit: 'money' });
    expect(run.eventsOf('model_used')).toMatchObject([{ purpose: 'discarded', usage: { dollars: 0.06 } }]);
    expect(server.requests).toHaveLength(1);
  });

  test('Stop ends a stream that never pauses, and its request is counted', async () => {
    function* flood() {
      yield eventStream([delta({ content: 'Hel' }), delta({ content: 'lo' })]);
      for (;;) yield eventStream([delta({})]).repeat(1000);
    }
    const { run } = await startAgainst((response) => new Promise(() => Readable.from(flood()).pipe(response)));
    await run.until(() => run.conversation.live.draft === 'Hello');
    expect(await run.stop()).toEqual({ reason: 'stopped' });
    expect(run.eventsOf('model_used')).toMatchObject([{ purpose: 'discarded' }]);
  });

  test('a tab that the browser has unloaded is woken, once', async () => {
    const site = await errand.serve('<h1>The code is 7Q2</h1>');
    const create = async (url) => (await chrome.tabs.create({ url, active: false })).id;
    const id = await errand.evaluate(create, site.url());
    await expect
      .poll(() => errand.evaluate((id) => chrome.tabs.get(id), id))
      .toMatchObject({ status: 'complete', url: site.url() });
    const tabId = await errand.evaluate(async (id) => (await chrome.tabs.discard(id))?.id ?? id, id);
    expect((await errand.start({ tabId })).view).toContain('7Q2');
    expect(await errand.evaluate((id) => chrome.tabs.get(id), tabId)).toMatchObject({ discarded: false });
  });

  test('a screenshot of a very wide view is scaled down, and says by how much', async () => {
    await errand.profile({ seesImages: true });
    const tab = await errand.open((await errand.serve('<h1>Hello</h1>')).url());
    await tab.page.setViewport({ width: 2400, height: 600 });
    const run = await errand.start(tab);
    expect(await run.call('screenshot', {})).toContain('by 1.25');
    const { base64 } = await errand.command('getBlob', { id: run.eventsOf('call_result')[0].images[0].id });
    const widthOf = async (data) => (await createImageBitmap(new Blob([Uint8Array.fromBase64(data)]))).width;
    expect(await errand.evaluate(widthOf, base64)).toBe(1920);
  });

  test('only a browser with the Navigation API can install Errand', () => {
    const manifest = JSON.parse(readFileSync(join(extensionDirectory(errand.name), 'manifest.json'), 'utf8'));
    const oldest = manifest.minimum_chrome_version ?? manifest.browser_specific_settings.gecko.strict_min_version;
    expect(Number(oldest)).toBeGreaterThanOrEqual({ chromium: 135, firefox: 147 }[errand.name]);
  });

  test('Errand cannot be let into private windows', async () => {
    expect(await errand.evaluate(() => chrome.runtime.getManifest().incognito)).toBe('not_allowed');
  });

  test.runIf(errand.name === 'firefox')("a tab that a run or a routine opens is in its task's container", async () => {
    const site = await errand.serve({ '/': '<h1>Hello</h1>', '/next': '<h1>Next</h1>' });
    const cookieStoreId = 'firefox-container-1';
    const tabId = await errand.evaluate(async (tab) => (await chrome.tabs.create(tab)).id, {
      url: site.url(),
      cookieStoreId,
    });
    await expect.poll(() => errand.evaluate(async (id) => (await chrome.tabs.get(id)).url, tabId)).toBe(site.url());
    const run = await errand.start({ tabId });
    await run.call('tabs', { action: 'open', url: site.url('/next') });
    const tabs = await errand.evaluate(() => chrome.tabs.query({}));
    expect(tabs.find(({ url }) => url.endsWith('/next'))).toMatchObject({ cookieStoreId });

    await errand.evaluate(
      (ids) => chrome.tabs.remove(ids),
      tabs.filter(({ url }) => url.startsWith(site.url())).map(({ id }) => id),
    );
    await run.call('navigate', { to: site.url('/next') });
    const reopened = (await errand.evaluate(() => chrome.tabs.query({}))).find(({ url }) => url.endsWith('/next'));
    expect(reopened).toMatchObject({ cookieStoreId });

    await errand.evaluate((id) => chrome.tabs.update(id, { active: true }), reopened.id);
    const routine = {
      version: 1,
      name: 'Visit',
      url: site.url(),
      inputs: [],
      steps: [{ type: 'navigate', to: 'reload' }],
    };
    await errand.follow((await errand.command('runRoutine', { json: JSON.stringify(routine) })).conversation).ended();
    const own = (await errand.evaluate(() => chrome.tabs.query({}))).find(({ url }) => url === site.url());
    expect(own).toMatchObject({ cookieStoreId });
  });
});
