// A fill of several fields in which a later one puts an earlier one back.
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

  test('a button with no box of its own is clicked by its icon', async () => {
    const site = await errand.serve({
      '/': `<style>button::before { content: "\\e846"; position: absolute }</style><a style="display: block; width: 28px; height: 28px"
        onclick="document.title = 'Pressed'"><button aria-label=Underline style="width: 0; height: 0; padding: 0; border: 0"></button></a>`,
    });
    const { click, page } = await startHands(errand, site.url());
    await click(['button', 'Underline']);
    expect(await page.title()).toBe('Pressed');
  });
});
