// One step asks once, wherever the page puts its own question, and an approval covers no other step.
import { expect, test } from 'vitest';
import { callRecords } from '../../../utils/journal/call-records';
import { changeMadeBy } from '../../../utils/journal/outcomes';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const erase = (path) => `onclick="fetch('${path}', { method: 'DELETE' })"`;
const answers = `<button ${erase('/runs/1')}>Yes, delete</button> <button>Cancel</button>`;
const askingDialog = (text) => `<dialog id=ask><p>${text}</p>${answers}</dialog>`;
const EDITOR =
  '<dialog open>Need help? <input aria-label=Name value=Nightly><button onclick="ask.showModal()">Delete</button></dialog>';
const MENU = `<div role=dialog><div role=menu><button role=menuitem>Rename</button>
  <button role=menuitem onclick="ask.showModal()">Delete</button></div></div>`;
const VIEWS = `<section id=list>Nightly <button onclick="list.hidden = true; ask.hidden = false; history.pushState(1, '')">Delete</button></section>
  <section id=ask hidden><p>Delete Nightly? This cannot be reversed.</p><div>${answers}</div></section>
  <footer><button ${erase('/runs')}>Delete history</button></footer>`;

const sending = (method, label) => `<button onclick="fetch('/runs/1', { method: '${method}' })">${label}</button>`;
const asking = (verb, question, answer, tag = 'div role=alertdialog') =>
  `<button onclick="ask.hidden = false">${verb}</button><${tag} id=ask hidden style="position: absolute; top: 45%; left: 40%; padding: 5%">
  <p>${question}</p><button>Cancel</button>${answer}</div>`;

inEachBrowser('confirmations', (errand) => {
  async function open(html) {
    const site = await errand.serve({ '/': html, 'DELETE /runs/1': '', 'DELETE /runs': '', 'POST /runs/1': '' });
    return { site, ...(await startHands(errand, site.url(), { approveAll: false })) };
  }

  test.each([
    ['over an editor', EDITOR + askingDialog('Delete Nightly?'), 'button', 1],
    ['after a menu that calls itself a dialog', MENU + askingDialog('Delete Nightly?'), 'menuitem', 1],
    ['beside earlier good news', `<p class=success>Saved</p>${EDITOR}${askingDialog('Delete Nightly?')}`, 'button', 1],
    ["in the view's place", VIEWS, 'button', 1],
    ['with two ways on', EDITOR + askingDialog('Delete Nightly? <button>Delete series</button>'), 'button', 2],
    ['about something further', EDITOR + askingDialog('Delete its files too?'), 'button', 2],
  ])('a question %s', async (_, html, role, cards) => {
    const { site, click, run } = await open(html);
    await click([role, 'Delete']);
    expect(await run.approve()).toContain('not done yet');
    await click(['button', 'Yes, delete']);
    expect([run.cards.length, site.writes.length]).toEqual([cards, 2 - cards]);
  });

  test.each([
    ['Delete', 'Sure to delete?', 'POST', 'Yes', 1, 'div role=tooltip'],
    ['Remove', 'They will miss the next run. Continue?', 'DELETE', 'OK', 1],
    ['Revoke key', 'Are you sure? This cannot be undone.', 'POST', 'Continue', 1],
    ['Publish', 'Publish this run?', 'POST', 'Publish now', 1],
    ['Send', 'Send the report?', 'POST', 'Yes', 1],
    ['Save', 'Save your changes?', 'POST', 'OK', 1],
    ['Save', 'Are you sure you want to save?', 'POST', 'OK', 1],
    ['Save', 'Are you sure you want to save? It cannot be undone.', 'POST', 'OK', 2],
    ['Save', 'Somebody else has changed it. Save anyway?', 'POST', 'OK', 2],
    ['Save', 'Start the run now?', 'POST', 'OK', 2],
    ['Send', 'Send the report? <label><input type=checkbox checked>Copy the board</label>', 'POST', 'Yes', 2],
    ['Send', 'Send to all subscribers?', 'POST', 'Send', 2],
    ['Save', 'Save this for 52 events?', 'POST', 'Yes', 2],
    ['Send', 'Send to 250 people?', 'POST', 'Yes', 2],
    ['Publish', 'Publish, and email all subscribers?', 'POST', 'Yes, publish', 2],
    ['Delete', 'Delete all 240 runs?', 'DELETE', 'Yes', 2],
    ['Delete', 'Delete this run and all its logs?', 'DELETE', 'Yes', 1],
    ['Pay', 'Pay the invoice?', 'POST', 'Yes', 2],
    ['Delete', 'Delete its files too?', 'POST', 'Yes', 2, 'div role=tooltip'],
  ])('%s, then "%s" and a %s by %s, asks %i times', async (verb, question, method, answer, cards, tag) => {
    const { site, click, run } = await open(asking(verb, question, sending(method, answer), tag));
    await click(['button', verb]);
    await run.approve();
    await click(['button', answer]);
    expect([run.cards.length, site.writes.length]).toEqual([cards, 2 - cards]);
  });

  test('a question that is fetched from an address that deletes is no write', async () => {
    const site = await errand.serve({
      '/': `<main><a href="/cmd?cmd=delete_form&id=1" onclick="ask(href); return false">Delete</a></main><script>const ask = async (url) => {
        document.querySelector('main').innerHTML = await (await fetch(url)).text() }</script>`,
      '/cmd': `<p>Delete Nightly?</p>${answers}`,
      'DELETE /runs/1': '',
    });
    const { click, run } = await startHands(errand, site.url());
    expect(await click(['link', 'Delete'])).toContain('not done yet');
    await click(['button', 'Yes, delete']);
    expect([run.cards.length, site.writes.length]).toEqual([1, 1]);
  });

  test("a card names the page's main heading where its title does not", async () => {
    const { click, run } = await open('<title>Dashboard</title><h1>Ops</h1><h2>Actions</h2><button>Delete</button>');
    await click(['button', 'Delete']);
    expect(run.cards[0].intent.moves[0].page).toBe('Ops · Dashboard');
  });

  test('a question in place covers no button that was there before', async () => {
    const { site, click, run } = await open(VIEWS);
    const other = run.ref('button', 'Delete history');
    await click(['button', 'Delete']);
    await run.approve();
    await click(other);
    expect([run.cards.length, site.writes]).toEqual([2, []]);
  });

  test('a page that tries a denied request again and again is not called stuck', async () => {
    const { site, click, run } = await open(`<button onclick="send()">Go</button>
      <script>const send = () => fetch('/runs/1', { method: 'POST', body: 'x=1' }).catch(() => setTimeout(send, 500))</script>`);
    await click(['button', 'Go']);
    expect(await run.deny()).toContain('was denied');
    expect([run.eventsOf('call_result').at(-1).status, site.writes]).toEqual(['denied', []]);
  });

  test('a control that has been hidden fails with no card', async () => {
    const { click, run, page } = await open(VIEWS);
    await page.$eval('#list', (list) => Object.assign(list, { hidden: true }).id);
    expect(await click(['button', 'Delete'])).toContain('is not shown');
    expect(run.cards).toEqual([]);
  });

  test('an approved click that does nothing is not counted as done', async () => {
    const { click, run } = await open('<p>Type DELETE first.</p><button>Delete</button>');
    await click(['button', 'Delete']);
    expect(await run.approve()).toContain('Do not take that as done');
    expect(callRecords(run.events).map(changeMadeBy)).toEqual(['unknown']);
  });

  test('a ticked row that has only fields is named by them', async () => {
    const row = (name, ticked) => `<tr><td><input type=checkbox ${ticked}><td><input type=text value=${name}>`;
    const { click, run } = await open(
      `<table>${row('spam', 'checked')}${row('ham', '')}</table><button>Delete</button>`,
    );
    await click(['button', 'Delete']);
    expect(run.cards[0].intent.moves[0].ticked).toEqual({ names: ['spam'], count: 1 });
  });

  test('a box whose label only draws it ticks its row', async () => {
    const row = (name, ticked) =>
      `<div class=run><div><label><input type=checkbox ${ticked}></label></div>${name}</div>`;
    const { click, run } = await open(
      `<div>${row('Nightly', 'checked')}${row('Weekly', '')}</div><button>Delete</button>`,
    );
    await click(['button', 'Delete']);
    expect(run.cards[0].intent.moves[0].ticked).toEqual({ names: ['Nightly'], count: 1 });
  });

  test("the card for a row's menu names the whole row", async () => {
    const card = (name) => `<div class=card><div class=title><span>${name}</span></div>
      <div class=tools>Inactive <span role=button onclick="menu.hidden = false" style="padding: 9px"></span></div></div>`;
    const { click, run } = await open(`${card('Nightly')}${card('Weekly')}
      <div id=menu role=menu style="position: fixed" hidden><button role=menuitem>Delete</button></div>`);
    await click(['button', '', { after: 'Weekly' }]);
    await click(['menuitem', 'Delete']);
    expect(run.cards[0].intent.moves[0].openedFrom).toBe('Weekly Inactive');
  });

  test('a record whose name begins with "delete" is read at the first try', async () => {
    const site = await errand.serve({
      '/': `<button onclick="show()">Open</button><script>
        const show = async () => document.body.append(await (await fetch('/readme/delete-empty')).text())</script>`,
      '/readme/delete-empty': ' its readme',
    });
    const { click } = await startHands(errand, site.url(), { approveAll: false });
    expect(await click(['button', 'Open'])).toContain('its readme');
  });

  test('a page that wants "Yes, I am sure" ticked has deleted nothing yet', async () => {
    const site = await errand.serve({
      '/': '<a href=/runs/1/delete>Delete</a>',
      '/runs/1/delete': `<h1>Delete Nightly</h1><p>Are you sure?<form method=post>
        <label><input type=checkbox name=confirm>Yes, I am sure</label><button>Delete run</button></form>`,
    });
    const { click, run } = await startHands(errand, site.url());
    expect(await click(['link', 'Delete'])).toContain('not done yet');
    expect(callRecords(run.events).map(changeMadeBy)).toEqual([undefined]);
  });

  test("a control in a table's head names the ticked rows", async () => {
    const { click, run } = await open(`<table><thead><tr><th><input type=checkbox><th><button>Delete</button></thead>
      <tr><td><input type=checkbox checked><td>Nightly<tr><td><input type=checkbox><td>Weekly</table>`);
    await click(['button', 'Delete']);
    expect(run.cards[0].intent.moves[0].ticked).toEqual({ names: ['Nightly'], count: 1 });
  });
});
