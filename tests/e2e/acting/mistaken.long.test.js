// Pages on which a value could end up in another place, or as another value, with nothing said.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from './hands.js';

const valuesOn = ({ page }) => page.$$eval('input', (fields) => fields.map(({ value }) => value));
const lastStatusOf = (run) => run.eventsOf('call_result').at(-1).status;

inEachBrowser('a value', (errand) => {
  const start = async (pages) => {
    const site = await errand.serve(pages);
    return { site, ...(await startHands(errand, site.url())) };
  };

  test.each([
    [
      'spills into the next field',
      '<input aria-label=Entry maxlength=5 oninput="if (value.length == 5) town.focus()"><input id=town aria-label=Town>',
      '12345-6789',
      ['12345', ''],
    ],
    [
      "loses a password's signs",
      `<input aria-label=Entry type=password oninput="value = value.replace('!', '')">`,
      'Tr0ub!dor',
      ['Tr0ubdor'],
    ],
  ])('fails where it %s', async (_, html, value, values) => {
    const { fill, run } = await start(html);
    await fill(['textbox', 'Entry'], value);
    expect([lastStatusOf(run), await valuesOn(run)]).toEqual(['failed', values]);
  });

  test.each(['Inactive', 'Closed'])('fails where a drawn list ends on %s instead', async (shown) => {
    const options = ['Active', 'Inactive', 'Closed'].map((name) => `<div role=option>${name}</div>`).join('');
    const { fill, run } =
      await start(`<div id=state role=combobox aria-label=State onclick="list.hidden = false">New</div>
      <div id=list role=listbox hidden onclick="state.textContent = '${shown}'; hidden = true">${options}</div>`);
    expect(await fill(['combobox', 'State'], 'Active')).toContain('did not take');
    expect(lastStatusOf(run)).toBe('failed');
  });

  test('is not typed into a field that keeps the keyboard', async () => {
    const { fill, click, run } = await start(
      '<input aria-label=Email value=ann@a onblur="this.focus()"><input aria-label=Town>',
    );
    await click(['textbox', 'Email']);
    await fill(['textbox', 'Town'], 'Oslo');
    expect((await valuesOn(run))[0]).toBe('ann@a');
  });

  test('is not sent once leaving its field has made another number of it', async () => {
    const { click, run, site } = await start(
      `<form method=post><input aria-label=Amount name=sum onblur="value = value.replace('.', '')"><button>Pay</button></form>`,
    );
    await run.call('type', { ref: run.ref('textbox'), text: '12.50' });
    await click(['button', 'Pay']);
    expect([lastStatusOf(run), site.writes]).toEqual(['failed', []]);
  });

  test('is submitted by the one button that leads on', async () => {
    const { fill, site } = await start({
      '/': '<form method=post><input aria-label=Town><button name=do value=drop>Delete</button><button name=do value=keep>Update</button></form>',
      'POST /': 'Saved',
    });
    await fill(['textbox', 'Town'], 'Oslo', { submit: true });
    expect(site.writes.map(({ body }) => body)).toEqual(['do=keep']);
  });

  test('picks the radio that was named, and no option that has a namesake', async () => {
    const radio = (name, id) => `<label><input type=radio name=news id=${id}>${name}</label>`;
    const group = (state) => `<optgroup label=${state}><option value=${state}>Portland</optgroup>`;
    const { fill, run } = await start(
      `${radio('Yes, please', 'yes')}${radio('No, thanks', 'no')}<select aria-label=Town><option>${group('Maine')}${group('Oregon')}</select>`,
    );
    await fill(['radio', 'No, thanks'], 'No');
    expect(await run.page.$eval('input:checked', ({ id }) => id)).toBe('no');
    expect(await fill(['combobox', 'Town'], 'Portland')).toContain('"Portland (Maine)", "Portland (Oregon)"');
  });

  test.each([
    ['1001', '1003', 'button'],
    ['INV-2031-001', 'INV-2031-003', 'button'],
    ['1001', '1003', 'a role=button href=#confirm'],
  ])("a row's ref is stale once %s has become %s, for <%s>", async (from, to, tag) => {
    const { click, run } = await start(`<table><tr><td>Ann<td id=order>${from}<td><${tag}>Open</${tag.split(' ')[0]}>
      <tr><td>Bo<td>1002<td></table><button onclick="order.textContent = '${to}'">Next</button>`);
    const ref = run.ref('button', 'Open');
    await click(['button', 'Next']);
    expect(await run.call('click', { ref })).toContain('stale');
  });

  test('a reload keeps the fragment, and a password in the address is masked', async () => {
    const { run, site } = await start('<p>Mail</p>');
    await run.page.goto(site.url('/?password=hunter22x#inbox/42'));
    await run.call('navigate', { to: 'reload' });
    expect(await run.call('tabs', { action: 'list' })).toContain('password=••••#inbox/42');
    expect(JSON.stringify(run.events)).not.toContain('hunter22x');
  });
});
