// A page that sends the state of all its controls with every request.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const WHOLE_STATE = `<label><input type=checkbox id=on checked onchange="send()"> Shown</label>
  <select id=kind aria-label=Kind onchange="send()"><option>Tool<option>Part<option>Kit</select>
  <button onclick="send()">Search</button>
  <script>const send = () => fetch('/run', { method: 'POST', body: JSON.stringify({ w1: +on.checked, w2: kind.value }) })</script>`;
const WITH_WORDS = `<form><input id=who aria-label=Owner onchange="send()"></form><button onclick="send()">Show prices</button>
  <script>const send = () => fetch('/run', { method: 'POST', body: JSON.stringify({ w1: who.value }) })</script>`;
const JUMP_MENU = `<select aria-label=Go onchange="location = value">
  <option value=/orders>Orders<option value=/orders/7/delete>Other</select>`;

inEachBrowser('a denied change', (errand) => {
  test.each([
    ['a switch', ({ click }) => click(['checkbox', 'Shown'])],
    ['a list', ({ fill }) => fill(['combobox', 'Kind'], 'Part')],
  ])('of %s does not go with the next search', async (_, change) => {
    const site = await errand.serve({ '/': WHOLE_STATE, 'POST /run': '' });
    const hands = await startHands(errand, site.url(), { approveAll: false });
    await change(hands);
    expect(await hands.run.deny()).toContain('set as it was before');
    await hands.click(['button', 'Search']);
    expect([site.writes.map(({ body }) => body), hands.run.cards.length]).toEqual([['{"w1":1,"w2":"Tool"}'], 1]);
  });

  async function open(html) {
    const site = await errand.serve({ '/': html, 'POST /run': '' });
    return { site, ...(await startHands(errand, site.url(), { approveAll: false })) };
  }

  test('of words asks again behind a harmless control that takes them along', async () => {
    const { site, fill, click, run } = await open(WITH_WORDS);
    await fill(['textbox', 'Owner'], 'Ann Lee');
    await run.deny();
    await click(['button', 'Show prices']);
    await run.deny();
    expect([site.writes, run.cards.length]).toEqual([[], 2]);
  });

  test("is not set back over the user's own choice", async () => {
    const { fill, run, page } = await open(WHOLE_STATE);
    await fill(['combobox', 'Kind'], 'Part');
    await page.select('#kind', 'Kit');
    expect(await run.deny()).not.toContain('set as it was before');
    expect(await page.$eval('#kind', ({ value }) => value)).toBe('Kit');
  });

  test('in a list of addresses leaves the page where it is', async () => {
    const { fill, run, site } = await open(JUMP_MENU);
    await fill(['combobox', 'Go'], 'Other');
    await run.deny();
    expect(site.requests.map(({ path }) => path).filter((path) => /orders/.test(path))).toEqual([]);
  });
});
