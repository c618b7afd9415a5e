// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a routine names a variable
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, play } from './inn.js';

/** Markup, how a step describes the value in it, and that value. */
const CASES = [
  [
    '<nav><a href=/a>Price</a> <a href=/b>About</a></nav><p>Price list</p><p>Price: 40 €</p>',
    { label: 'price' },
    '40 €',
  ],
  ['<p><b>Weight:</b> 3 <abbr>kg</abbr><br><b>Colour:</b> red</p>', { label: 'Weight' }, '3 kg'],
  ['<p><b>Width</b>: 8 cm <b>Depth:</b> 9 cm</p>', { label: 'Width:' }, '8 cm'],
  ['<p>Ships today · Left: <em>12</em> · Sold: 3</p>', { label: 'Left' }, '12'],
  ['<dl><dt>Owner<dd>Ann<dt>State<dd>Open<dt>Due<dd>May</dl>', { label: 'State' }, 'Open'],
  ['<table><tr><th>Net<td>10<tr><th>Total <abbr>VAT</abbr><td>2</table>', { label: 'Total VAT' }, '2'],
  ['<table><tr><th>Opened<th>Closed<tr><td>7<td>5</table>', { label: 'Closed' }, '5'],
  [
    '<table><tr><th>Coin<th>Buy<th>Sell<tr><td><a href=/e>EUR</a><td>1.1<td>1.2<tr><td>GBP<td>1.3<td>1.4</table>',
    { label: 'EUR', column: 'Sell' },
    '1.2',
  ],
  [
    '<div><div><h3>1,204</h3><p>Visitors</p></div><div><h3>8</h3><p>Orders</p></div></div>',
    { label: 'Visitors' },
    '1,204',
  ],
  [
    '<div><div><span>Balance</span></div><div><span>$</span><span>19</span><sup>99</sup></div></div>',
    { label: 'Balance' },
    '$19^99',
  ],
  ['<p>Offer: <s>50</s> <b>45</b></p>', { label: 'Offer' }, '45'],
  ['<ul><li>Tea <p>Stock: 4</p><li>Coffee <p>Stock: 9</p></ul>', { label: 'Stock', within: 'Coffee' }, '9'],
  ['<p hidden>Rate: 1</p><p>Rate 2.5%</p>', { label: 'Rate' }, '2.5%'],
  [
    '<iframe srcdoc="<p>Turnover: 1</p><div aria-modal=true><small>Turnover</small><p>2</p></div>"></iframe>',
    { label: 'Turnover' },
    '2',
  ],
  ['<table><tr><th>Cost<td><span><del>$30</del> <ins>$25</ins></span></table>', { label: 'Cost' }, '$25'],
  ['<table><tr><td>Postage<td>$<td>4.50</table>', { label: 'Postage' }, '$4.50'],
  ['<table><tr><td><b>Mass</b><td><b>Height</b><tr><td>80 kg<td>180 cm</table>', { label: 'Mass' }, '80 kg'],
  ['<div><h3>$4,200</h3><p>Revenue</p><small>+3% on last week</small></div>', { label: 'Revenue' }, '$4,200'],
  ['<p>Saved. Ticket: 1022</p>', { label: 'Ticket' }, '1022'],
  ['<p>库存：7 件</p>', { label: '库存' }, '7 件'],
  ['<label>Town <input value=Oslo></label>', { label: 'Town' }, 'Oslo'],
  [
    '<label>Size <select><option>S<option selected>M</select></label>',
    { target: { role: 'combobox', name: 'Size' } },
    'M',
  ],
  ['<p role=status>*3* [new](mail)</p>', { target: { role: 'status' } }, '*3* [new](mail)'],
  ['<iframe srcdoc="<p>Framed: yes</p>"></iframe>', { label: 'Framed' }, 'yes'],
  ['<div><template shadowrootmode=open><p>Shaded: 6</p></template></div>', { label: 'Shaded' }, '6'],
  [
    '<p>Late: <b id=late>Loading…</b></p><script>setTimeout(() => late.textContent = 77, 5000)</script>',
    { label: 'Late' },
    '77',
  ],
];

inEachBrowser('a routine that reads', (errand) => {
  const routineOn = (site, steps) => ({ version: 1, name: 'look', url: site.url(), steps });

  test('ends with the values beside their labels', async () => {
    const site = await errand.serve(CASES.map(([markup]) => `<section>${markup}</section>`).join(''));
    const steps = CASES.flatMap(([, reading]) => [
      { type: 'read', ...reading, saveAs: 'value' },
      { type: 'answer', text: '${value}' },
    ]);
    const { answer, message, localized } = await approveToEnd(await play(errand, routineOn(site, steps)));
    expect((answer ?? message).split('\n')).toEqual(CASES.map(([, , value]) => value));
    expect(localized).toContain('\\*3\\* \\[new\\](mail)');
  });

  test('guesses none, and gives no password away', async () => {
    const site = await errand.serve(
      '<p>Stock: 4</p><p>Stock: 9</p><label>Password <input type=password value=opensesame></label>',
    );
    const steps = ['Password', 'Stock'].map((label) => ({ type: 'read', label, saveAs: 'value' }));
    const run = await play(errand, routineOn(site, steps));
    expect((await approveToEnd(run)).message).toMatch(/Step 2 .*more than one value beside .Stock/);
    expect(JSON.stringify(run.events)).not.toContain('opensesame');
  });

  test('does not take the next entry for an empty value', async () => {
    const site = await errand.serve('<p><b>Fax:</b> </p><p><b>Town:</b> Oslo</p>');
    const run = await play(errand, routineOn(site, [{ type: 'read', label: 'Fax', saveAs: 'value' }]));
    expect((await approveToEnd(run)).message).toMatch(/no value beside .Fax/);
  });

  test('collects a table over its pages', async () => {
    const site = await errand.serve({
      '/': ({ query: { page = 1 } }) =>
        `<table><tr><th>Id<th>Name<tr><td>${page}1<td>A<tr><td>${page}2<td>B</table>${page < 2 ? '<a href=?page=2>Next</a>' : ''}`,
    });
    const step = { type: 'collect', name: 'all.csv', target: { role: 'table' }, next: { role: 'link', name: 'Next' } };
    const run = await play(errand, routineOn(site, [step]));
    expect(await approveToEnd(run)).toMatchObject({ reason: 'finished' });
    const [{ id }] = run.eventsOf('call_result').flatMap(({ files = [] }) => files);
    expect(atob((await errand.command('getBlob', { id })).base64)).toBe('Id,Name\r\n11,A\r\n12,B\r\n21,A\r\n22,B\r\n');
  });
});
