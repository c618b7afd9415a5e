// Fills in which a field changes another, or the page around it.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from './hands.js';

const form = (onCountry) => `<form method=post><input id=region aria-label=Region>
  <select aria-label=Country onchange="${onCountry}"><option>Peru<option>Chile</select><button>Save</button></form>`;

inEachBrowser('undone fields', (errand) => {
  test.each([
    ["region.value = ''", 'failed', 0],
    ['', 'ok', 1],
  ])('where the country does "%s", the fill is %s', async (onCountry, status, writes) => {
    const site = await errand.serve({ '/': form(onCountry), 'POST /': 'Saved' });
    const { fillAll, run } = await startHands(errand, site.url());
    const fields = [
      [['textbox', 'Region'], 'Maule'],
      [['combobox', 'Country'], 'Chile'],
    ];
    const text = await fillAll(fields, { submit: true });
    expect([run.eventsOf('call_result').at(-1).status, site.writes.length]).toEqual([status, writes]);
    expect(text.includes('"Region" back as it was')).toBe(status === 'failed');
  });

  test('a row may be unticked after "Select all"', async () => {
    const site = await errand.serve(`<input type=checkbox id=every aria-label=All onchange="one.checked = checked">
      <input type=checkbox id=one aria-label=Owls onchange="every.checked = checked">`);
    const { fillAll, failures } = await startHands(errand, site.url());
    await fillAll([
      [['checkbox', 'All'], true],
      [['checkbox', 'Owls'], false],
    ]);
    expect(failures()).toEqual([]);
  });

  test('a field that is redrawn with what it has loaded needs no submit', async () => {
    const site = await errand.serve({
      '/': `<main><input type=number aria-label="Page 1" oninput="turn(value)"></main><script>const turn = async (page) => {
        document.querySelector('main').innerHTML = await (await fetch('/rows?page=' + page)).text() }</script>`,
      '/rows': '<p>Larks</p><input type=number aria-label="Page 3">',
    });
    const { fill, failures } = await startHands(errand, site.url());
    expect(await fill(['spinbutton', 'Page 1'], '3', { submit: true })).toContain('went on by itself');
    expect(failures()).toEqual([]);
  });

  test('a list that opens as a calendar closes is not clicked shut', async () => {
    const site = await errand.serve(`<nav style="position: fixed; right: 0"><a href=/teams>Teams</a></nav>
      <div id=calendar>June</div><span role=combobox aria-label=Team aria-expanded=false id=team tabindex=0
        onclick="calendar.hidden = true; list.hidden = !list.hidden; ariaExpanded = !list.hidden; query.focus()">South</span>
      <div id=list hidden style="position: absolute"><input id=query oninput="north.hidden = !value">
        <div id=north role=option hidden onclick="team.textContent = 'North'; team.click()">North</div></div>`);
    const { fill } = await startHands(errand, site.url());
    expect(await fill(['combobox', 'Team'], 'North')).toContain('Chose "North"');
  });
});
