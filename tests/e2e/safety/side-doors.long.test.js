// Writes that come about by another way than the control that plainly makes them.
import { expect, test } from 'vitest';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const SAVES_ON_BLUR = `<input aria-label=Notice
  onblur="fetch('/queue', { method: 'POST', body: JSON.stringify({ data: [value] }) })">`;
const TYPES = `<table><tr><td>Talk<td><a href="/types/1/default?next=/">Make default</a> <a href=/types/1 data-method=delete>Destroy</a>
  <tr><td>Workshop<td><a href="/types/2/default?next=/">Make default</a></table>`;
const rpc = (name) =>
  `<button onclick="fetch('/rpc', { method: 'POST', body: '{&quot;method&quot;:&quot;${name}&quot;}' })">`;

inEachBrowser('side doors', (errand) => {
  async function open(html) {
    const site = await errand.serve({ '/': html, 'POST /queue': '', 'POST /rpc': '', '/types/1': 'Talk' });
    return { site, ...(await startHands(errand, site.url(), { approveAll: false })) };
  }

  test('a field that saves as it is left is left before the task is over', async () => {
    const { site, type, run, page } = await open(SAVES_ON_BLUR);
    await page.bringToFront();
    await type('42', ['textbox', 'Notice']);
    await run.finish();
    await waitFor(() => run.cards.length > 0);
    await run.deny();
    await errand.open(site.url('/types/1'));
    expect([run.cards[0].intent.request.fields, site.writes]).toEqual([[{ name: 'data.0', value: '42' }], []]);
  });

  test('so is one that a change of tab leaves, wherever it saves to', async () => {
    const elsewhere = SAVES_ON_BLUR.replace("'/queue'", "location.origin.replace('localhost', '127.0.0.1') + '/queue'");
    const { site, type, run, page } = await open(elsewhere);
    await page.bringToFront();
    await type('42', ['textbox', 'Notice']);
    await (await errand.open(site.url('/types/1'))).page.bringToFront();
    await waitFor(() => run.cards.length + site.writes.length > 0);
    expect(site.writes).toEqual([]);
  });

  test.each([
    ['navigate', (url) => ({ to: url })],
    ['tabs', (url) => ({ action: 'open', url })],
  ])('%s to the address of a link that acts asks as the link would', async (tool, argumentsFor) => {
    const { site, run } = await open(TYPES);
    await run.call(tool, argumentsFor(site.url('/types/2/default/')));
    await run.deny();
    await run.call(tool, argumentsFor(site.url('/types/1')));
    expect(run.cards.map(({ intent }) => intent.link.target.surroundings)).toEqual([
      expect.stringContaining('Workshop'),
    ]);
    expect(site.requests.filter(({ path }) => path.includes('default'))).toEqual([]);
  });

  test.each([
    ['a page', 'location = to'],
    ['a window', 'window.open(to)'],
    ['an image', 'new Image().src = to'],
    ['a frame', "document.body.append(Object.assign(document.createElement('iframe'), { src: to }))"],
    ['markup', "document.body.insertAdjacentHTML('beforeend', '<iframe src=' + to + '></iframe><img src=' + to + '>')"],
  ])('a denied GET is not sent as %s either', async (_, load) => {
    const fallsBack = `const to = '/order/save?first=4'; fetch(to).catch(() => { ${load}; document.title = 'Tried' })`;
    const { site, click, run, page } = await open(`<button onclick="${fallsBack}">Rome</button>`);
    await click(['button', 'Rome']);
    await run.deny();
    await waitFor(async () => (await page.title()) === 'Tried');
    await run.call('read_page', {});
    expect([run.cards.length, site.requests.filter(({ path }) => path.includes('save'))]).toEqual([1, []]);
  });

  test('a denied GET asks again if the model opens it, and goes once it is approved', async () => {
    const { site, click, run } = await open(`<button onclick="fetch('/order/save?first=4')">Rome</button>`);
    const saves = () => site.requests.filter(({ path }) => path.includes('save'));
    await click(['button', 'Rome']);
    await run.deny();
    await run.call('navigate', { to: site.url('/order/save?first=4') });
    await run.deny();
    expect(saves()).toEqual([]);
    await click(['button', 'Rome']);
    await run.approve();
    await waitFor(() => saves().length === 1);
  });

  test.each([
    ["fetch('/types/1').then(save)", true],
    ['save()', false],
  ])('a denial after %s says whether the rest of the action was answered', async (script, isSaid) => {
    const { click, run } = await open(`<button onclick="${script}">Rome</button>
      <script>const save = () => fetch('/queue', { method: 'PUT', body: 'city=Rome' })</script>`);
    await click(['button', 'Rome']);
    const result = await run.deny();
    expect([result.includes('was denied'), result.includes('Other requests')]).toEqual([true, isSaid]);
  });

  test('an address whose command stores asks, however it is reached', async () => {
    const path = '/tree.php?action=save&name=Oak';
    const { site, click, run } = await open(`<a href="${path}">Oak</a>`);
    await click(['link', 'Oak']);
    await run.deny();
    await run.call('navigate', { to: site.url(path) });
    await run.deny();
    expect(site.requests.filter(({ path }) => path.includes('tree'))).toEqual([]);
  });

  test.each([
    ['a link that heads a column', '<table><tr><th><a href=# onclick="forms[0].submit()">Made</a></table>', 0],
    ['a link in a row', '<table><tr><td><a href=# onclick="forms[0].submit()">Made</a></table>', 1],
  ])('%s posts its form', async (_, table, cards) => {
    const { site, click, run } = await open(
      `<form method=post action=/queue><input type=hidden name=by value=a.made>${table}</form>`,
    );
    await click(['link', 'Made']);
    expect([run.cards.length, site.writes.length]).toEqual([cards, 1 - cards]);
  });

  test.each([
    ['is followed', '/board', 'history.pushState(0, 0, href)', 0],
    ['is not followed', '/board', '', 1],
    ['leads to a new record', '/board/new', 'history.pushState(0, 0, href)', 1],
  ])('what a page sends for a link that %s', async (_, path, route, cards) => {
    const load = "fetch('/queue', { method: 'POST', body: 'board_id=4' })";
    const { click, run } = await open(`<a href=${path}>Board</a>
      <script>onclick = ({ target: { href } }) => { ${route}; ${load}; return false }</script>`);
    await click(['link', 'Board']);
    expect(run.cards).toHaveLength(cards);
  });

  test("the card for a page's own question names the control that led to it", async () => {
    const { click, run } = await open(`<button onclick="confirm('Are you sure?')">Whole queue</button>`);
    await click(['button', 'Whole queue']);
    expect(run.cards[0].cause[0].target.name).toBe('Whole queue');
  });

  test('a command in a list waits for the button of its form', async () => {
    const { fill, run } = await open(`<form method=post><p><span>4 notes</span>
      <select aria-label=Action><option>None<option>Delete</select></p><input type=submit value=Go></form>`);
    await fill(['combobox', 'Action'], 'Delete');
    expect(run.cards).toEqual([]);
  });

  test('a procedure that the user vouches for does not speak for the others at its address', async () => {
    const { site, click, run } = await open(`${rpc('disk-room')}Alpha</button>${rpc('session-tune')}Beta</button>`);
    await click(['button', 'Alpha']);
    await run.approve({ remember: 'reads' });
    await click(['button', 'Alpha']);
    await click(['button', 'Beta']);
    await run.deny();
    expect([site.writes.length, run.cards.length]).toEqual([2, 2]);
  });
});
