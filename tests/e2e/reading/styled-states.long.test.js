// What a person sees from colour, weight and place, where no markup declares it.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from './helpers.js';

const drawnBox = (name, state) =>
  `<div class="field ${state}"><p><input type=button id=${name} class=form-checkbox><label for=${name}>${name}</label></div>`;

const each = (classes, draw) => classes.map((name, at) => draw(name, 'ABCD'[at])).join('');
const buttons = (...classes) =>
  `<div>${each(classes, (name, label) => `<button class="${name}">${label}</button>`)}</div>`;
const table = (head, rows) => `<table><thead><tr>${head}</thead>${rows}</table>`;
const rows = (html) => table('<th>Name<th>Size', html);
const pill = (
  side,
) => `<button style="width: 44px; height: 24px; padding: 0; border-radius: 12px; display: flex; justify-content: ${side}">
  <span style="width: 20px; height: 20px; background: white"></span></button>`;

const STYLE = `<style>.blue { color: blue } .closed { text-decoration: line-through }
  .up { background: green } .down { background: red } .progress div { height: 12px }</style>`;

const card = (name) => `<li style="height: 100px"><h3>${name}</h3><button>Open</button>`;

const CASES = [
  [
    'cards that stand side by side, apart',
    `<ul style="display: flex; list-style: none">${card('Owls')}${card('Larks')}</ul>`,
    'Owls button "Open"\nLarks button "Open"',
  ],
  [
    'a label, and not a placeholder that says "None"',
    '<div><label>Owner</label><div><input placeholder=None></div></div>',
    'textbox "Owner" placeholder="None"',
  ],
  [
    'a link with no address that looks like a button',
    '<a class=button><i></i><span>Export</span></a>',
    'button "Export"',
  ],
  [
    'a large icon that has no line height',
    `<style>.fa-lg::before { content: "\\e846" }</style>${rows('<tr><td>A<td><i class="fa-check fa-lg" style="display: inline-block; width: 20px; line-height: 1px"></i>')}`,
    'A | (image: check)',
  ],
  [
    'the state of the item that a link fills',
    '<ul><li class=active><a href=#a>Open</a><li><a href=#b>Closed</a></ul>',
    'link "Open" looks-active\nlink "Closed"',
  ],
  [
    'no state of an item that holds more',
    '<ul><li class=active>Ann <a href=#a>Edit</a><li>Bo</ul>',
    'Ann link "Edit"\n',
  ],
  [
    'the state of a drawn tick box',
    drawnBox('Taxed', 'cb-checked') + drawnBox('Sold', 'cb-unchecked'),
    'button "Taxed" looks-checked\nbutton "Sold"\n',
  ],

  [
    'a state in a joined class',
    buttons('tab', 'tab tabSelected', 'tab tabUnSelected'),
    '"B" looks-selected button "C"\n',
  ],
  [
    'the current one of steps that are all disabled',
    '<button disabled class=step_current>Paid</button>',
    'disabled looks-current',
  ],
  [
    'no state in the name of a colour or a command',
    buttons('text-current', 'deleteSelected'),
    'button "A" button "B"\n',
  ],
  ['the one in another colour', buttons('btn', 'btn blue', 'btn'), '"A" button "B" looks-highlighted button "C"\n'],
  ['nothing for a class that draws nothing', buttons('btn', 'btn', 'btn last'), 'button "C"\n'],
  ['a link that is struck out', '<a href=#a class=closed>#812</a>', 'link "#812" looks-struck-out'],
  [
    "a field's group that is marked as wrong",
    '<p class="group has-error"><input aria-label=Mask></p>',
    '"Mask" looks-invalid',
  ],
  ['the end that the knob of a switch is at', pill('start') + pill('end'), /looks-off\n.*looks-on/],
  [
    'the box inside a switch',
    '<div class=toggle style="cursor: pointer"><input type=checkbox checked hidden><b>Yes</b></div>',
    /button "Yes" checked/,
  ],
  [
    'the order of columns',
    table('<th aria-sort=ascending>A<th class="sorter-headerDesc">B<th class=desc>C', '<tr><td>1<td>2<td>3'),
    'A (sorted ascending) | B (sorted descending) | C\n',
  ],
  [
    "a row's state",
    rows('<tr class="mail unread"><td>A<td>1<tr class=not-completed><td>B<td>2'),
    'A | 1 (looks-unread)\nB | 2\n',
  ],
  [
    'rows in bold among others',
    rows('<tr><td><b>A</b><td><b>1</b><tr><td><b>B</b><td>2'),
    'A | 1 (looks-bold)\nB | 2\n',
  ],
  [
    'the colours of badges with the same words',
    rows(
      '<tr><td>A<td><span class=up>Agent</span><tr><td>B<td><span class=down>Agent</span><tr><td>C<td><span class=up>Idle</span>',
    ),
    'A | Agent (looks-green)\nB | Agent (looks-red)\nC | Idle\n',
  ],
  [
    'how far a bare bar has come',
    '<div class=progress><div class=progress-bar style="width: 85%"></div></div>',
    '(gauge: 85%)',
  ],
  [
    "the tick of a menu's entry",
    ['CheckBox', 'CheckBoxOutlineBlank']
      .map((icon, at) => `<div role=menuitem><svg data-testid=${icon}Icon width=9 height=9></svg>Kind ${at}</div>`)
      .join(''),
    /"Kind 0" looks-checked\s+menuitem "Kind 1"(?! looks)/,
  ],
  [
    'cents whose decimal point is hidden or left out',
    '<p>$<span>18<i style="opacity: 0">.</i></span><span>50</span><p>$<span>7</span><small>25</small><p><b>20</b><b>25</b>',
    '$18.50\n$7^25\n2025',
  ],
  [
    'the signs and units that a style sheet draws',
    `<style>.out::before { content: '−' } td:last-child::after { content: '%' } .list::before { content: '- ' }</style>
    <table><tr><td><b class=out>$82</b><td>4<td>5<tr><td><b>$9</b><td>6<td>7</table><p class=list>3`,
    '−$82 | 4 | 5%\n$9 | 6 | 7%\n3',
  ],
  [
    'a sign that an attribute chooses',
    '<style>[data-sign=neg]::before { content: "−" }</style><p><b data-sign=pos>5</b> and <b data-sign=neg>6</b>',
    '5 and −6',
  ],
  [
    'no card number that is struck out in pieces',
    `<p>Card ${['4111', '1111', '1111', '1111'].map((part) => `<span style="text-decoration: line-through">${part}</span>`).join(' ')}`,
    'Card ••••',
  ],
  ['which way a figure has gone', '<p><i class=caret-down></i>2.3%', '▼2.3%'],
  [
    'a price that a style strikes out',
    '<p><span style="text-decoration: line-through">€ 612</span> € 489',
    '~~€ 612~~ € 489',
  ],
  [
    'fractions and exponents',
    '<p>1<sup>1</sup>⁄<sub>2</sub> cups, 10<sup>−3</sup> and 0.0<sub>5</sub>12',
    '1 1⁄2 cups, 10^−3 and 0.0₅12',
  ],
  ['stars that are cut short', '<div style="width: 60%; overflow: hidden">★★★★★</div>', '★★★★★ (60% of them lit)'],
  [
    'a price in boxes on one line',
    '<p>Only <span style="display: inline-flex"><b>R$</b><b>189</b></span> now',
    'Only R$ 189 now',
  ],
  [
    'what a count counts',
    '<a href=#a title="Open issues">2</a> <a href=#b title="Page 3">3</a>',
    '"2 Open issues" link "3"',
  ],
];

inEachBrowser('styled states', (errand) => {
  test.each(CASES)('a view gives %s', async (_, html, lines) => {
    const run = await errand.start((await errand.serve(STYLE + html)).url());
    expect(withoutRefs(run.view)).toMatch(lines);
  });
});
