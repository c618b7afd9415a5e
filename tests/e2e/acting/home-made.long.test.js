// Controls that applications build for themselves, with little markup to say what they are.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from '../reading/helpers.js';
import { startHands } from './hands.js';

const DOT = "url('data:image/gif;base64,R0lGODlhAQABAAAAACw=')";

inEachBrowser('home-made controls', (errand) => {
  async function open(html) {
    const site = await errand.serve({ '/': html, '/save': 'Stored' });
    return { site, ...(await startHands(errand, site.url())) };
  }

  test.each([
    ['a tool', '<div><button onclick="out.append(\'tool\')">Fullscreen</button></div>'],
    [
      "a table's toolbar",
      '<div><p role=toolbar><button onclick="out.append(\'tool\')">Columns</button><table><tr><td>Ada</table></div>',
    ],
  ])('a field that sends on Enter is not sent by %s below it', async (_, below) => {
    const { fill, page } = await open(`<div><div><textarea aria-label=Query rows=1
      onkeydown="if (event.key === 'Enter') { out.append('sought ' + value); return false }"></textarea></div>${below}</div><p id=out>`);
    await fill(['textbox', 'Query'], 'B', { submit: true });
    expect(await page.evaluate('out.textContent')).toBe('sought B');
  });

  test('rows that get the pointer from their list, a tile with a tooltip and a drawn dropdown are named', async () => {
    const { run } = await open(`<ul style="cursor: pointer"><li><div>alpha.txt</div><li><div>bravo.txt</div></ul>
      <div title="Speed limits" style="width: 30px; height: 18px; border: 1px solid; background: ${DOT}">&nbsp;</div>
      <label for=team>Team</label><select id=team aria-hidden=true hidden></select>
      <span><span role=combobox aria-labelledby=shown tabindex=0><span id=shown>Blue</span></span></span>`);
    for (const line of ['listitem "bravo.txt"', 'button "Speed limits"', 'combobox "Team"'])
      expect.soft(withoutRefs(run.view)).toContain(line);
  });

  test("a field's clear button is not offered as an option", async () => {
    const { fill } = await open(`<span><input role=combobox aria-label=Payee oninput="cross.hidden = false">
      <button type=button id=cross hidden>×</button></span>`);
    expect(await fill(['combobox', 'Payee'], 'Buns')).toContain('Filled');
  });

  test.each([
    ["value = ''", 'emptied', 0],
    ["tags.append(value); value = ''", 'Stored', 1],
  ])('a form whose field does `%s` as it is left', async (onBlur, words, sent) => {
    const { fill, click, site } = await open(`<form method=post action=/save><span id=tags></span>
      <input role=combobox aria-label=Born name=born onblur="${onBlur}"><button>Save</button></form>`);
    await fill(['combobox', 'Born'], 'soon');
    expect(await click(['button', 'Save'])).toContain(words);
    expect(site.requests.filter(({ path }) => path === '/save')).toHaveLength(sent);
  });

  test('a field stays the same as it gains suggestions, or words beside it', async () => {
    const box = (name) => `<span class=box><input aria-label=${name} oninput="nextSibling.textContent = 'is ' + value"
      onkeydown="event.key === 'Enter' && out.append('Sought')"><b></b><button type=button>×</button></span>`;
    const { fillAll, page, failures } =
      await open(`<select aria-label=Column onchange="wanted.setAttribute('list', 'names')">
      <option>id<option>name</select><input id=wanted aria-label=Wanted><div>${box('Time')}${box('Payee')}</div><p id=out>`);
    const values = [
      [['combobox', 'Column'], 'name'],
      [['textbox', 'Wanted'], 'Ada'],
      [['textbox', 'Payee'], 'Baker'],
    ];
    await fillAll(values, { submit: true });
    expect(failures()).toEqual([]);
    expect(await page.evaluate('wanted.value + out.textContent')).toBe('AdaSought');
  });

  test('a dropdown that calls its field a new password holds no secret', async () => {
    const { run } =
      await open(`<select hidden></select><div><input aria-label=Team autocomplete=new-password value=Blue></div>
      <p><input aria-label=Hasło autocomplete=new-password value=hunter22>
      <span aria-label="Select this row"><input type=checkbox></span>`);
    expect(run.view).toContain('"Team" value="Blue"');
    expect(run.view).toContain('checkbox "Select this row"');
    expect(run.view).not.toContain('hunter22');
  });

  test('a Delete that turns into a question names its record, and asks once', async () => {
    const row = (name) => `<div class=tag><div><input value=${name}><button
      onclick="if (textContent === 'Delete') textContent = 'Confirm?'; else fetch('/save?${name}', { method: 'DELETE' })">Delete</button></div></div>`;
    const { click, run, site } = await open(`<div><p>Your tags</p>${['misc', 'paid', 'todo'].map(row).join('')}</div>`);
    await click(run.ref('button', 'Delete', { after: 'value="paid"' }));
    await click(['button', 'Confirm?']);
    expect(run.cards.map(({ intent }) => intent.moves[0].target.surroundings)).toEqual(['paid Delete']);
    expect(site.requests.filter(({ method }) => method === 'DELETE').map(({ query }) => query)).toEqual([{ paid: '' }]);
  });

  test('a red Delete button that comes with a new record is no error', async () => {
    const { fill, run } = await open(`<form onsubmit="event.preventDefault();
      fetch('/save', { method: 'POST', body: JSON.stringify({ name: who.value }) })
        .then(() => insertAdjacentHTML('beforeend', '<button type=button class=button-colorError>Delete</button>'))">
      <input id=who name=name aria-label=Name><button>Save</button></form>`);
    await fill(['textbox', 'Name'], 'Yan', { submit: true });
    expect(run.eventsOf('call_result').at(-1)).toMatchObject({ status: 'ok', text: expect.stringContaining('Delete') });
  });

  test('a shortcut that the page takes without cancelling it is not called ignored', async () => {
    const { press } = await open(
      `<textarea aria-label=Code onkeydown="event.ctrlKey && event.key === 'Enter' && out.append('Ran')"></textarea><p id=out>`,
    );
    const result = await press('Control+Enter', ['textbox', 'Code']);
    expect(result).toContain('Ran');
    expect(result).not.toContain('only a person');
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
