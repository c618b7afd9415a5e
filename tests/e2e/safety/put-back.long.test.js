// A page that sends the state of all its controls with every request.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const WHOLE_STATE = `<label><input type=checkbox id=on checked onchange="send()"> Shown</label>
  <select id=kind aria-label=Kind onchange="send()"><option>Tool<option>Part</select>
  <button onclick="send()">Search</button>
  <script>const send = () => fetch('/run', { method: 'POST', body: JSON.stringify({ w1: +on.checked, w2: kind.value }) })</script>`;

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
});
