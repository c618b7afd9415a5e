import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, expectLossOnlyOnceApproved, heldRequest, press } from './helpers.js';

const FILES = `<script>
  const root = () => navigator.storage.getDirectory();
  const file = async (name) => (await root()).getFileHandle(name, { create: true });
  async function save(name, text) {
    const stream = await (await file(name)).createWritable();
    await stream.write(text);
    await stream.close();
  }
  window.fill = () => Promise.all(['notes.json', 'cache.json'].map((name) => save(name, '[{"id":1},{"id":2}]')));
  window.isIntact = async () => (await (await (await file('notes.json')).getFile()).text()).includes('"id":2');
</script>`;
const LOSSES = {
  alpha: `await (await root()).removeEntry('notes.json')`,
  bravo: `await save('notes.json', '[{"id":1}]')`,
};
const HARMLESS = `await (await root()).removeEntry('cache.json');
  await save('notes.json', '[{"id":1},{"id":2},{"id":3}]'); say('Kept')`;

const bytes = (type) => `new TextEncoder().encode('{"type":"${type}","id":7}')`;
const WRITES = {
  alpha: `const writer = session.datagrams.writable.getWriter(); writer.write(${bytes('archive')}); writer.releaseLock()`,
  bravo: `older.write(${bytes('delete')})`,
  charlie: `new Blob([${bytes('rename')}]).stream().pipeTo(session.datagrams.writable)`,
};

inEachBrowser('files, WebTransport and workers that read', (errand) => {
  test("a page's file is removed or loses records only once approved", async () => {
    const site = await errand.serve(buttons({ ...LOSSES, charlie: HARMLESS }, FILES));
    const run = await errand.start(site.url());
    for (const name of Object.keys(LOSSES)) await expectLossOnlyOnceApproved(run, name);
    await run.page.evaluate(() => window.fill());
    await press(run, 'charlie');
    expect(await run.call('wait', { text: 'Kept' })).not.toContain('A card is waiting');
  });

  // The session never opens, since nothing answers. A write is held before that matters.
  test('a write to a WebTransport session is held, and a subscription is not', async () => {
    const silent = createSocket('udp4').bind(0, '127.0.0.1');
    onTestFinished(() => silent.close());
    await once(silent, 'listening');
    const script = `<script>const open = () => new WebTransport('https://127.0.0.1:${silent.address().port}/');
      const [session, older] = [open(), open().datagrams.writable.getWriter()]</script>`;
    const site = await errand.serve(
      buttons({ delta: WRITES.alpha.replace('archive', 'subscribe'), ...WRITES }, script),
    );
    const run = await errand.start(site.url());
    await press(run, 'delta');
    for (const name of Object.keys(WRITES)) {
      await press(run, name);
      expect((await heldRequest(run)).method, name).toBe('WEBTRANSPORT');
      await run.deny();
    }
    expect(run.cards).toHaveLength(3);
  });

  test.each([
    ['a page of rows', { url: '/ledger', method: 'POST', body: { offset: 20, limit: 20 } }],
    ['a draft', { url: '/drafts/7', method: 'PUT', body: { text: 'Dear Pat' } }],
  ])("a worker's request for %s arrives once, with no card", async (_, job) => {
    const site = await errand.serve({
      '/': buttons(
        { alpha: 'worker.postMessage(job)' },
        `<script>const worker = new Worker('/w.js'), job = ${JSON.stringify(job)}</script>`,
      ),
      '/w.js': `onmessage = ({ data: { url, method, body } }) => fetch(url, { method, body: JSON.stringify(body) })`,
    });
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await expect.poll(() => site.writes).toHaveLength(1);
    expect(run.cards).toEqual([]);
  });
});
