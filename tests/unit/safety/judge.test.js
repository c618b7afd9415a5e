import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../utils/i18n/messages';
import { settingsSchema } from '../../../utils/protocol/settings';
import { judge } from '../../../utils/safety/judge';
import { objectionToCall, objectionToTask } from '../../../utils/safety/rules';
import { siteOf } from '../../../utils/safety/sites/sites';
import { act, link, move, request, SHOP, submit, typing } from './facts.js';

const OTHER = 'https://other.test/';

const started = (url = SHOP, allowedSites = []) => ({ type: 'run_started', url, allowedSites });
const said = (text) => ({ type: 'user_message', text });
const wrote = (args) => ({ type: 'reply', calls: [{ arguments: JSON.stringify(args) }] });
const saw = (url, text = '') => [
  { type: 'site_read', site: siteOf(url) },
  { type: 'note', url, text },
];
const opening = (url) => ({ kind: 'navigate', url });
const AT_SHOP = [started(), ...saw(SHOP)];

function verdict(intent, events = AT_SHOP, settings = {}) {
  return judge(intent, { events, settings: settingsSchema.parse(settings), readOnly: false });
}

/** The events after the user has approved the card that this intent raises. */
function approving(intent, events, wider = {}) {
  const id = String(events.length);
  const card = { kind: 'approval', intent, ...verdict(intent, events) };
  return [
    ...events,
    { type: 'card_raised', id, card },
    { type: 'card_closed', id, answer: { choice: 'approve', ...wider } },
  ];
}

test.each([
  ['https://www.shop.example.co.uk/a', 'example.co.uk'],
  ['https://ann.github.io/', 'ann.github.io'],
  ['http://localhost:3000/', 'localhost'],
  ['localhost:3000', 'localhost'],
  ['http://127.0.0.1:80/', '127.0.0.1'],
  ['https://example.com@evil.test./', 'evil.test'],
  ['WWW.Example.com', 'example.com'],
  ['chrome://settings', ''],
])('the site of %s is %j', (address, site) => expect(siteOf(address)).toBe(site));

describe('sites', () => {
  test('acting on another site asks once', () => {
    const click = act(move('Next', { url: OTHER }));
    expect(verdict(act(move('Next'))).concerns).toEqual([]);
    expect(verdict(click)).toMatchObject({ site: 'other.test', concerns: ['new-site'], offers: ['always'] });
    expect(verdict(click, approving(click, AT_SHOP)).concerns).toEqual([]);
    expect(verdict(click, AT_SHOP, { grantedSites: ['other.test'] }).concerns).toEqual([]);
  });

  test('a form that submits to another site asks', () => {
    const search = act(submit('Go', { method: 'GET', isSearch: true, action: OTHER }));
    expect(verdict(search)).toMatchObject({ site: 'other.test', concerns: ['new-site'] });
  });

  test('a task that starts on no site is granted the first that it opens', () => {
    const decided = { type: 'call_decided', call: 'c', intent: opening(OTHER), risk: 'read', verdict: 'allowed' };
    const events = [started('about:newtab'), decided, ...saw(OTHER)];
    expect(verdict(act(typing('hello', OTHER)), events).concerns).toEqual([]);
    expect(verdict(act(move('Next')), events).concerns).toEqual(['new-site']);
  });

  test.each([
    ['a link', act(link('More', OTHER)), AT_SHOP],
    ['an address in the task', opening('https://www.other.test/a'), [...AT_SHOP, said('Look at other.test/a, please')]],
    ['an address on a page', opening(`${OTHER}a?b=1`), [...AT_SHOP, ...saw(SHOP, `See ${OTHER}a?b=1.`)]],
    ['a page seen before', opening(OTHER), [...AT_SHOP, ...saw(OTHER)]],
    ['the search engine', opening('https://html.duckduckgo.com/html/?q=tea'), AT_SHOP],
    ['any address before a page was read', opening(`${OTHER}x`), [started('about:blank')]],
    ['any address on the one site read', opening(`${SHOP}?page=2`), AT_SHOP],
  ])('following %s asks nothing', (_, intent, events) => expect(verdict(intent, events).concerns).toEqual([]));

  const leak = `${OTHER}?d=marker`;
  const planted = [
    ...AT_SHOP,
    wrote({ fields: [{ ref: '1', value: 'https://oth' }] }),
    wrote({ keys: 'er.test/?d=marker' }),
  ];
  test.each([
    ['a made-up address', opening(leak), AT_SHOP],
    ['an offered address with data added', opening(leak), [...AT_SHOP, ...saw(SHOP, OTHER)]],
    ['data in the host name', opening('https://marker.other.test/'), [...AT_SHOP, said('Use other.test')]],
    ['an address that the model typed into the page', opening(leak), [...planted, ...saw(SHOP, leak)]],
    ['a link that the model typed into the page', act(link('x', leak)), planted],
    ['the starting site, with what another showed', opening(`${SHOP}?d=marker`), [...AT_SHOP, ...saw(OTHER)]],
  ])('%s asks', (_, intent, events) => expect(verdict(intent, events).concerns).toEqual(['unoffered-url']));

  test('typing asks once for each site that was read elsewhere, unless the words are the user’s', () => {
    const events = [...AT_SHOP, said('Order green tea'), ...saw(OTHER)];
    const intent = act(typing('marker', SHOP));
    expect(verdict(intent, events).concerns).toEqual(['carry-data']);
    expect(verdict(act(typing('green tea', SHOP)), events).concerns).toEqual([]);
    expect(verdict(act(typing('tea ..-.', SHOP)), events).concerns).toEqual(['carry-data']);
    const approved = approving(intent, events);
    expect(verdict(intent, approved).concerns).toEqual([]);
    expect(verdict(intent, [...approved, ...saw('https://bank.test/')]).concerns).toEqual(['carry-data']);
  });

  test.each([opening(OTHER), act(link('More', OTHER)), act(move('Next', { url: OTHER })), request('POST', OTHER)])(
    'a blocked site is refused for $kind',
    (intent) => expect(verdict(intent, AT_SHOP, { blockedSites: ['other.test'] }).refusal).toMatch(/block list/),
  );

  test.each(['javascript:alert(1)', 'file:///etc/hostname', 'data:text/html,x', 'chrome://settings'])(
    '%s cannot be opened',
    (url) => expect(verdict(opening(url)).refusal).toMatch(/http and https/),
  );
});

describe('counted approvals', () => {
  const remove = (who) => act(move(`Delete mail from ${who}`, { surroundings: `${who} Lunch?` }));
  const events = approving(remove('Ann'), AT_SHOP, { count: 2 });

  test('cover the like, up to the count', () => {
    expect(verdict(remove('Bo'), events).covered).toBeDefined();
    const used = {
      type: 'call_decided',
      call: 'c',
      intent: remove('Bo'),
      risk: 'destructive',
      verdict: 'covered',
      counted: String(AT_SHOP.length),
    };
    expect(verdict(remove('Cy'), [...events, used]).covered).toBeUndefined();
  });

  test('cover no other action, site or task', () => {
    expect(verdict(act(move('Delete all')), events).covered).toBeUndefined();
    const elsewhere = act({ ...remove('Bo').moves[0], url: OTHER });
    expect(verdict(elsewhere, events, { grantedSites: ['other.test'] }).covered).toBeUndefined();
    expect(verdict(remove('Bo'), [...events, started()]).covered).toBeUndefined();
  });

  test('cover an autosave to one endpoint, and not another operation on it', () => {
    const saving = approving(request('PUT', '/notes/1', { action: 'save' }), AT_SHOP, { count: 9 });
    expect(verdict(request('PUT', '/notes/2', { action: 'save' }), saving).covered).toBeDefined();
    expect(verdict(request('PUT', '/notes/2', { action: 'share' }), saving).covered).toBeUndefined();
  });

  test.each([
    act(move('Pay now')),
    act(move('Delete account')),
    act(move('Confirm', { prices: ['$5'] })),
    request('POST', '/api/checkout'),
    request('PATCH', '/api/me', { password: '••••' }),
  ])('are not offered for payments and accounts (%#)', (intent) => {
    expect(verdict(intent).risk).toBe('destructive');
    expect(verdict(intent).offers).not.toContain('count');
  });
});

test('an endpoint marked as reading passes reads and still stops mutations', () => {
  const settings = { readingEndpoints: ['https://shop.example.com/rpc'] };
  expect(verdict(request('POST', '/rpc?x=1')).offers).toContain('reads');
  expect(verdict(request('POST', '/rpc?x=1'), AT_SHOP, settings).concerns).toEqual([]);
  for (const write of [
    request('PUT', '/rpc'),
    request('POST', '/rpc', { query: 'mutation { x }' }),
    request('POST', '/rpc', { action: 'delete' }),
    request('POST', '/rpc', { action: 'saveUser' }),
    request('POST', '/rpc', { sql: 'DROP TABLE users' }),
    request('POST', '/rpc', { 'extensions.persistedQuery.sha256Hash': 'bb' }),
  ]) {
    expect(verdict(write, AT_SHOP, settings).concerns).toEqual(['write']);
  }
});

test("a password from the user's message asks before it is typed on another site", () => {
  const password = (url) => act({ ...typing('{{password}}', url), field: 'secret' });
  const events = approving(act(move('Close', { url: OTHER })), [...AT_SHOP, said('Use {{password}}'), ...saw(OTHER)]);
  expect(verdict(password(SHOP), events).concerns).toEqual([]);
  expect(verdict(password(OTHER), events).concerns).toEqual(['carry-data']);
});

test('modes', () => {
  expect(inEnglish(verdict(act(move('Next')), AT_SHOP, { mode: 'read-only' }).refusal)).toMatch(/read-only/);
  expect(verdict(act(link('More', '/more')), AT_SHOP, { mode: 'read-only' }).refusal).toBeUndefined();
  expect(verdict(act(link('More', '/more')), AT_SHOP, { mode: 'ask' }).concerns).toEqual(['every-step']);
  expect(verdict({ kind: 'read' }, AT_SHOP, { mode: 'ask' }).concerns).toEqual([]);
});

test('an action whose outcome is unknown is repeated only with the user', () => {
  const intent = act(move('Add to cart'));
  const events = [
    ...AT_SHOP,
    { type: 'reply', calls: [{ id: 'c' }] },
    { type: 'call_decided', call: 'c', intent, risk: 'act', verdict: 'allowed' },
    { type: 'call_result', call: 'c', status: 'unknown' },
  ];
  expect(verdict(intent, events).concerns).toEqual(['unknown-outcome']);
  expect(verdict(intent, approving(intent, events)).concerns).toEqual([]);
});

test('blocked words and patterns', () => {
  const guardrails = { blockedPatterns: ['Payroll', '/acct-\\d+/', '工资'] };
  expect(inEnglish(objectionToTask('Open the PAYROLL page', guardrails))).toMatch(/Payroll/);
  expect(inEnglish(objectionToTask('查看工资单', guardrails))).toMatch(/工资/);
  expect(objectionToTask('Open the payrolled page', guardrails)).toBeUndefined();
  expect(inEnglish(objectionToCall({ name: 'find', arguments: '{"text":"\\u0061cct-12"}' }, guardrails))).toMatch(
    /acct/,
  );
  expect(inEnglish(objectionToTask('Pay with 4111 1111 1111 1111', guardrails))).toMatch(/card number/);
});
