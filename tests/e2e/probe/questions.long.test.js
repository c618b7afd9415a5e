// A step that was approved, and has not yet done what it says.
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { callRecords } from '../../../utils/journal/call-records';
import { changeMadeBy } from '../../../utils/journal/outcomes';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const LINK = '<a href="/notes/4/delete">Delete</a>';
const QUESTION = `<main><p>Are you sure you want to delete "Milk"?</p><form method=post><input type=hidden name=id value=4><input type=button value=Cancel><button>Yes, delete</button></form></main>`;
const LIST = `<main><h1>What next?</h1><table><tr><td>Eggs<td><form method=post><button>Remove</button></form></table></main>`;
const REGRET = `<main><p>It is gone. Changed your mind?</p><form method=post><button>Bring it back</button></form></main>`;
const DIALOG = `<button onclick="ask.showModal()">Delete</button><dialog id=ask>Delete this note?
  <button onclick="ask.close()">Cancel</button><button>Yes</button></dialog>`;
/** Sends what was queued once its notice has gone, from a timer that is older than any click. */
const UNDO = `<p role=status id=notice></p><script>const queue = []; let due;
  const later = (...writes) => { queue.push(writes); due ??= Date.now() + 3500; notice.textContent = queue.length + ' changed. Undo' };
  setInterval(() => {
    if (!(Date.now() > due)) return;
    for (const [method, path] of queue.shift()) fetch(path, { method });
    due = queue.length ? Date.now() + 1000 : undefined;
    if (!due) notice.textContent = '';
  }, 100)</script>`;
const queues = (name, ...writes) => `<button>${name}</button>
  <script>document.currentScript.previousElementSibling.onclick = () => later(...${JSON.stringify(writes)})</script>`;

inEachBrowser('questions', (errand) => {
  async function start(routes) {
    const site = await errand.serve(routes);
    const hands = await startHands(errand, site.url());
    return { site, ...hands, changes: () => callRecords(hands.run.events).map(changeMadeBy) };
  }

  test('a link to a page that asks first has changed nothing, and its answer has', async () => {
    const { click, run, site, changes } = await start({
      '/': LINK,
      '/notes/4/delete': QUESTION,
      'POST /notes/4/delete': 'Gone',
    });
    const asked = await click(['link', 'Delete']);
    expect([asked.includes('not done yet'), asked.includes('went through')]).toEqual([true, false]);
    await click(['button', 'Yes, delete']);
    expect([changes(), run.cards.length, site.writes.length]).toEqual([[undefined, 'made'], 1, 1]);
    expect(await run.call('navigate', { to: site.url('/notes/4/delete') })).toContain('not done yet');
  });

  test.each([
    ['PUT', 'Overwrite Milk?', 'Replaced', 2],
    ['POST', 'Overwrite Milk?', 'Notes', 1],
    ['PUT', 'Replace another?', 'Notes', 1],
  ])(
    'a save that sends a %s before it asks %s is tried again only if that is safe',
    async (method, question, title, cards) => {
      const { click, run, page } = await start({
        '/': `<title>Notes</title><button onclick="fetch('/notes/4', { method: '${method}' });
        if (confirm('${question}')) document.title = 'Replaced'">Save</button>`,
        '/notes/4': '',
      });
      await click(['button', 'Save']);
      expect([await page.title(), run.cards.length]).toEqual([title, cards]);
    },
  );

  test('a link that unpublishes and the page that asks about it raise one card', async () => {
    const { click, run, site } = await start({
      '/': '<a href=/pages/5/unpublish>Unpublish</a>',
      '/pages/5/unpublish': `<main><p>Are you sure you want to unpublish?</p>
        <form method=post><a href=/>No, take me back</a><button>Yes, I'm sure</button></form></main>`,
      'POST /pages/5/unpublish': 'Done',
    });
    await click(['link', 'Unpublish']);
    await click(['button', "Yes, I'm sure"]);
    expect([run.cards.length, site.writes.length]).toEqual([1, 1]);
  });

  test('a box that only its class and its size make a dialog asks the question too', async () => {
    const { click, run } = await start({
      '/': `<button onclick="ask.hidden = false">Remove selected</button>
        <div id=ask class=dialog_container hidden style="position: absolute; inset: 0; background: white">
        <h2>Remove 2 notes?</h2><a href=#yes>Remove</a> <a href=#no>Cancel</a></div>`,
    });
    expect(await click(['button', 'Remove selected'])).toContain('not done yet');
    await click(['link', 'Remove']);
    expect(run.cards).toHaveLength(1);
  });

  test.for([
    ['Delete 1 note?', [undefined, 'made'], 1],
    ['Notiz gelöscht. Delete its files?', ['made', 'made'], 2],
    ['Delete its files too?', ['made', 'made'], 2],
  ])(
    'a click that is sent on a socket, and answered with "%s"',
    async ([question, made, cards], { onTestFinished }) => {
      const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
      onTestFinished(() => server.close());
      await once(server, 'listening');
      server.on('connection', (socket) => socket.once('message', () => socket.send(question)));
      const { click, run, page, changes } = await start({
        '/': `<button onclick="tell(1)">Delete</button><dialog id=ask><p id=words></p><button onclick="tell(2); ask.close()">Yes</button></dialog>
        <script>const socket = new WebSocket('ws://127.0.0.1:${server.address().port}');
        const tell = (listener) => socket.send('42' + JSON.stringify(['event', { listener }]));
        socket.onmessage = ({ data }) => { words.textContent = data; ask.showModal() }</script>`,
      });
      await page.waitForFunction('socket.readyState === 1', { polling: 50 });
      await click(['button', 'Delete']);
      await click(['button', 'Yes']);
      expect([changes(), run.cards.length]).toEqual([made, cards]);
    },
  );

  test.each([LIST, REGRET])(
    'a link that deletes and goes on to ask something else has changed something (%#)',
    async (next) => {
      const { click, changes } = await start({ '/': LINK, '/notes/4/delete': next });
      expect(await click(['link', 'Delete'])).toContain('went through');
      expect(changes()).toEqual(['made']);
    },
  );

  test('a form of ticked rows that is handed back has changed nothing', async () => {
    const rows =
      '<form method=post action=/notes><input type=checkbox name=id value=4 checked><button>Delete</button></form>';
    const { click, changes } = await start({ '/': rows, 'POST /notes': QUESTION });
    expect(await click(['button', 'Delete'])).toContain('not done yet');
    expect(changes()).toEqual([undefined]);
  });

  test('a delete that is chosen from a list, and redirected to its question, asks once', async () => {
    const { click, run, site } = await start({
      '/': `<form method=post action=/notes><table><tr><td><input type=checkbox name=id value=4 checked><td>Milk</table>
        <select name=action aria-label=Action><option>Delete</select><button>Apply to selection</button></form>`,
      'POST /notes': (_, response) => void response.writeHead(302, { location: '/notes_bulk_delete.php' }).end(),
      '/notes_bulk_delete.php': QUESTION,
    });
    expect(await click(['button', 'Apply to selection'])).toContain('not done yet');
    await click(['button', 'Yes, delete']);
    expect([run.cards.length, site.writes.length]).toEqual([1, 2]);
  });

  test('a command that was chosen by its label, and comes back as its code, asks once', async () => {
    const { click, run } = await start({
      '/': `<form method=post action=/notes><input type=checkbox name=id value=4 checked aria-label=Milk>
        <select name=action aria-label=Action><option value=delete_selected>Delete selected notes</select><button>Go</button></form>`,
      'POST /notes': `<title>Are you sure?</title><div><form method=post><input type=hidden name=id value=4>
        <input type=hidden name=action value=delete_selected><button>Yes</button></form></div>`,
    });
    expect(await click(['button', 'Go'])).toContain('not done yet');
    await click(['button', 'Yes']);
    expect(run.cards).toHaveLength(1);
  });

  const TICKED = '<table><tr><td><input type=checkbox name=id value=4 checked><td>Milk</table><button>Apply</button>';
  const TYPED = '<input name=to aria-label=To value=Ann><button>Send</button>';
  const hidden = (name, value) => `<input type=hidden name=${name} value=${value}>`;

  test.each([
    ['Apply', TICKED, 'Are you sure you want to feature 1 notes?', hidden('id', 4), 'Confirm', true, 1],
    ['Apply', TICKED, 'Archive these?', hidden('id', 4) + hidden('id', 5), 'Confirm', false, 2],
    ['Send', TYPED, 'Please review your message.', hidden('to', 'Ann') + hidden('step', 2), 'Send now', true, 1],
    ['Send', TYPED, 'Ann has had it already. Send anyway?', hidden('to', 'Ann'), 'Send now', true, 2],
    ['Send', TYPED, 'Ann must confirm her address.', hidden('to', 'Ann'), 'Send again', false, 2],
    ['Send', TYPED, 'Nothing has come?', hidden('to', 'Ann'), 'Send a new link', false, 2],
    ['Send', `<input name=n value=2>${TYPED}`, 'Send it?', hidden('n', 2) + hidden('to', 'Team'), 'Yes', false, 2],
    ['Apply', TICKED, 'Mail 1,240 people?', hidden('id', 4), 'Confirm', true, 2],
    ['Send', TYPED, 'Tell the team?', hidden('to', 'Ann') + hidden('message', 55), 'Send now', false, 2],
  ])('after %s, a page of the same values (%#)', async (verb, form, words, fields, answer, isUndone, cards) => {
    const { click, run, site } = await start({
      '/': `<form method=post action=/notes>${form}</form>`,
      'POST /notes': `<div><p>${words}</p><form method=post>${fields}<button>${answer}</button></form></div>`,
    });
    expect((await click(['button', verb])).includes('not done yet')).toBe(isUndone);
    await click(['button', answer]);
    expect([run.cards.length, site.writes.length]).toEqual([cards, 2]);
  });

  test.each([
    ['', 1],
    ['<input type=hidden name=id value=5>', 2],
  ])('rows that a script sends to be deleted ask again only if more come back (%#)', async (more, cards) => {
    const { click, run, site } = await start({
      '/': `<a href=# onclick="document.forms[0].submit()">Delete</a><form method=post action=/notes><table>
        <tr><td><input type=checkbox name=id value=4 checked><td>Milk<tr><td><input type=checkbox name=id value=5><td>Eggs</table></form>`,
      'POST /notes': QUESTION.replace('<form method=post>', `$&${more}`),
    });
    await click(['link', 'Delete']);
    await click(['button', 'Yes, delete']);
    expect([run.cards.length, site.writes.length]).toEqual([cards, 2]);
  });

  test('a delete that comes back to a page with another one has changed something', async () => {
    const comment =
      '<form method=post action=/notes><input type=hidden name=comment value=4><button>Delete</button></form>';
    const { click, changes } = await start({ '/': comment, 'POST /notes': QUESTION });
    await click(['button', 'Delete']);
    expect(changes()).toEqual(['made']);
  });

  /** Follows a Delete link that redirects to `path`, and says yes to the question there. */
  async function deleteBy(path) {
    const onward = (_, response) => void response.writeHead(302, { location: path }).end();
    const started = await start({ '/': LINK, '/notes/4/delete': onward, [path]: QUESTION, [`POST ${path}`]: 'Gone' });
    await started.click(['link', 'Delete']);
    await started.click(['button', 'Yes, delete']);
    return started;
  }

  test('a question behind a redirect shares the card of its link', async () => {
    const { run, site } = await deleteBy('/delete');
    expect([run.cards.length, site.writes.length]).toEqual([1, 1]);
  });

  test('a page that a finished delete leads to asks for its own', async () => {
    const { run, changes } = await deleteBy('/project');
    expect([run.cards.length, changes()]).toEqual([2, ['made', 'made']]);
  });

  test('an answer that is refused has failed, though the question is shown again', async () => {
    const refused = `<p class="alert alert-danger">The note cannot be deleted.</p>${QUESTION}`;
    const { click, failures } = await start({ '/': QUESTION, 'POST /': refused });
    expect(await click(['button', 'Yes, delete'])).toContain('cannot be deleted');
    expect(failures()).toHaveLength(1);
  });

  test('a delete whose dialog is cancelled has changed nothing', async () => {
    const { click, changes } = await start({ '/': DIALOG });
    expect(await click(['button', 'Delete'])).toContain('not done yet');
    await click(['button', 'Cancel']);
    expect(changes()).toEqual([undefined, undefined]);
  });

  test('a step with no card says that it waits behind "Undo", and the next one does not', async () => {
    const { click } = await start({ '/': `${queues('Tidy', ['PUT', '/notes/4'])}<button>Look</button>${UNDO}` });
    expect(await click(['button', 'Tidy'])).toContain('Nothing has been sent yet');
    expect(await click(['button', 'Look'])).not.toContain('Nothing has been sent yet');
  });

  test('an approved delete does not answer for an earlier step that had no card', async () => {
    const page = queues('Tidy', ['DELETE', '/notes/1']) + queues('Delete note', ['DELETE', '/notes/2']) + UNDO;
    const { click, run, site } = await start({ '/': page });
    await click(['button', 'Tidy']);
    await click(['button', 'Delete note']);
    while (site.writes.length < 2) await run.call('wait', { seconds: 1 });
    expect(run.cards[1].intent.request.url).toMatch(/notes\/1$/);
  });

  test('a notice that came with the page is no sign of a later write', async () => {
    const { click } = await start({
      '/': '<a href=/list>List</a>',
      '/list': '<p role=alert>Moved. <a href=/u>Undo</a></p><button>Look</button>',
    });
    await click(['link', 'List']);
    expect(await click(['button', 'Look'])).not.toContain('Nothing has been sent yet');
  });

  test('deletes behind "Undo" raise one card each, however many requests they take', async () => {
    const both = queues('Delete both', ['DELETE', '/notes/1'], ['DELETE', '/notes/2']);
    const { click, run, site } = await start({ '/': both + queues('Delete note', ['DELETE', '/notes/3']) + UNDO });
    await click(['button', 'Delete both']);
    await click(['button', 'Delete note']);
    await waitFor(() => site.writes.length === 3);
    expect(run.cards.length).toBe(2);
  });
});
