import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { Teacher } from './teacher.js';

/** Save sends what the page has noted in `did`. */
const pageWith = (widget) => `<script>const did = []</script>${widget}
  <div style="position: fixed; bottom: 0">
    <button id=save onclick="fetch('/save', { method: 'POST', body: JSON.stringify(did) })">Save</button></div>`;

const CALENDAR = `<label>Due date <input id=day placeholder=DD/MM/YYYY onclick="days.hidden = false"
    onchange="did[0] = value"></label>
  <div id=days hidden style="position: absolute; top: 60px"><div>March 2031</div>
    <button id=pick onclick="did[0] = day.value = '14/03/2031'; days.hidden = true">14</button><button>15</button></div>`;

const GRID = `<table><tr><th>Item<th>Jan<th>Feb<th>Mar
  <tr><td>Rent<td id=first onclick="edit(this)">1<td onclick="edit(this)">2<td onclick="edit(this)">3</table>
  <script>
    const editor = document.createElement('input');
    function edit(cell) {
      if (!cell || cell.contains(editor)) return;
      editor.value = '';
      cell.replaceChildren(editor);
      editor.focus();
    }
    editor.onkeydown = (event) => {
      if (event.key !== 'Tab') return;
      event.preventDefault();
      const cell = editor.parentElement;
      did.push(editor.value);
      cell.textContent = editor.value;
      edit(cell.nextElementSibling);
    };
  </script>`;

const TEXTS = `<p><textarea id=comment aria-label=Comment onkeydown="if (event.key === 'Enter') {
    event.preventDefault(); did.push(value); setTimeout(() => { value = '' }, 400) }"></textarea>
  <p><textarea id=notes aria-label=Notes onblur="did.push(value)" onkeydown="if (event.key === 'Tab') {
    event.preventDefault(); value += '  ' }"></textarea>`;

const TAGS = `<script>
    function take(field) {
      did.push(field.value.replace(',', ''));
      field.after(did.at(-1), ' ');
      field.value = '';
    }
  </script>
  <p><input id=early aria-label=To onkeydown="if (event.key === ',') { event.preventDefault(); take(this) }">
  <p><input id=late aria-label=Copy onkeyup="if (event.key === ',') take(this)">
  <p><input id=tag aria-label=Tag onblur="if (value) take(this)">`;

const ORDERS = `<table id=orders>
  ${[1, 2, 3].map((n) => `<tr><td><input type=checkbox id=tick${n}><td id=order${n}>Order ${n}`).join('')}</table>
  <p id=pane></p>
  <script>
    orders.addEventListener('click', ({ target, shiftKey }) => {
      if (target.type) did.push(shiftKey ? 'range' : 'one');
      else setTimeout(() => did.push((pane.textContent = 'Details')), 150);
    });
  </script>`;

const CELLS = `<table role=grid><tr>${['A1', 'B1', 'C1'].map((name) => `<td tabindex=-1 id=${name}>${name}`).join('')}</table>
  <script>
    onkeydown = (event) => {
      if (event.key !== 'Tab') return;
      event.preventDefault();
      event.target.nextElementSibling.focus();
      did.push(document.activeElement.id);
    };
    A1.onclick = () => A1.classList.add('chosen');
  </script>`;

/** The driver would insert a tab as text. */
async function keyIn({ page }, text) {
  for (const key of text) await page.keyboard.press({ '\t': 'Tab', '\n': 'Enter' }[key] ?? key);
}

const CASES = [
  [
    'a grid that moves its focus on Tab',
    CELLS,
    async (me) => {
      await me.click('#A1');
      await keyIn(me, '\t\t');
    },
    ['B1', 'C1'],
  ],
  [
    'a calendar, and then a fixed bar',
    CALENDAR,
    async (me) => {
      for (const selector of ['#day', '#pick']) await me.click(selector);
    },
    ['14/03/2031'],
  ],
  [
    'a grid that moves one editor on Tab',
    GRID,
    async (me) => {
      await me.click('#first');
      await keyIn(me, '10\t20\t30\t');
    },
    ['10', '20', '30'],
  ],
  [
    'a box that sends on Enter and is emptied later, and one that takes lines',
    TEXTS,
    async (me) => {
      await me.type('#comment', 'Approved\n');
      await me.click('#notes');
      await keyIn(me, 'One, two\n\tthree');
    },
    ['Approved', 'One, two\n  three'],
  ],
  [
    'fields that make a tag at a comma, or as they are left',
    TAGS,
    async (me) => {
      await me.type('#early', 'ann@a.test,bob@b.test,');
      await me.type('#late', 'cy,di,');
      await me.click('#tag');
      await keyIn(me, 'urgent\t');
      await me.type('#tag', 'late');
      await me.page.mouse.click(500, 300);
      await me.type('#tag', 'paid');
    },
    ['ann@a.test', 'bob@b.test', 'cy', 'di', 'urgent', 'late', 'paid'],
  ],
  [
    'a cell that answers late, and a range of ticks',
    ORDERS,
    async (me) => {
      await me.click('#order2');
      await me.page.waitForSelector('#pane:not(:empty)');
      await me.click('#tick1');
      await me.page.keyboard.down('Shift');
      await me.click('#tick3');
      await me.page.keyboard.up('Shift');
    },
    ['Details', 'one', 'range'],
  ],
];

inEachBrowser('a taught routine repeats', (errand) => {
  test.for(CASES)('%s', async ([, widget, show, did]) => {
    const site = await errand.serve(pageWith(widget));
    const me = await Teacher.at(errand, site.url());
    await me.record();
    await show(me);
    await me.click('#save');
    await expect.poll(() => site.writes).toHaveLength(1);
    await me.stop();
    await me.save('again');
    await me.replay('/again');
    expect(site.writes.map(({ body }) => JSON.parse(body))).toEqual([did, did]);
  });
});
