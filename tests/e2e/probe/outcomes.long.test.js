// A step's status is what the application made of its write.
import { expect, test } from 'vitest';
import { callRecords } from '../../../utils/journal/call-records';
import { changeMadeBy } from '../../../utils/journal/outcomes';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { answer } from './helpers.js';

const inOrder =
  (...routes) =>
  (...args) =>
    (routes.length > 1 ? routes.shift() : routes[0])(...args);
const button = (script, name = 'Delete note') => `<button onclick="${script}">${name}</button>`;
const CLOSED_SOCKET = `<script>const socket = new WebSocket('ws://' + location.host); socket.close();
  const REMOVE = '{"jsonrpc":"2.0","id":1,"method":"notes.remove"}'</script>`;
const DELETE = "fetch('/notes/4', {method: 'DELETE'})";
const form = (inside = '', attributes = '') =>
  `<form method="post" action="/notes/4" ${attributes}><label>Email <input name="email" value="a@b.c"></label>${inside}<button>Save note</button></form>`;
const showing = (html) =>
  `${button(`${DELETE}.then(() => shown.replaceChildren(news.content.cloneNode(true)))`)}<div id="shown"></div><template id="news">${html}</template>`;

const checking = (script) =>
  `<input id=url aria-label=Link value=x aria-describedby=why><p id=why></p>${button(script, 'Add note')}`;
const RED_NOTE = '<p style="color: #e11d48">Vul een geldige postcode in</p>';
const POLLS = (path) =>
  button(
    `fetch('/notes/4', {method: 'POST'}).then(() => fetch('${path}')).then((answer) => answer.json())`,
    'Save note',
  );

const CASES = [
  [
    'red words',
    showing('<p class="kTAUKl" style="color: #c20012">The note is in use</p>'),
    answer(200),
    'failed',
    /in use/,
  ],
  [
    'words on a red tint',
    showing('<div style="background: #f9e5e7"><p>You need to select some notes</p></div>'),
    answer(200),
    'failed',
    /need to select/,
  ],
  [
    'a plain refusal in amber',
    showing('<div class="alert alert-warning"><p>Invalid tags given.</p></div>'),
    answer(200),
    'failed',
    /Invalid tags/,
  ],
  [
    'a plain refusal in green',
    showing('<div class="alert alert-success"><p>Unknown format. Nothing was deleted.</p></div>'),
    answer(200),
    'failed',
    /Nothing was/,
  ],
  [
    'a record that is gone',
    showing('<div class="alert alert-danger">This note does not exist!</div>'),
    answer(200),
    'failed',
    /not exist/,
  ],
  [
    'a record that was gone before it was saved',
    form(),
    () => '<ul class=messagelist><li class=warning>Note “4” doesn’t exist. Perhaps it was deleted?</ul>',
    'failed',
    /exist/,
  ],
  [
    'a plain flash that denies access',
    form(),
    () => '<p id=flash_alert>You are not authorized to do this.</p>',
    'failed',
    /not authorized/,
  ],
  [
    'a form that its script refuses from outside',
    `<p id=said role=alert></p>${form('', `onsubmit="said.textContent = 'Shares must add up to 100.'; return false"`)}`,
    answer(200),
    'failed',
    /must add up/,
  ],
  [
    'a warning in amber',
    showing('<p style="color: #a6750c">Links to it cannot be opened</p>'),
    answer(200),
    'ok',
    /went through/,
  ],
  [
    'a form that is back with plain words',
    form(),
    () => `<ul><li>Note could not be saved</ul>${form()}`,
    'failed',
    /could not be saved/,
  ],
  [
    'a form that is back with a rule',
    form(),
    () => `<p>The name cannot be changed later</p>${form()}`,
    'ok',
    /went through/,
  ],
  [
    'a bad message',
    showing('<output class="msg-bad">Cannot delete the note</output>'),
    answer(200),
    'failed',
    /Cannot delete/,
  ],
  ['a piece of a page', button(DELETE), answer(200, '<div class="info">ERROR: Locked</div>'), 'failed', /Locked/],
  [
    'a form that its own script refuses',
    form('', `onsubmit="this.email.ariaInvalid = true; return false"`),
    answer(200),
    'failed',
    /not sent.*Email" is invalid/,
  ],
  ['a new red note at a field', form(), () => form(RED_NOTE), 'failed', /postcode/],
  ['a red note that was there before', form(RED_NOTE), () => form(RED_NOTE), 'ok', /went through/],
  [
    'a red note that is drawn again',
    form(RED_NOTE, `onsubmit="fetch('/notes/4', {method: 'PUT'}).then(() => this.innerHTML += ''); return false"`),
    answer(200),
    'ok',
    /went through/,
  ],
  [
    'a comment on a task that has failed',
    POLLS('/jobs/k7'),
    answer(200, { id: 9, task_id: 'k7' }),
    'ok',
    /went through/,
  ],
  [
    'a warning after the deed',
    showing('<p class="alert">Gone, but we could not tell Ann.</p>'),
    answer(200),
    'ok',
    /went through/,
  ],
  [
    'a flash in no colour',
    showing('<p class="flash">Note could not be destroyed.</p>'),
    answer(200),
    'failed',
    /destroyed/,
  ],
  ['a reply in a chat', showing('<p class="message">Ann could not come.</p>'), answer(200), 'ok', /went through/],
  [
    'a receipt that warns in red',
    form(),
    () => '<h1>Application received</h1><p style="color: #c00">Your answers cannot be changed now.</p>',
    'ok',
    /went through/,
  ],
  [
    'a form of one field that its own script refuses',
    `<form onsubmit="this.n.ariaInvalid = true; return false"><input name="n" value="a"><button>Save note</button></form>`,
    answer(200),
    'failed',
    /not sent/,
  ],
  [
    'an edit conflict',
    form(),
    () => `<div class="conflict">The note has been updated by another user while you were editing it.</div>${form()}`,
    'failed',
    /another user/,
  ],
  [
    'a refusal of some rows',
    form(),
    () => `<div id="errorExplanation">Failed to save 1 note(s) on 2 selected.</div>${form()}`,
    'failed',
    /in whole or in part/,
    'unknown',
  ],
  ['a job that fails', POLLS('/jobs/k7'), answer(202, { id: 'k7' }), 'failed', /error: No room/],
  ['a record whose own status is failed', POLLS('/jobs/k7'), answer(200, { id: 'k7' }), 'ok', /went through/],
  ['a job beside one that fails', POLLS('/jobs/k7'), answer(200, { jobId: 'k8' }), 'ok', /went through/],
  ['fetch', button(DELETE), answer(500, { message: 'Disk full' }), 'failed', /500.*Disk full/],
  ['a held fetch', button(DELETE, 'Next note'), answer(409), 'failed', /409/],
  [
    'XHR',
    button("const x = new XMLHttpRequest(); x.open('PUT', '/notes/4'); x.send()"),
    answer(403, 'Not yours'),
    'failed',
    /403.*Not yours/,
  ],
  ['a beacon', button("navigator.sendBeacon('/notes/4', 'action=delete')"), answer(500), 'failed', /500/],
  ['a fetch followed by a reload', button(`${DELETE}.then(() => location.reload())`), answer(500), 'failed', /500/],
  [
    'GraphQL',
    button("fetch('/notes/4', {method: 'POST', body: JSON.stringify({query: 'mutation { drop }'})})"),
    answer(200, { errors: [{ message: 'Locked' }] }),
    'failed',
    /Locked/,
  ],
  ['a form', form(), answer(422, 'Taken'), 'failed', /422/],
  [
    'a form sent into a frame',
    `${form('', 'target="side"')}<iframe name="side"></iframe>`,
    answer(500),
    'failed',
    /500/,
  ],
  ['a link', '<a href="/notes/4">Delete note</a>', answer(500, 'Oh'), 'failed', /500/],
  [
    'a form that comes back marked',
    form(),
    () => form('<ul class="errorlist"><li>That address is taken</li></ul>'),
    'failed',
    /address is taken/,
  ],
  [
    'a form that comes back under an error',
    form(),
    () => `<div class="alert alert-danger">Wrong address</div>${form()}`,
    'failed',
    /Wrong address/,
  ],
  [
    'a form that comes back with an alert',
    form(),
    () => form('<p role="alert">Already in use</p>'),
    'failed',
    /in use/,
  ],
  [
    'a form that a script marks',
    form('', `onsubmit="fetch(action, {method}).then(() => email.ariaInvalid = true); return false"`),
    answer(200),
    'failed',
    /"Email" is invalid/,
  ],
  ['a form that leads to a sign-in', form(), answer(302, '', { location: '/login?next=/' }), 'failed', /sign-in/],
  [
    'an error in a toast',
    showing('<div class="toast toast-error">Nicht erlaubt</div>'),
    answer(200),
    'failed',
    /error: Nicht erlaubt/,
  ],
  [
    'a field that comes back marked, in no form',
    showing('<input aria-label=Code aria-invalid=true value=7>'),
    answer(200),
    'failed',
    /"Code" is invalid/,
  ],
  [
    'an error on the page that a form leads to',
    form(),
    answer(303, '', { location: '/list' }),
    'failed',
    /error: In use$/m,
  ],
  [
    'an error that every page shows',
    `<p class="flash-error">In use</p>${form()}`,
    answer(303, '', { location: '/list' }),
    'ok',
    /went through/,
  ],
  [
    'an error beside good news',
    showing('<p class="alert-danger">Preview failed</p><p role=status>Note deleted</p>'),
    answer(200),
    'ok',
    /went through/,
  ],
  [
    'an error in a table',
    showing('<table><tr><th>Log<tr><td class="message error">Sync failed</table>'),
    answer(200),
    'ok',
    /went through/,
  ],
  [
    'an error in an alert',
    button(`${DELETE}.then(() => alert('Cannot do that'))`),
    answer(200),
    'failed',
    /error: Cannot/,
  ],
  ['a delete that is told in red', showing('<p class="alert-danger">Weg damit</p>'), answer(200), 'ok', /went through/],
  [
    'an error that a failed read explains',
    showing('<p class="alert-danger">Failed</p>').replace(
      '.then(',
      ".then(() => fetch('/analytics')).then((news) => news.text()).then(",
    ),
    answer(200),
    'ok',
    /Failed/,
  ],
  ['an error about loading', showing('<p class="alert-danger">Could not load the feed</p>'), answer(200), 'ok', /feed/],
  ['a bare line of error', form(), () => '<div><b>ERROR: no such column</b></div>', 'failed', /error: ERROR: no such/],
  ['a page whose title refuses', form(), () => '<h1>Cannot save this note</h1>', 'failed', /error: Cannot save/],
  [
    'a saved title that sounds like a refusal',
    form('<input name="title" value="Cannot open the door">'),
    () => '<h1>Cannot open the door</h1>',
    'ok',
    /went through/,
  ],
  ['a red hint on the page that a form leads to', form(), answer(303, '', { location: '/new' }), 'ok', /went through/],
  [
    'an answer that alerts and goes back',
    form(),
    () => `<script>alert('You cannot post so soon'); history.back()</script>`,
    'failed',
    /error: You cannot/,
  ],
  [
    'an error in red',
    showing('<span style="color:Red">Insufficient balance</span>'),
    answer(200),
    'failed',
    /error: Insufficient/,
  ],
  ['a connection that drops', button(DELETE), (_, response) => void response.destroy(), 'unknown', /Outcome unknown/],
  [
    'a form that comes back saved',
    form(),
    () =>
      `<p class="success">Saved</p><p class="error">Update available</p>${form('<p role="alert">Saved</p><p class="error" hidden>Taken</p>')}`,
    'ok',
    /went through/,
  ],
  ['a form that redirects to a missing page', form(), answer(303, '', { location: '/gone' }), 'ok', /went through/],
  [
    'a write beside failing analytics',
    button(`${DELETE}; for (const to of ['/analytics', '/api/shop/track']) fetch(to, {method: 'POST'})`),
    answer(204),
    'ok',
    /went through/,
  ],
  ['a sign-in by a relative address', form(), answer(302, '', { location: 'login' }), 'unknown', /sign-in/],
  [
    'an error in an article',
    showing('<article class="alert alert-danger" role="alert"><ul><li>Nie można usunąć adresu</ul></article>'),
    answer(200),
    'failed',
    /Nie można/,
  ],
  ...['This record was deleted by another user', 'Rellene correctamente los campos', '提交未成功'].map((words) => [
    `the error "${words}"`,
    form(),
    () => form(`<span class=error>${words}</span>`),
    'failed',
    /./,
  ]),
  [
    'news of who may see it',
    showing('<div role=alert>It is now private and only you can see it</div>'),
    answer(200),
    'ok',
    /went/,
  ],
  [
    'a rule in a note',
    showing('<div role=alert class=alert-info>Orders must be at least $50 for free shipping</div>'),
    answer(200),
    'ok',
    /went/,
  ],
  [
    'an exception',
    showing('<div role=alert><b>db.ProgrammingError</b>: Objects created in a thread stay there.</div>'),
    answer(200),
    'failed',
    /Objects/,
  ],
  [
    'a refusal among the results, after a redirect',
    form(),
    answer(302, '', { location: '/results' }),
    'failed',
    /merge/,
  ],
  [
    'a write on a socket that has closed',
    `${CLOSED_SOCKET}${button('socket.send(REMOVE)')}`,
    () => '',
    'failed',
    /WEBSOCKET/,
  ],
  [
    'one that nobody was asked about',
    `${CLOSED_SOCKET}${button('socket.send(REMOVE)', 'Alpha note')}`,
    () => '',
    'failed',
    /WEBSOCKET/,
  ],
  [
    'a write that a closed socket was only to announce',
    `${CLOSED_SOCKET}${button(`${DELETE}; socket.send(REMOVE)`)}`,
    () => '',
    'ok',
    /went through/,
  ],
  [
    'a reason where "success" would stand',
    button(DELETE),
    answer(200, { result: 'path is not absolute' }),
    'failed',
    /absolute/,
  ],
  [
    'a refusal of a file that the page first reads',
    button(
      `const reader = new FileReader(); reader.onload = () => ${DELETE}; reader.readAsText(new Blob(['x'.repeat(3e7)]))`,
    ),
    answer(422),
    'failed',
    /422/,
  ],
  [
    'a warning that a field is missing',
    showing('<div role=status class="toast-body warning"><div>A name is required</div></div>'),
    answer(200),
    'failed',
    /name is required/,
  ],
  [
    'a mark at a field in no form',
    checking("why.className = 'Mui-error'; why.textContent = 'Use https'"),
    answer(200),
    'failed',
    /Use https/,
  ],
  ["PHP's own error", form(), () => '<b>Fatal error</b>: Uncaught exception', 'failed', /Fatal error/],
  [
    'an edit conflict',
    form(),
    () => `<p class=conflict>Someone else has changed this page.</p>${form()}`,
    'failed',
    /Someone else/,
  ],
  [
    'a conflict that only sends the page onward',
    button(DELETE),
    answer(409, '', { 'x-inertia-location': '/new' }),
    'ok',
    /went through/,
  ],
  [
    'a save that an alert refuses',
    button("alert('The limit must be above 0.')", 'Save note'),
    answer(200),
    'failed',
    /not sent. The limit/,
  ],
  [
    'a refusal behind the cross of its notice',
    showing('<div class="alert alert-warning"><button>×</button>Invalid login. Please try again.</div>'),
    answer(200),
    'failed',
    /Invalid login/,
  ],
  [
    'a second heading that ends in an error',
    form(),
    () => '<h1>Add Class</h1><h2>Add Class Office Error</h2>',
    'failed',
    /Office Error/,
  ],
  ['good news in the place for errors', form(), () => form('<span id=lblError>Record updated.</span>'), 'ok', /went/],
  [
    'a GraphQL operation that is sent again with its text',
    `<script>const send = (query) => fetch('/notes/4', { method: 'POST', headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ operationName: 'DeleteNote', extensions: { persistedQuery: { sha256Hash: 'ab' } }, query }) })</script>
      ${button("send().then(() => send('mutation DeleteNote { deleteNote }'))")}`,
    inOrder(
      answer(200, { errors: [{ message: 'PersistedQueryNotFound' }] }),
      answer(200, { data: { deleteNote: true } }),
    ),
    'ok',
    /went through/,
  ],
  [
    'a refusal that says who may',
    showing('<div role=alert class=bg-negative>Only an owner may remove it</div>'),
    answer(200),
    'failed',
    /owner/,
  ],
  [
    'a failed check in amber',
    showing('<div role=alert class=bg-warning>Hours must be 60 or fewer</div>'),
    answer(200),
    'failed',
    /Hours/,
  ],
  [
    "the page's own retry",
    button(`${DELETE}.then(() => setTimeout(() => ${DELETE}, 1500))`),
    inOrder(answer(503), answer(204)),
    'ok',
    /204/,
  ],
];

inEachBrowser('the outcome of a write', (errand) => {
  async function start(page, route) {
    const site = await errand.serve({
      '/': page,
      '/notes/4': route,
      '/jobs/k7': answer(200, { id: 'k7', status: 'FAILED', error: 'No room' }),
      '/login': 'Sign in',
      '/results': `${form()}<ul class=action-results><li>Can't merge a note into itself</ul>`,
      '/new': '<p class="text-danger">The name cannot be changed later</p>',
      '/list': '<p class="flash-error">In use</p>',
      '/analytics': answer(500),
      '/api/shop/track': answer(500),
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const [, ref] = /\[([\w.]+)\] \w+ "\w+ note"/.exec(run.view);
    return { site, run, ref, record: () => callRecords(run.events)[0] };
  }

  test.each(CASES)('%s', async (_, page, route, status, text, change = { ok: 'made', unknown: 'unknown' }[status]) => {
    const { run, ref, record } = await start(page, route);
    expect(await run.call('click', { ref })).toMatch(text);
    expect([record().result.status, changeMadeBy(record())]).toEqual([status, change]);
  });

  test('a job is waited for while its polls say that it runs', async () => {
    const poll = "setInterval(() => fetch('/jobs/k7'), 400)";
    const running = answer(200, { state: 'running' });
    const site = await errand.serve({
      '/': button(`${DELETE}.then(() => ${poll})`),
      '/notes/4': answer(200, { jobId: 'k7' }),
      '/jobs/k7': inOrder(...Array(5).fill(running), answer(200, { state: 'failed', message: 'No room' })),
    });
    const run = await errand.start(site.url(), { approveAll: true });
    expect(await run.call('click', { ref: run.ref('button', 'Delete note') })).toMatch(/failed.*No room/);
  });

  test.each([
    ['read by fetch', "fetch('/events').then(({ body }) => body.getReader().read())"],
    ['of an event source', "new EventSource('/events').onmessage = ({ data }) => data"],
  ])('a job that fails on a stream %s has failed', async (_, listen) => {
    const ending = (id, success) =>
      `data: ${JSON.stringify({ event_id: id, success, output: { error: 'No room' } })}\n\n`;
    const site = await errand.serve({
      '/': button(`${DELETE}.then(() => ${listen}); setTimeout(() => {}, 900)`),
      '/notes/4': inOrder(answer(200, { event_id: 'k7' }), answer(200, { event_id: 'k8' })),
      '/events': answer(200, ending('k7', false) + ending('k8', true), { 'content-type': 'text/event-stream' }),
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const click = () => run.call('click', { ref: run.ref('button', 'Delete note') });
    expect(await click()).toMatch(/failed.*No room/);
    expect(await click()).toContain('went through');
  });

  test('a job is waited for once its stream says that it has begun', async () => {
    const tell = (response, news) => response.write(`data: ${JSON.stringify({ job_id: 'k7', ...news })}\n\n`);
    const site = await errand.serve({
      '/': button(
        `${DELETE}.then(() => { new EventSource('/events').onmessage = ({ data }) => data }); setTimeout(() => {}, 900)`,
      ),
      '/notes/4': answer(200, { job_id: 'k7' }),
      '/events': (_, response) => {
        tell(response.writeHead(200, { 'content-type': 'text/event-stream' }), { state: 'started' });
        tell(response, { type: 'error', message: 'Row 3 skipped' });
        setTimeout(() => tell(response, { state: 'failed', message: 'No room' }), 3000);
      },
    });
    const run = await errand.start(site.url(), { approveAll: true });
    expect(await run.call('click', { ref: run.ref('button', 'Delete note') })).toMatch(/failed.*No room/);
  });

  test('a second try that meets the same error fails too', async () => {
    const { run, ref } = await start(showing('<p class="alert alert-danger">Already in use</p>'), answer(200));
    for (const _ of [1, 2]) expect(await run.call('click', { ref })).toMatch(/failed.*in use/);
  });

  test.each([
    [
      'click',
      '<div role="switch" aria-checked="false" onclick="save(() => this.ariaChecked = true)">Share note</div>',
      /now checked/,
    ],
    [
      'fill',
      '<div role="switch" aria-checked="false" onclick="save(() => this.ariaChecked = true)">Share note</div>',
      /is now checked/,
    ],
    [
      'fill',
      '<select aria-label="Open note" onchange="value = false; save(() => value = true)"><option>false<option>true</select>',
      /Chose "true" in/,
    ],
    [
      'fill',
      '<input type="checkbox" aria-label="Lock note" onclick="save(() => location.reload()); return false">',
      /"Lock note"\.\n/,
    ],
  ])('%s reads a control that waits for its held write only afterwards: %s', async (tool, control, text) => {
    const script = "<script>const save = (show) => fetch('/notes/4', { method: 'PUT' }).then(show)</script>";
    const { run, ref, record } = await start(control + script, answer(204));
    expect(await run.call(tool, tool === 'fill' ? { fields: [{ ref, value: 'true' }] } : { ref })).toMatch(text);
    expect(record().result.status).toBe('ok');
  });

  test('a form in a frame is refused by the page around it', async () => {
    const refusal = `<script>parent.document.body.insertAdjacentHTML('beforeend', '<p class="alert-danger">Taken</p>')</script>`;
    const { run, ref } = await start(`<iframe srcdoc='${form()}'></iframe>`, () => refusal);
    expect(await run.call('click', { ref })).toMatch(/failed.*error: Taken/);
  });

  test('Enter sends a form whose button then disables itself', async () => {
    const { run, record } = await start(form('', 'onsubmit="this.lastChild.disabled = true"'), () => 'Saved');
    await run.call('press', { ref: run.ref('textbox', 'Email'), keys: 'Enter' });
    expect(record().result.status).toBe('ok');
  });

  test('a button outside a form tells when the browser would not send that', async () => {
    const page = `<form><input aria-label="Code" required></form>${button('document.forms[0].requestSubmit()', 'Save note')}`;
    const { run, ref } = await start(page);
    expect(await run.call('click', { ref })).toMatch(/the form was not sent.\n.*"Code"/);
  });

  test('a server that is down fails the step', async () => {
    const { site, run, ref, record } = await start(button(DELETE));
    await site.close();
    expect(await run.call('click', { ref })).toMatch(/did not reach the server/);
    expect(record().result.status).toBe('failed');
  });

  test('a tab that is closed before the answer leaves it unknown', async () => {
    const { site, run, ref, record } = await start(button(DELETE), () => undefined);
    const clicking = run.call('click', { ref });
    await waitFor(() => site.writes.length > 0);
    await run.page.close();
    await clicking;
    expect(record().result.status).toBe('unknown');
  });

  test('an answer that comes after the wait corrects the record, and the model is told', async () => {
    let finish;
    const { run, ref, record } = await start(button(DELETE), (_, response) => {
      finish = () => response.end();
    });
    await run.reply({
      calls: [
        ['click', { ref }],
        ['read_page', {}],
      ],
    });
    expect(run.eventsOf('call_result').map(({ status }) => status)).toEqual(['unknown', 'skipped']);
    finish();
    await run.until(() => changeMadeBy(record()) === 'made');
    await run.until(() => run.eventsOf('note').at(-1).source === 'errand');
    await run.call('find', { text: 'note' });
    await run.call('find', { text: 'note' });
    expect(run.request.text).toMatch(/earlier action.*went through/);
  });

  test('a write that leaves after its result, and is refused, is no change', async () => {
    const { run, ref, record } = await start(button(`setTimeout(() => ${DELETE}, 1800)`), answer(500));
    await run.call('click', { ref });
    await run.until(() => record().lateWrites.at(-1)?.outcome === 'refused');
    expect(changeMadeBy(record())).toBeUndefined();
  });

  test('a save is not put in doubt by the draft that the page drops as it is left', async () => {
    const tidy = `<script>onpagehide = () => {
      const x = new XMLHttpRequest(); x.open('POST', '/ajax'); x.send(new URLSearchParams({ call: 'draftdel', id: 4 }));
    }</script>`;
    const site = await errand.serve({ '/': form() + tidy, 'POST /notes/4': 'Saved', 'POST /ajax': () => {} });
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Save note') });
    expect(await run.approve()).not.toContain('unknown');
    expect(run.eventsOf('call_result').at(-1).status).toBe('ok');
    expect(site.writes[0].path).toBe('/notes/4');
  });
});
