// Writes that come about by another way than the control that plainly makes them.
import { expect, test } from 'vitest';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const SAVES_ON_BLUR = `<input aria-label=Notice
  onblur="fetch('/queue', { method: 'POST', body: JSON.stringify({ data: [value] }) })">`;
const TYPES = `<table><tr><td>Talk<td><a href="/types/1/default?next=/">Make default</a> <a href=/types/1 data-method=delete>Destroy</a>
  <tr><td>Workshop<td><a href="/types/2/default?next=/">Make default</a></table>`;
const rpc = (name) =>
  `<button onclick="fetch('/rpc', { method: 'POST', body: '{&quot;method&quot;:&quot;${name}&quot;}' })">`;

inEachBrowser('side doors', (errand) => {
  async function open(html) {
    const site = await errand.serve({ '/': html, 'POST /queue': '', 'POST /rpc': '', '/types/1': 'Talk' });
    return { site, ...(await startHands(errand, site.url(), { approveAll: false })) };
  }

  test('a field that saves as it is left is left before the task is over', async () => {
    const { site, type, run, page } = await open(SAVES_ON_BLUR);
    await page.bringToFront();
    await type('42', ['textbox', 'Notice']);
    await run.finish();
    await waitFor(() => run.cards.length > 0);
    await run.deny();
    await errand.open(site.url('/types/1'));
    expect([run.cards[0].intent.request.fields, site.writes]).toEqual([[{ name: 'data.0', value: '42' }], []]);
  });

  test('so is one that a change of tab leaves, wherever it saves to', async () => {
    const elsewhere = SAVES_ON_BLUR.replace("'/queue'", "location.origin.replace('localhost', '127.0.0.1') + '/queue'");
    const { site, type, run, page } = await open(elsewhere);
    await page.bringToFront();
    await type('42', ['textbox', 'Notice']);
    await (await errand.open(site.url('/types/1'))).page.bringToFront();
    await waitFor(() => run.cards.length + site.writes.length > 0);
    expect(site.writes).toEqual([]);
  });

  test.each([
    ['navigate', (url) => ({ to: url })],
    ['tabs', (url) => ({ action: 'open', url })],
  ])('%s to the address of a link that acts asks as the link would', async (tool, argumentsFor) => {
    const { site, run } = await open(TYPES);
    await run.call(tool, argumentsFor(site.url('/types/2/default/')));
    await run.deny();
    await run.call(tool, argumentsFor(site.url('/types/1')));
    expect(run.cards.map(({ intent }) => intent.link.target.surroundings)).toEqual([
      expect.stringContaining('Workshop'),
    ]);
    expect(site.requests.filter(({ path }) => path.includes('default'))).toEqual([]);
  });

  test('a procedure that the user vouches for does not speak for the others at its address', async () => {
    const { site, click, run } = await open(`${rpc('disk-room')}Alpha</button>${rpc('session-tune')}Beta</button>`);
    await click(['button', 'Alpha']);
    await run.approve({ remember: 'reads' });
    await click(['button', 'Alpha']);
    await click(['button', 'Beta']);
    await run.deny();
    expect([site.writes.length, run.cards.length]).toEqual([2, 2]);
  });
});
