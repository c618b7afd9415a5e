import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

const BIN = 'M6 19c0 1.1.9 2 2 2h8c1.1 0 2-.9 2-2V7H6v12zM19 4h-3.5l-1-1h-5l-1 1H5v2h14V4z';

inEachBrowser('what cards say and what is stored', (errand) => {
  test('a card names the ticked rows, the icon and what changes', async () => {
    const site =
      await errand.serve(`<table><tr><td><input type=checkbox checked><td>Ann<tr><td><input type=checkbox><td>Bo</table>
      <button><svg width=20 height=20 viewBox="0 0 24 24"><path d="${BIN}"/></svg></button>
      <form method=post><label>Town <input name=town value=Oslo></label>
      <label><input type=checkbox name=news checked> Newsletter</label><button>Save</button></form>`);
    const run = await errand.start(site.url());
    await run.call('click', { ref: /\[([\w.-]+)\] button/.exec(run.view)[1] });
    expect((await run.card()).intent.moves).toMatchObject([{ icon: 'trash', ticked: { names: ['Ann'], count: 1 } }]);
    await run.deny();
    const fields = [
      { ref: run.ref('textbox', 'Town'), value: 'Rome' },
      { ref: run.ref('checkbox', 'Newsletter'), value: 'false' },
    ];
    await run.call('fill', { fields });
    await run.call('click', { ref: run.ref('button', 'Save') });
    expect((await run.card()).intent.moves[0].changes).toEqual([
      { label: 'Town', from: 'Oslo', to: 'Rome' },
      { label: 'Newsletter', from: true, to: false },
    ]);
  });

  test('a delete link and its confirmation page ask once', async () => {
    const site = await errand.serve({
      '/': '<a href=/notes/4/delete>Delete</a>',
      '/notes/4/delete': '<form method=post><p>Delete note 4?</p><button>Yes</button></form>',
    });
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('link', 'Delete') });
    await run.approve();
    await run.call('click', { ref: run.ref('button', 'Yes') });
    expect([site.writes.length, run.cards.length]).toEqual([1, 1]);
  });

  test('passwords are typed, and kept from the model and the store', async () => {
    const site = await errand.serve(`<input type=password aria-label=Old><input type=password aria-label=New>
      <div contenteditable role=textbox aria-label=Password>Shown-77-here</div>`);
    const run = await errand.start(site.url());
    await run.send('The password is Given-42. Replace it by Other-43');
    await run.call('read_page', {});
    const fields = [
      { ref: run.ref('textbox', 'Old'), value: '{{password}}' },
      { ref: run.ref('textbox', 'New'), value: 'Other-43' },
    ];
    await run.call('fill', { fields });
    expect(await run.page.$$eval('input', (inputs) => inputs.map(({ value }) => value))).toEqual([
      'Given-42',
      'Other-43',
    ]);
    expect(JSON.stringify(errand.model.requests)).not.toMatch(/Given-42|Shown-77/);
    const stored = await errand.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('errand'));
      const all = (name) => done(database.transaction(name).objectStore(name).getAll());
      return JSON.stringify([await all('events'), await all('conversations')]).toLowerCase();
    });
    expect(stored).toContain('{{password-2}}');
    expect(stored).not.toMatch(/given.42|other.43|shown.77/);
  });
});
