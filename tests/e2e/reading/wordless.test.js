import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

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
});
