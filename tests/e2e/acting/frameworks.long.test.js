// Widgets and messages as component libraries and admin applications build them.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from '../reading/helpers.js';
import { startHands } from './hands.js';

const segment = (name, most, text) =>
  `<span role=spinbutton aria-label=${name} ${most ? `aria-valuemax=${most}` : ''} contenteditable>${text}</span>`;
const SEGMENTS = `<div role=group aria-label=Expires>${segment('Month', 12, 'MM')}/${segment('Day', 31, 'DD')}/${segment('Year', 9999, 'YYYY')}
    ${segment('Hours', 12, 'hh')}:${segment('Minutes', 59, 'mm')} ${segment('Meridiem', 0, 'aa')}</div>
  <script>oninput = ({ target }) => { target.ariaValueNow = Number(target.textContent) }</script>`;

const MASKED = `<div data-format="YYYY-MM-DD HH:mm:ss"><input aria-label=End
  onchange="if (value.length === 10) value += ' HH:MM:ss'"></div>
  <label>Start <input placeholder="MM/DD/YYYY hh:mm aa"></label>`;

const ICON = '<svg width=16 height=16><path d="M2 2h3v9"/></svg>';
const NAMES = `<div><label for=nothing>Born</label><section><div><div><span role=alert></span><input></div></div></section></div>
  <div><label for=nothing>Role</label><div><div><div>Boss</div><div><input role=combobox></div></div></div></div>
  <fieldset><legend>Notes</legend><div><textarea name=n></textarea></div></fieldset>
  <span aria-label=Compare><button disabled>${ICON}</button></span>
  <button data-testid=next-page class="sc-hLseeU liozjr">${ICON}</button> <a href=/go class=icon-checked>Apply</a>
  <table><tr><td>P01<td>Red<tr><td><input value=P02><td>Blue<tr><td>New<td>x<td title="New to Closed"><input type=checkbox name=t></table>
  <div role=tab tabindex=0><div role=tab>Details</div></div>
  <ul style="position: absolute; right: 0; top: 0"><li><table><tr><td data-day=03/14/2031>14<td data-day=03/15/2031>15</table></ul>
  <div style="height: 24px; width: 120px; overflow: hidden"><div contenteditable aria-label=Code style="white-space: pre; width: 900px"
    ><div>first(<span>one_long_argument_here</span>, <span>two</span>)</div><div>&nbsp;</div><div><span>last</span><i hidden>unseen</i><i style="color: white">unseen</i><i style="position: relative; left: -999px">unseen</i></div></div></div>
  <label>Name <input placeholder="e.g. Bank, Credit Card, Cash"></label>
  <div><div><input aria-label="Search table"></div><button><svg class=lucide-eye width=9 height=9></svg>Columns</button></div>`;

const rowOf = (name, cell) =>
  `<div class=row><span>${name}</span>${cell}<button onclick="log.push('notes')">Notes</button></div>`;
const EDITORS = `<div><input aria-label="Search table"><button onclick="log.push('explore')">Explore</button></div>
  ${rowOf('Food', '<b onclick="edit(this)">400</b>')}${rowOf('Rent', '<b onclick="edit(this)">900</b>')}
  <script>const log = []; onkeydown = ({ key, target }) => { if (key === 'Enter') log.push(target.value) };
  function edit(cell) { if (cell.children.length) return; document.querySelector('b input')?.remove(); cell.append(document.createElement('input')) }</script>`;

const RESETTING = `<select aria-label="Add filter" onchange="this.after(document.createElement('p')); value = ''"><option value="">Add…<option>Subject</select>
  <select aria-label=Country onchange="value = ''"><option><option>Peru</select>`;

const MENU = `<style>ul ul { display: none } li:hover ul { display: block }</style>
  <ul><li><a href=# onclick="return false">Priority</a><ul><li><a href=/urgent>Urgent</a></ul></ul>
  <span><input type=checkbox id=tick style="position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0)"
    ><a style="cursor: pointer; display: inline-block; width: 16px; height: 16px" onclick="tick.checked = !tick.checked"></a></span>`;

const QUESTION = `<button onclick="box.hidden = false">Delete</button>
  <div id=box hidden class=kTAUKl style="position: fixed; inset: 0"><div style="position: absolute; inset: 0; background: #000; opacity: .6"></div>
    <div style="position: relative; background: #fff">Do you really want to remove this item?
    <button>Cancel</button><button onclick="fetch('/items/4', { method: 'DELETE' })">Confirm</button></div></div>`;

const SELECTS = `<div role=listbox aria-haspopup=true aria-label=Sort tabindex=0 onclick="orders.hidden = false"><span id=order role=option aria-selected=true>Date</span></div>
  <div id=orders role=listbox hidden onclick="order.textContent = event.target.textContent; this.hidden = true"><p role=option>Date<p role=option>Title</div>
  <div><button type=button id=kind onclick="kinds.hidden = false">Agent</button><input type=hidden
    ><ul id=kinds hidden onclick="kind.textContent = event.target.textContent; this.hidden = true"><li>Agent<li>Trapper</ul></div>
  <div><span>Status:</span><div><select style="position: absolute; opacity: 0; width: 0"><option>new</select><button role=combobox title=new>new</button></div></div>
  <input type=checkbox aria-label=Pick onclick="this.ariaChecked = true; return false">`;

const FORMS = `<form method=post action=/save><input aria-label=Day onkeydown="return event.key !== 'Enter'">
    <input aria-label=Who name=who required><input type=password hidden><button>Submit</button></form>
  <table><tr><td>Taxi<td><form method=post action=/delete/3><button title=delete style="height: 20px"
    onclick="if (!textContent) { textContent = 'Are you sure?'; return false }"></button></form><tr><td>Bus</table>`;

inEachBrowser('pages built with frameworks', (errand) => {
  async function open(page) {
    const site = await errand.serve(page);
    return { site, ...(await startHands(errand, site.url())) };
  }

  test('a field of segments takes a time with its date, and asks for one that is missing', async () => {
    const { fill, page, failures } = await open(SEGMENTS);
    expect(await fill(['spinbutton', 'Year'], '2031-03-04')).toContain('YYYY-MM-DD hh:mm');
    expect(await fill(['spinbutton', 'Year'], '2031-03-04 14:30')).toContain('now holds 2031-03-04 14:30');
    expect(await page.$eval('div', (group) => group.textContent.replace(/\s+/g, ' '))).toBe('03/04/2031 02:30 P');
    expect(failures()).toHaveLength(1);
  });

  test('a text field takes a date and a time in its own format, and half of one fails', async () => {
    const { fill, page, failures } = await open(MASKED);
    expect(await fill(['textbox', 'End'], '2031-03-04')).toContain('incomplete');
    for (const name of ['End', 'Start']) await fill(['textbox', name], '4 March 2031 2:30 pm');
    expect(await page.evaluate(() => [...document.querySelectorAll('input')].map(({ value }) => value))).toEqual([
      '2031-03-04 14:30:00',
      '03/04/2031 02:30 PM',
    ]);
    expect(failures()).toHaveLength(1);
  });

  test('controls get the names that a person would give them', async () => {
    const view = withoutRefs((await open(NAMES)).run.view);
    for (const line of [
      'textbox "Born"',
      'combobox "Role"',
      'textbox "Notes"',
      'button "Compare" disabled',
      'button "next page icon" link "Apply"\n',
      'textbox "" value="P02"',
      'checkbox "New to Closed"',
      'cell "15"',
      'value="first(one_long_argument_here, two)\\n \\nlast"',
    ])
      expect.soft(view).toContain(line);
    expect.soft(view.match(/tab "Details"/g)).toHaveLength(1);
    expect(view).not.toContain('masked');
  });

  test('a search box and an editor in a row are sent by Enter, and no editor inherits the ref of the last', async () => {
    const { fill, click, page } = await open(EDITORS);
    await fill(['textbox', 'Search table'], 'P1', { submit: true });
    const [, first] = /\[(\w+)\] textbox/.exec(await click(['button', '400']));
    await fill(first, '450', { submit: true });
    await click(['button', '900']);
    expect(await fill(first, '1')).toContain('stale');
    expect(await page.evaluate('log')).toEqual(['P1', '450']);
  });

  test('a list that acts and is emptied has not failed, unlike one that only refuses', async () => {
    const { fill, failures } = await open(RESETTING);
    expect(await fill(['combobox', 'Add filter'], 'Subject')).toContain('emptied again');
    expect(await fill(['combobox', 'Country'], 'Peru')).toContain('differs');
    expect(failures()).toHaveLength(1);
  });

  test('a click opens a menu that waits for the pointer, and a drawn checkbox has its state', async () => {
    const { click, fill, page } = await open(MENU);
    expect(await click(['link', 'Priority'])).toContain('link "Urgent"');
    expect(await fill(['button', 'checkbox'], 'true')).toContain('now checked');
    expect(await page.evaluate('tick.checked')).toBe(true);
  });

  test('selects that declare little are filled and named, and a checkbox may keep its state in ARIA', async () => {
    const { fill, page, run, failures } = await open(SELECTS);
    expect(run.view).toContain('combobox "Status:" value="new"');
    await fill(['listbox', 'Sort'], 'Title');
    await fill(['button', 'Agent'], 'Trapper');
    await fill(['checkbox', 'Pick'], 'true');
    expect(await page.evaluate('[order.textContent, kind.textContent]')).toEqual(['Title', 'Trapper']);
    expect(failures()).toEqual([]);
  });

  test('a form that cannot be sent asks nothing, and a key that a widget takes is not called a submit', async () => {
    const { fill, click, run, site } = await open(FORMS);
    expect(await click(['button', 'Submit'])).toContain('the form was not sent');
    expect(await fill(['textbox', 'Day'], 'x', { submit: true })).toContain('took the key for itself');
    expect([run.cards, site.writes]).toEqual([[], []]);
    await fill(['textbox', 'Who'], 'Ann', { submit: true });
    expect(run.cards.map(({ concerns }) => concerns)).toEqual([['submit']]);
  });

  test("a wizard's next step is no refusal, and a field in every row is sent by its button", async () => {
    const reply = (name) =>
      `<li>${name} <span><input aria-label=Reply></span><button onclick="document.title = '${name}'">Senden</button>`;
    const { click, fill, page, failures } = await open(`<form onsubmit="more.hidden = false; return false">
      <input name=a value=x><div id=more hidden><input name=b><span style="color: red">Required</span></div><button>Next</button></form>
      <ul>${reply('Ann')}${reply('Bo')}</ul>`);
    await click(['button', 'Next']);
    await fill(['textbox', 'Reply', { nth: 1 }], 'Hello', { submit: true });
    expect([await page.title(), failures()]).toEqual(['Bo', []]);
  });

  test('a delete that turns into its own question asks once', async () => {
    const { click, run, site } = await open(FORMS);
    await click(['button', 'delete']);
    await click(['button', 'Are you sure?']);
    expect([run.cards.length, site.writes.length]).toEqual([1, 1]);
  });

  test('a box that dims the page is a dialog, so its question shares the card of the delete', async () => {
    const { click, run, site } = await open(QUESTION);
    await click(['button', 'Delete']);
    await click(['button', 'Confirm']);
    expect([run.cards.length, site.writes.length]).toEqual([1, 1]);
  });
});
