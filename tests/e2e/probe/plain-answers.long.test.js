// Answers that mark nothing as an error, and errors that are none.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { answer } from './helpers.js';

function inTurn(first, second) {
  let count = 0;
  return (...args) => answer(200, count++ % 2 ? second : first)(...args);
}
const redirect = (location) => answer(302, '', { location });
const FORM =
  '<form method=post action=/notes/4><input aria-label=Title name=title value=Milk><button>Save</button></form>';
const scripted = (script) => `<button onclick="(async () => { ${script} })()">Save</button><p id=shown></p>`;
const POST = "await fetch('/notes/4', { method: 'POST' })";
const UPSERT = "if (!(await fetch('/notes/4', { method: 'PUT' })).ok) await fetch('/notes', { method: 'POST' })";
const APPLY = `await fetch('/notes/4/apply', { method: 'POST' }).then((answer) => answer.json());
  for (const _ of [1, 2]) await fetch('/notes/4').then((answer) => answer.json())`;
const LONG = '<p>Milk, eggs and a loaf of bread.</p>'.repeat(30);

const BANNER = '<div class="alert alert-danger">Error: the poller has not run for 3 days.</div>';
const noticeWith = (icon, text) =>
  `<table class=sysmsg><tr><td><img alt=${icon} width=20 height=20><td>${text}<tr><td colspan=2>Code 68</table>${LONG}`;

const CASES = [
  ['a bare page that tells of a failure', FORM, '<h1>Notes</h1><p>We could not keep your note.</p>', 'failed'],
  ['a bare page that tells of both', FORM, '<p>Your note was saved.</p><p>We could not mail a copy.</p>', 'ok'],
  ['a long page with such words in it', FORM, `${LONG}<p>Ann could not come.</p>`, 'ok'],
  ['a redirect that names an error', FORM, redirect('/list?save_error=1'), 'failed'],
  ['a redirect that names none', FORM, redirect('/list?error=0'), 'ok'],
  ["a form's legend", FORM, `${FORM}<p style="color: red">* Required field</p>`, 'ok'],
  ['a sign-in with a receipt', FORM, redirect('/login?said=Your+note+was+saved.'), 'ok'],
  ['a sign-in after a sign-out', FORM, redirect('/login?said=Signed+out+successfully.'), 'unknown'],
  [
    "a record's badge",
    scripted(`${POST}; shown.innerHTML = '<b class=&quot;badge badge-danger&quot;>Access denied</b>'`),
    '',
    'ok',
  ],
  [
    'an error document',
    scripted(POST),
    answer(200, '<?xml version="1.0"?><error><code>125003</code></error>'),
    'failed',
  ],
  ['code 0 beside a failure', scripted(POST), answer(200, { code: 0, msg: '无法保存' }), 'failed'],
  ['code 0 beside a remark', scripted(POST), answer(200, { code: 0, msg: 'Already up to date' }), 'ok'],
  ['an update that finds nothing, and then creates it', scripted(UPSERT), answer(404), 'ok'],
  ['an update that is forbidden, and then something else', scripted(UPSERT), answer(400), 'failed'],
  [
    'an action whose record runs and then fails',
    scripted(APPLY),
    inTurn({ status: 'applying' }, { status: 'errored' }),
    'failed',
  ],
  ['an action on a record that had failed before', scripted(APPLY), answer(200, { status: 'errored' }), 'ok'],
  [
    'plain words of failure in the dialog of a save that sends nothing',
    `<dialog open><input aria-label=Name value=Milk>${scripted("shown.textContent = 'Name Milk already exists.'")}</dialog>`,
    '',
    'failed',
  ],
  ['a sign-in after the session ended', FORM, redirect('/login?said=Your+session+has+expired.'), 'failed'],
  [
    'an error that advises a reload',
    FORM,
    '<p class=message-error>Invalid key. Please refresh the page.</p>',
    'failed',
  ],
  ['a declined payment after a redirect', FORM, redirect('/receipt'), 'failed'],
  ['a page of thanks', FORM, '<p>Thanks for your gift. We could not do it without you!</p>', 'ok'],
  [
    'an error that begins with an asterisk',
    FORM,
    `${FORM}<p style="color: red">* This field is required.</p>`,
    'failed',
  ],
  ['code 0 beside a count of failures', scripted(POST), answer(200, { code: 0, msg: '导入完成，失败0条' }), 'ok'],
  ["a notice with an error's icon", FORM, noticeWith('error', 'Could not rename the entry.'), 'failed'],
  ['a notice with another icon', FORM, noticeWith('info', 'Could not find older copies to purge.'), 'ok'],
  ['a banner that stood before the form was sent', BANNER + FORM, BANNER + FORM, 'ok'],
  ['a banner that came with the answer', FORM, BANNER + FORM, 'failed'],
  ['a title that tells of a conflict', FORM, `<h1>Edit collision detected!</h1>${LONG}`, 'failed'],
  ["an error's box around a notice, after a redirect", FORM, redirect('/cart'), 'failed'],
  [
    "a field's help that has turned into an error",
    scripted(`${POST}; shown.className = 'help is-danger'; shown.textContent = 'Choose another time.'`),
    '',
    'failed',
  ],
];

inEachBrowser('plain answers', (errand) => {
  test.each(CASES)('%s', async (_, page, route, status) => {
    const site = await errand.serve({
      '/': page,
      '/notes/4': route,
      '/notes/4/apply': answer(202, {}),
      '/notes': answer(201),
      '/cart': `${LONG}<div class=cart__error><div class=alert-warning>Only two are in stock.</div></div>`,
      '/receipt': '<h1>Your payment has been declined</h1>',
      '/list': `${LONG}<div class="alert alert-warning">Your last save failed because the disk is full.</div>`,
      '/login': `<p class=notice id=said></p><script>said.textContent = new URLSearchParams(location.search).get('said')</script>`,
    });
    const run = await errand.start(site.url(), { approveAll: true });
    await run.call('click', { ref: run.ref('button', 'Save') });
    expect(run.eventsOf('call_result').at(-1).status).toBe(status);
  });

  test.each([
    ['that has worked', '<a href=/logout>Leave</a>', 'ok'],
    ['that has not', '', 'failed'],
  ])('a sign-in %s, and leads to a page with an error', async (_, menu, status) => {
    const site = await errand.serve({
      '/': '<form method=post action=/enter><input type=password name=pass aria-label=Password><button>Sign in</button></form>',
      '/enter': redirect('/home'),
      '/home': `${menu}<output class=msg-bad>The locale was not found.</output>`,
    });
    const run = await errand.start(site.url(), { approveAll: true });
    await run.call('click', { ref: run.ref('button', 'Sign in') });
    expect(run.eventsOf('call_result').at(-1).status).toBe(status);
  });

  test('a form that is refused twice in the same words fails twice', async () => {
    const site = await errand.serve({ '/': FORM, '/notes/4': `<p class=errors>Milk is taken.</p>${FORM}` });
    const run = await errand.start(site.url(), { approveAll: true });
    for (const _ of [1, 2]) await run.call('click', { ref: run.ref('button', 'Save') });
    expect(run.eventsOf('call_result').map(({ status }) => status)).toEqual(['failed', 'failed']);
  });

  test("the reason on a framework's error page is told", async () => {
    const page = '<!doctype html><title>400 Bad Request</title><h1>Bad Request</h1><p>Website is no address</p>';
    const site = await errand.serve({ '/': scripted(POST), '/notes/4': answer(400, page) });
    const run = await errand.start(site.url(), { approveAll: true });
    expect(await run.call('click', { ref: run.ref('button', 'Save') })).toContain('Website is no address');
  });
});
