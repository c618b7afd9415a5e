import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

const LAYOUTS = {
  table: ['table', '<tr><td>NAME</td><td>TOTAL</td><td><button>Delete</button></td></tr>'],
  cards: ['div', '<div><h3>NAME</h3><p>TOTAL</p><div><button>Edit</button><button>Delete</button></div></div>'],
};

/** `draw` replaces every node, and `recycle` writes new text into the nodes that are there. */
const listPage = ([tag, row]) => `<${tag} id="list"></${tag}><script>
  const draw = (names, total = '1') => {
    list.innerHTML = names.map((name) => '${row}'.replace('NAME', name).replace('TOTAL', total)).join('');
  };
  const recycle = (names) => list.querySelectorAll('td:first-child, h3').forEach((cell, index) => cell.textContent = names[index]);
  draw(['Alice', 'Bob', 'Carol']);
</script>`;

inEachBrowser('refs', (errand) => {
  const open = async (html) => errand.start((await errand.serve(html)).url('/'));
  const resolve = (run, ref) => run.call('read_page', { ref });

  test.each(Object.keys(LAYOUTS))('follow their row of %s through a re-render, and no further', async (layout) => {
    const run = await open(listPage(LAYOUTS[layout]));
    const [alice, bob, carol] = ['Alice', 'Bob', 'Carol'].map((after) => run.ref('button', 'Delete', { after }));

    await run.page.evaluate(`draw(['Carol', 'Bob'], '2')`);
    expect(await resolve(run, bob)).toContain(`[${bob}] button "Delete"`);
    expect(await resolve(run, alice)).toMatch(/no longer on the page.*"Delete" in "Carol/s);
    expect(await run.call('find', { text: 'delete bob' })).toMatch(
      new RegExp(`>\n\\[${bob}\\] button "Delete" in "Bob`),
    );

    await run.page.evaluate(`recycle(['Dana', 'Emil'])`);
    expect(await resolve(run, carol)).toMatch(/is stale.*button "Delete" in "Dana/s);
    expect(await resolve(run, bob)).toMatch(/is stale.*button "Delete" in "Emil/s);
  });

  test('stay with a record that only a field names, as it is edited and as the rows are sorted', async () => {
    const row = (name) => `<div class=tag><input value="${name}"><button>Delete</button></div>`;
    const run = await open(`<div>${['apple', 'misc', 'paid'].map(row).join('')}</div>`);
    const [apple, misc, paid] = ['apple', 'misc', 'paid'].map((name) =>
      run.ref('button', 'Delete', { after: `value="${name}"` }),
    );
    const show = (...names) =>
      run.page.evaluate((all) => {
        for (const [at, field] of document.querySelectorAll('input').entries()) field.value = all[at];
      }, names);

    const field = run.view.match(/\[(\d+)\][^[]*value="misc"/)[1];
    await run.call('fill', { fields: [{ ref: field, value: 'zed' }] });
    expect(await resolve(run, misc)).toContain(`[${misc}] button "Delete"`);
    await show('kiwi', 'paid', 'zed');
    expect(await resolve(run, apple)).toMatch(/is stale.*button "Delete" in "kiwi/s);
    expect(await resolve(run, paid)).toMatch(/is stale.*button "Delete" in "zed/s);
    await run.call('click', {
      ref: (await run.call('find', { text: 'delete' })).match(/\[(\d+)\] button "Delete" in "paid/)[1],
    });
    expect((await run.card()).intent.moves[0].target.surroundings).toBe('paid Delete');
  });

  test('name no row by a field that cannot be seen', async () => {
    const row = (name) => `<div class=tag><input hidden value="${name}"><button>Delete</button></div>`;
    const run = await open(`<div>${['unseen', 'unheard'].map(row).join('')}</div>`);
    const found = await run.call('find', { text: 'delete' });
    expect(found).toContain('button "Delete"');
    expect(found).not.toMatch(/unseen|unheard/);
  });

  test('outlast a form that loads its page again, unless they would mean something else', async () => {
    const names = ['Alice', 'Bob', 'Carol'];
    const site = await errand.serve({
      '/': ({ query: { drop } }) => {
        if (drop) names.splice(names.indexOf(drop), 1);
        const rows = names.map((name) => `<li>${name} <button name="drop" value="${name}">Drop</button>`);
        return `<p>${'An introduction. '.repeat(20)}</p><p><button>Archive</button></p><form><ul>${rows.join('')}</ul></form>`;
      },
    });
    const run = await errand.start(site.url('/'), { approveAll: true });
    const [alice, carol] = ['Alice', 'Carol'].map((after) => run.ref('button', 'Drop', { after }));
    const archive = run.ref('button', 'Archive');

    const result = await run.call('click', { ref: alice });
    expect(result).toMatch(/loaded again.*\?drop=Alice.*Gone:.*Alice/s);
    expect(result).not.toMatch(/introduction|Carol/);
    expect(await run.call('click', { ref: alice })).toContain(`There is no [${alice}]`);
    // Under another query, the page may be about another record.
    expect(await run.call('click', { ref: archive })).toContain(`There is no [${archive}]`);
    await run.call('click', { ref: carol });
    expect(names).toEqual(['Bob']);
  });

  test('never guess between rows that are alike', async () => {
    const run = await open(listPage(LAYOUTS.table));
    await run.page.evaluate(`draw(['Twin', 'Twin'])`);
    await run.call('read_page', {});
    const first = run.ref('button', 'Delete');
    await run.page.evaluate(`draw(['Twin'])`);
    expect(await resolve(run, first)).toContain('is stale');
    expect(await resolve(run, '999')).toContain('There is no [999]');
  });

  test('do not carry over to the next question in the same dialog', async () => {
    const run = await open('<dialog open><h2>Sure?</h2><p>Delete Alice?</p><button>Yes</button></dialog>');
    await run.page.evaluate(`document.querySelector('p').textContent = 'Delete Bob?'`);
    expect(await resolve(run, run.ref('button', 'Yes'))).toMatch(/is stale.*Delete Bob/s);
  });
});

inEachBrowser('find', (errand) => {
  test('forgives case, accents and spacing, and puts the best control first', async () => {
    const site = await errand.serve(`<p>Our café menu is long.</p><a href="/old">Old Café Menu archive</a>
      <button>Café&nbsp; Menu</button><input placeholder="E-mail"><select aria-label="Land"><option>Peru<option>Österreich</select>
      <table role="grid"><tr><td>Lamp<td>Sold out</table>`);
    const run = await errand.start(site.url('/'));
    const find = async (text, role) => (await run.call('find', { text, role })).split('\n').slice(1, -1);

    expect(await find('CAFE  menu')).toEqual([
      expect.stringMatching(/^\[\w+\] button "Café Menu"$/),
      expect.stringMatching(/^\[\w+\] link "Old Café Menu archive" to "http.*\/old"$/),
      expect.stringMatching(/^\[\w+\] text "Our café menu is long."$/),
    ]);
    expect(await find('cafe', 'link')).toHaveLength(1);
    expect(await find('archive', 'button')).toEqual([
      expect.stringContaining('any role'),
      expect.stringContaining('link'),
    ]);
    expect(await find('sold out')).toEqual([expect.stringContaining('cell "Sold out" in "Lamp Sold out"')]);
    expect(await find('email')).toEqual([expect.stringContaining('textbox "E-mail"')]);
    expect(await find('osterreich')).toEqual([expect.stringContaining('combobox "Land"')]);
    expect(await run.call('find', { text: ' ' })).toContain('Give the words to look for');
  });
});
