// Layouts in which two values could run together, or a value be given another's name.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from './helpers.js';

const LEDGER = [
  ['Account', 'Debit', 'Credit'],
  ['Rent', '500', ''],
  ['Sales', '', '900'],
];
const ledger = (style) =>
  LEDGER.map(
    (cells) => `<div style="${style}">${cells.map((cell) => `<div style="width: 99px">${cell}</div>`).join('')}</div>`,
  ).join('');
const GRID = 'display: grid; grid-template-columns: repeat(3, 99px)';
const COLUMNS = 'Rent | 500 |\nSales | | 900';
const TICK = '<input type=checkbox>';

inEachBrowser('the view', (errand) => {
  const start = async (html) => errand.start((await errand.serve(html)).url());

  test.each([
    ['a margin before', '120<span style="margin-left: 4px">15</span>', '120 15'],
    ['a margin after', '<span style="margin-right: 8px">7</span>250.00', '7 250.00'],
    ['padding', '<b style="padding: 8px">12</b><b style="padding: 8px">34</b>', '12 34'],
    ['a count in a name', '<a href=/>Order 1042<b style="margin-left: 8px">3</b></a>', '"Order 1042 3"'],
    ['a highlight', '10<mark style="padding: 3px">42</mark>7', '10427'],
    ['rows that are flex boxes', ledger('display: flex'), COLUMNS],
    ['rows that are grids', ledger(GRID), COLUMNS],
    ['rows with no box', `<div style="${GRID}">${ledger('display: contents')}</div>`, COLUMNS],
    ['words before tick boxes', `Taxed ${TICK}<br>Sold ${TICK}`, 'checkbox "Taxed"'],
    ['words between tick boxes', `Email: ${TICK} SMS: ${TICK}`, 'checkbox "Email:"'],
    ['words after tick boxes', `By: ${TICK} Email ${TICK} SMS`, 'checkbox "Email"'],
    [
      'rows of labels and values',
      '<table><tr><th>Order<td>1042<th>Client<td>Acme<tr><th>Count<td><input><th>Price<td><input></table>',
      'textbox "Count"',
    ],
    [
      "a row's eye",
      '<table><tr><td><input aria-label=Count value=12><td><button title=View><i class=fa-eye>v</i></button></table>',
      'value="12"',
    ],
    ['a class for another state', '<button class="disabled:text-disabled hover:is-active">Save</button>.', '"Save".'],
  ])('is right with %s', async (_, html, text) => {
    expect(withoutRefs(await (await start(html)).call('read_page', {}))).toContain(text);
  });

  test("of a heading's section goes on past a button beside it, and ends at the next", async () => {
    const section = (name) =>
      `<div style="display: flex"><h2>${name}</h2><button>Add</button></div><p style="height: 900px">${name} total`;
    const run = await start(`<h1>Account</h1><p style="height: 1500px">Intro${section('Bills')}${section('Loans')}`);
    const [, ref] = (await run.call('read_page', {})).match(/\[(\d+)\] heading "Bills"/);
    const text = await run.call('read_page', { ref });
    expect(text.match(/\w+ total/g)).toEqual(['Bills total']);
  });
});
