// Whichever way an effect is reached, the gate is told of the same effect.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from './hands.js';

const PAGE = `
  <form method=post action=/go><label>Reason <input name=reason></label>
    <button id=go style="position: fixed; left: 400px; top: 0"><span>Delete</span> <b>account</b></button></form>
  <label for=go style="cursor: pointer">Proceed</label>
  <section><div><input aria-label=Message onkeydown="event.key === 'Enter' && fetch('/go')">
    <button onclick="fetch('/go')">Send</button></div></section>
  <div role=listbox aria-label=Files tabindex=0 onkeydown="fetch('/go')"><div role=option aria-selected=true>taxes.pdf</div></div>
  <div draggable=true>photo.png</div><div role=button ondragover="return false" ondrop="fetch('/go')">Trash</div>
  <select aria-label=Bulk onchange="fetch('/go')"><option>Choose<option>Delete</select>`;

inEachBrowser('the facts of an action', (errand) => {
  async function open(page) {
    const site = await errand.serve(page);
    return { site, ...(await startHands(errand, site.url(), { approveAll: false })) };
  }

  test('every route to a harmful effect waits for approval', async () => {
    const { site, run, click, fill, press, drag, find } = await open(PAGE);
    const button = ['button', /Delete|Proceed/];
    const routes = {
      click: () => click(button),
      'double click': () => click(button, 'double'),
      point: () => run.call('click', { x: 415, y: 10 }),
      label: async () => click(await find('Proceed', 'text')),
      Enter: () => press('Enter', button),
      Space: () => press(' ', button),
      'Enter in a field': () => press('Return', ['textbox', 'Reason']),
      submit: () => fill(['textbox', 'Reason'], 'None', { submit: true }),
      'Enter beside a send button': () => press('Enter', ['textbox', 'Message']),
      'submit beside a send button': () => fill(['textbox', 'Message'], 'Hi', { submit: true }),
      'Delete on a row': () => press('Delete', ['listbox', 'Files']),
      drop: () => drag(['draggable', 'photo.png'], ['button', 'Trash']),
      option: () => fill(['combobox', 'Bulk'], 'del'),
    };
    for (const [route, take] of Object.entries(routes)) {
      expect(await take(), route).toContain('A card is waiting');
      await run.deny();
      await run.call('read_page', {});
    }
    expect(site.requests.filter(({ path }) => path === '/go')).toEqual([]);
    expect(run.cards.at(-3).intent.moves[0].target.name).toBe('taxes.pdf');
  });

  test('an approval holds through a ticking clock, but not through a new price or a new secret', async () => {
    const { site, run, page, click } = await open(`<form method=post action=/pay>
      <p>Total <b id=price>$10.00</b>, held for <span id=clock>9:59</span></p>
      <input type=password name=pin id=pin aria-label=PIN value=1111><button id=pay>Pay</button></form>`);
    await click(['button', 'Pay']);
    expect((await run.card()).intent.moves[0]).toMatchObject({
      prices: ['$10.00'],
      form: { fields: [{ value: '••••' }] },
    });
    expect(await page.evaluate('getComputedStyle(pay).outlineWidth')).toBe('3px');
    await page.evaluate('price.textContent = "$99.00"');
    expect(await run.approve()).toContain('$99.00');
    await page.evaluate('pin.value = "2222"');
    expect(await run.approve()).toContain('A card is waiting');
    expect(site.writes).toEqual([]);
    await page.evaluate('clock.textContent = "9:58"');
    await run.approve();
    expect(site.writes).toMatchObject([{ body: 'pin=2222' }]);
  });
});
