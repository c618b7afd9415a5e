import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from './helpers.js';

const icon = (path, paint = '') =>
  `<button><svg width=16 height=16 viewBox="0 0 24 24"><path d="${path}" ${paint} /></svg></button>`;
const HELP =
  'We print it on the parcel, so write it as the post office knows it, with no nickname and no title at all.';

const PAGE = `<style>
    .star { display: inline-block; width: 14px; height: 14px; background: url(/img/favourite.png) }
    .star:hover { cursor: pointer }
    i { display: inline-block; width: 10px; height: 10px; border-radius: 50% }
  </style>
  <p>Plan <span class=star></span> <i style="background: #2a2"></i> Server</p>
  <p>${icon('M18 6 6 18M6 6l12 12', 'stroke=black')}${icon('M15.41 7.41L14 6l-6 6 6 6 1.41-1.41L10.83 12z')}${icon('M19 13h-6v6h-2v-6H5v-2h6V5h2v6h6v2z')}${icon('M2 2h20v20H2z')}
    <button style="width: 20px; height: 20px; background: #00c"></button></p>
  <div style="cursor: pointer"><span>Keep</span><span style="margin-left: 30px">Put off</span></div>
  <table><tr><th>Day<th>Early<th>Late<th>Room
    <tr><td rowspan=2>Mon<td colspan=2>Ann<td rowspan=2>4<tr><td>Bo<td>Cy</table>
  <div style="display: grid; grid-template-columns: 1fr 1fr; grid-auto-rows: 45px"><b>Tea</b><b>3</b><b>Jam</b><b>5</b></div>
  <div role=grid><div role=row><span role=gridcell>Nuts</span><span role=gridcell style="padding: 9px"></span></div></div>
  <label>Name <input><small>${HELP}</small></label>
  <div><input id=fld><label>Town</label></div>
  <svg width=200 height=100><path d="M0 0h40v40H0z" fill=red style="cursor: pointer"/></svg>`;

const card = (title) => `<section><p><button><b class=icon-trash></b></button></p><h4>${title}</h4></section>`;
const placed = (top, ...cells) =>
  `<div style="position: absolute; top: ${top}px; width: 200px; height: 20px">${cells
    .map((cell, index) => `<span style="position: absolute; left: ${index * 80}px">${cell}</span>`)
    .join('')}</div>`;

const SIGNS = `<style>
    .host::before, .perk::before { content: ''; display: inline-block; width: 8px; height: 8px; border-radius: 4px; background: green }
    .down::before { background: orange }
    .glyph-icon { font-family: 'Site Icons' }
    .shift { position: relative; width: 90px; height: 40px; cursor: pointer }
    .edge { display: none; position: absolute; inset: 0 0 0 auto; width: 6px; cursor: e-resize }
    .shift:hover .edge { display: block }
  </style>
  <div class=shift>Night<div class=edge></div></div>
  <p class=host>mail</p><p class="host down">backup</p><p class=perk>Fast</p><p class=perk>Cheap</p>
  <div>${card('Drafts')}${card('Sent')}</div>
  <p><button><span><span><b class=zoom-fit></b></span></span></button><input type=image src=/img/export.png name=c7>
  <p><button>Price<i class=glyph-icon>expand_less</i></button><button><i class=glyph-icon>thumb_up</i>4</button>
  <table><tr><th>Desk<th>Early<th>Late<tr><td>North<td bgcolor=blue>&nbsp;<td><tr><td bgcolor=yellow>South<td bgcolor=yellow><td bgcolor=red></table>
  <table><tr><td>Width<td>Depth<tr><td><input name=a1><td><input name=a2></table>
  <div style="position: relative; height: 40px">${placed(20, 'Pear', 7)}${placed(0, 'Fruit', 'Stock')}</div>
  <div role=menu><div role=menuitem><span>★</span> <a href=#starred>Starred</a></div></div>
  <svg width=90 height=90><path d="M10 10V70H70" fill=none stroke=black stroke-width=4 style="cursor: pointer"/></svg>
  <table><tr><td><a href=/help>Help</a><td><table><tr><td>Bolts<td>12<tr><td>Rivets<td>30</table></table>`;

inEachBrowser('things without words', (errand) => {
  test('get a ref, a name, a colour or a place', async () => {
    const site = await errand.serve(PAGE);
    const run = await errand.start(await errand.open(site.url()));
    const view = (await run.call('read_page', { scope: 'page' })).replace(/\[\d+\] /g, '');
    for (const line of [
      'Plan button "favourite star" (image: green dot) Server',
      'button "cross icon" button "chevron left icon" button "plus icon" button "icon" button "" colour=blue',
      'button "Keep" button "Put off"',
      'Mon | Ann | | 4\nMon | Bo | Cy | 4',
      'Tea | 3\nJam | 5',
      'gridcell "Nuts" | gridcell ""',
      `textbox "Name" ${HELP}`,
      'textbox "Town"',
      '(image: a drawing) button "" colour=red at=20,20',
    ])
      expect.soft(view).toContain(line);
  });

  test('are found in a tooltip, under the pointer and inside a canvas', async () => {
    const card = (name) => `<div class=card><h3>${name}</h3><p class=tools><a href=#a title=Rename>✏️</a></p></div>`;
    const site = await errand.serve(`<style>.tools { display: none } .card:hover .tools { display: block }</style>
      <div>${card('Work')}${card('Home')}</div><button title="Add a calendar">➕</button>
      <label><span hidden>Payee</span><input role=combobox placeholder=Payee><button>m</button></label>
      <canvas><table role=grid><tr role=row><th>name<th>age<tr role=row><td>Ada<td>36</table></canvas>`);
    const run = await errand.start(site.url());
    const view = withoutRefs(run.view);
    expect(await run.call('find', { text: 'Rename' })).toContain('No match. Rows here show more controls on hover');
    for (const line of [
      'Home\n(more on hover)',
      'button "➕ Add a calendar"',
      'combobox "Payee"',
      'name | age\nAda | 36',
    ])
      expect.soft(view).toContain(line);
  });

  test('are told by what a style sheet, a font or a layout makes of them', async () => {
    const run = await errand.start((await errand.serve(SIGNS)).url());
    const view = withoutRefs(await run.call('read_page', { scope: 'page' }));
    for (const line of [
      'button "Night" (more on hover)',
      '(image: green dot) mail\n(image: orange dot) backup\nFast\nCheap',
      'button "trash" in "Drafts"\n#### Drafts\nbutton "trash" in "Sent"',
      'button "zoom fit" button "export"',
      'button "Price" button "thumb_up 4"',
      'North | (image: blue) |\nSouth | | (image: red)',
      'textbox "Width" | textbox "Depth"',
      'Fruit | Stock\nPear | 7',
      '\n★ link "Starred"\n',
      'button "line" at=10,70',
    ])
      expect.soft(view).toContain(line);
    expect.soft(await run.call('find', { text: 'rivets' })).not.toContain('link "Help"');
    expect.soft(await run.call('click', { ref: run.ref('button', 'Night'), how: 'hover' })).toContain('"resize e"');
  });

  test('are told by the dialog that they open, or by the label of their box', async () => {
    const site = await errand.serve(`<div data-bs-toggle=modal title=Remove style="width: 20px; height: 20px"></div>
      <div id=owner><label for=owner>Owner</label>${'<div>'.repeat(8)}<input>${'</div>'.repeat(8)}</div>`);
    const view = withoutRefs(await (await errand.start(site.url())).call('read_page', { scope: 'page' }));
    expect(view).toMatch(/"Remove".*textbox "Owner"/s);
  });
});
