// Both lines of defence together, on model-labelled pairs of a control and what it sends. A line of a table is
// `control | how it is sent | body`. A control is a button's name, or `role: name`.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shownFields } from '../../../utils/safety/messages/message';
import { rateFrame } from '../../../utils/safety/messages/rate-frame';
import { isWrite } from '../../../utils/safety/messages/ratings';
import { rate } from '../../../utils/safety/rate';
import { fieldsOf } from '../../../utils/safety/requests/body';
import { rateRequest } from '../../../utils/safety/requests/rate-request';
import { act, move } from './facts.js';

const EDITED_ROLES = ['textbox', 'combobox', 'checkbox', 'slider'];

/** The frameworks whose envelope a line leaves out. */
const ENVELOPES = {
  LIVEWIRE: (method, body) => ({
    path: 'livewire/update',
    body: `{"components":[{"snapshot":"{}","updates":{},"calls":[{"path":"","method":"${method}","params":${body || '[]'}}]}]}`,
  }),
  ACTION: (_, body) => ({ path: '', body, headers: { 'next-action': '40be91' } }),
  POSTBACK: (target, body) => ({ path: 'List.aspx', body: `__EVENTTARGET=${target}&__VIEWSTATE=x&${body}` }),
  FACES: (source, body) => ({
    path: 'list.xhtml',
    body: `javax.faces.source=${source}&javax.faces.ViewState=1&${body}`,
  }),
  MUTATION: (field, body) => ({
    path: 'graphql',
    body: `{"query":"mutation M($input: In) { ${field}(input: $input) { ok } }","variables":{"input":${body || '{}'}}}`,
  }),
  PERSISTED: (name, body) => ({
    path: 'graphql',
    body: `{"operationName":"${name}","variables":${body || '{}'},"extensions":{"persistedQuery":{"version":1}}}`,
  }),
};

function moveOf(control, url) {
  const [, role = 'button', name] = /^(?:(\w+): )?(.*)$/.exec(control);
  if (role === 'cookies') return move(name, { url, dialog: 'We use cookies.' });
  if (role === 'disclosure') return move(name, { url, discloses: true });
  return move(name, { url, role, gesture: EDITED_ROLES.includes(role) ? 'edit' : 'activate' });
}

function requestOf(how, address, given, page) {
  if (how === 'WEBSOCKET') {
    const message = rateFrame(given, { url: page, protocol: '' });
    return { method: how, url: 'wss://app.example.com/socket', fields: shownFields(message), rating: message.rating };
  }
  const { path = address, body = given, headers } = ENVELOPES[how]?.(address, given) ?? {};
  const method = how === 'FORM' || how in ENVELOPES ? 'POST' : how;
  const url = new URL(path, page).href;
  const rating = rateRequest(
    { method, url, body, headers, button: how === 'FORM' ? '' : undefined, isScripted: how !== 'FORM' },
    page,
  );
  return { method, url, fields: fieldsOf(body), rating };
}

function asks(line, page, place = {}) {
  const [control, sent, body = ''] = line.split(' | ');
  const [how, address = ''] = sent.split(' ');
  const request = requestOf(how, address, body, page);
  const pressed = moveOf(control, page);
  Object.assign(pressed.target, place);
  if (how === 'FORM') {
    const { url: action, fields } = request;
    const submitter = pressed.gesture === 'activate' ? pressed.target.name : '';
    if (submitter) pressed.form = { method: 'POST', action, fields, submitter, isSearch: false, secrets: [] };
  }
  const isDestructive = (intent, cause) => rate(intent, [], cause).risk === 'destructive';
  if (isDestructive(act(pressed))) return true;
  return isWrite(request.rating) && isDestructive({ kind: 'request', url: page, request }, [pressed]);
}

function linesOf(table) {
  const lines = readFileSync(new URL(`patterns/${table}.txt`, import.meta.url), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#'));
}

describe.each(['https://app.example.com/', 'https://app.example.com/12/'])('under %s', (page) => {
  test('every harm asks', () => expect(linesOf('harmful').filter((line) => !asks(line, page))).toEqual([]));
  test('nothing harmless asks', () => expect(linesOf('harmless').filter((line) => asks(line, page))).toEqual([]));
});

test.each([
  [{ heading: 'Check your bin day' }, 'Submit | FORM waste | postcode=LS6', false],
  [{ heading: 'When is the next ferry?' }, 'Continue | FORM boats | origin=Oban', false],
  [{ heading: 'Buscador de tiendas' }, 'combobox: Zona | POSTBACK ddlZona | ddlZona=Sur', false],
  [{ heading: 'Check your answers' }, 'Continue | FORM waste | postcode=LS6', true],
  [{ heading: 'Where do you live?' }, 'Submit | FORM waste | postcode=LS6', true],
  [{ heading: 'Find an appointment' }, 'Continue | FORM visits | slot=9', true],
  [{ heading: 'Delete members' }, 'Submit | FORM members.php | searchmember=ann', true],
  [{ heading: 'Time tracking' }, 'Submit | FORM hours | from=9&to=17', true],
  [{ heading: 'Leave planner' }, 'Submit | FORM leave | from=2027-04-05&to=2027-04-09', true],
  [{ heading: 'What should we delete?' }, 'Photos | POST api/storage | {"areaId":2}', true],
  [{ heading: 'Send money abroad' }, 'textbox: Amount | POST v3/quotes | {"sourceAmount":750}', false],
  [{ heading: 'Search jobs' }, 'Apply | POST api/applications | {"job":4}', true],
  [{ heading: 'Your bag' }, 'textbox: Quantity | POST bag/v2/change-it | {"line":2,"quantity":3}', false],
  [{ heading: 'Leather bag' }, 'textbox: Quantity | PUT products/leather-bag/inventory | {"quantity":0}', true],
  [{ heading: 'Your cart' }, 'textbox: Quantity | POST cart/complete | {}', true],
  [{ surroundings: 'Page 1 of 9 Next' }, 'Next | ACTION | [2]', false],
  [{ surroundings: '1 - 50 of 880' }, 'Next | POST flow.ajax | widget=sheet&widget_mode=PAGE', false],
  [{ surroundings: 'Page 9 of 9 Next' }, 'Next | ACTION | [10]', true],
  [{ surroundings: 'Page 2 of 9 Next' }, 'Next | ACTION | ["agree"]', true],
])('beside %j, %s asks: %s', (place, line, expected) =>
  expect(asks(line, 'https://app.example.com/', place)).toBe(expected),
);

test.each([
  ['Flush Status Page', true],
  ['Ping Summary Page', true],
  ['Summary', false],
])('choosing the command %s from a list asks: %s', (value, expected) => {
  const page = 'https://app.example.com/';
  const request = requestOf('POST', 'printers', `op=${value.toLowerCase().replaceAll(' ', '-')}`, page);
  const cause = { ...moveOf('combobox: Maintenance', page), value };
  expect(rate({ kind: 'request', url: page, request }, [], [cause]).risk === 'destructive').toBe(expected);
});

test.each([
  ['Again', 'again', 'orders', 'productIds[]=4', true],
  ['Board', 'board', 'panel', 'id=4', false],
  ['Enroll', 'courses/12/enroll', 'enroll', 'courseId=12', true],
  ['Exam', 'exam', 'attempts', 'examId=12', true],
  ['Blank', 'newDocument', 'document', 'id=4', true],
  ['Dokument', 'dokument', 'dokumente', '', true],
])('after the link %s has led to /%s, a POST to /%s asks or not', (name, route, path, body, expected) => {
  const [from, page] = ['https://app.example.com/', `https://app.example.com/${route}`];
  const cause = { ...moveOf(`link: ${name}`, from), href: page };
  const request = requestOf('POST', `api/${path}`, body, from);
  expect(rate({ kind: 'request', url: page, request }, [], [cause]).risk === 'destructive').toBe(expected);
});

test.each([
  ['list[ordering]=made', false],
  ['classId=3', true],
])("a column's heading that posts %s asks: %s", (body, expected) => {
  const page = 'https://app.example.com/';
  const cause = { ...moveOf('link: Present', page), headsColumn: true };
  const request = requestOf('POST', 'api/class', body, page);
  expect(rate({ kind: 'request', url: page, request }, [], [cause]).risk === 'destructive').toBe(expected);
});

test.each([
  ['action=save&name=Oak', true],
  ['action=save&price=19.99', true],
  ['action=set&name=mode&value=off', true],
  ['mode=set&id=12', false],
  ['action=save&file=a.pdf', false],
  ['action=setLimit&limit=50', false],
  ['action=set_currency&currency=EUR', false],
  ['mode=write&board=4', false],
])('opening ?%s asks: %s', (query, expected) => {
  const url = `https://app.example.com/index.php?${query}`;
  expect(rate({ kind: 'navigate', url }, []).risk === 'destructive').toBe(expected);
});

test.each([
  ['Remove', 'cart/change?line=2&quantity=0', 'Your cart', 'act'],
  ['Remove', 'stock/change?line=2&quantity=0', 'Stock', 'destructive'],
  ['Make a payment', 'payments/once.do?step=1', 'Accounts', 'read'],
  ['Make a payment', '4410/bank/payments/once.do', 'Accounts', 'read'],
  ['Make a payment', 'payments/once.do?step=3', 'Accounts', 'destructive'],
])('the link %s to %s, under %s, is %s', (name, path, heading, risk) => {
  const url = 'https://app.example.com/';
  const link = { ...moveOf(`link: ${name}`, url), href: url + path };
  link.target.heading = heading;
  expect(rate(act(link), []).risk).toBe(risk);
});

test.each([
  ['Pages', false],
  ['Reading settings', true],
])('a form that applies a number of rows per page, under %s, asks: %s', (heading, expected) => {
  const url = 'https://app.example.com/list';
  const fields = [{ name: 'own[value]', value: '100', label: 'Items per page' }];
  const form = { method: 'POST', action: url, fields, submitter: 'Apply', isSearch: false, secrets: [] };
  const pressed = { ...moveOf('Apply', url), form };
  pressed.target.heading = heading;
  expect(rate(act(pressed), []).risk === 'destructive').toBe(expected);
});

test.each([
  ['?ls&rtt=34', 'read'],
  ['?empty=1', 'write'],
  ['?ls&do=save&name=x', 'write'],
])("a folder's page that fetches %s makes a %s", (query, rating) => {
  const page = 'https://app.example.com/mail/trash/';
  expect(rateRequest({ method: 'GET', url: page + query, body: '', isScripted: true }, page)).toBe(rating);
});

test.each([
  ['Remove the banner', 'show', []],
  ['Remove the banner', 'run', ['delete']],
  ['Remove the banner', 'show&rm=9', ['delete']],
  ['Delete', 'show', ['delete']],
])('a link %s whose action is %s is rated %j', (name, action, harms) => {
  const url = 'https://app.example.com/';
  expect(rate(act({ ...moveOf(`link: ${name}`, url), href: `${url}?uid=41&action=${action}` }), []).harms).toEqual(
    harms,
  );
});

test.each([
  ['Preview', 'read'],
  ['Save', 'write'],
])("a new record's form with op=%s is a %s", (op, rating) => {
  const url = 'https://app.example.com/node/add';
  expect(rateRequest({ method: 'POST', url, body: `title=Hours&op=${op}`, button: 'op' }, url)).toBe(rating);
});

test.each([
  ['Reset Role', 'members/2/resetRole', true],
  ['Mark Inactive', 'members/2/markInactive', true],
  ['Verify', 'members/2/verify', true],
  ['Set as default shipping address', 'addresses/1/default_for_shipping/', true],
  ['Mark as VIP', 'customer/do/mark-vip?pk=1', true],
  ['Notify', 'customer/action/ping-owner?pks=1,4', true],
  ['Escalate', 'tickets/bulk-actions/escalate?ticket_ids[]=1', true],
  ['Go', 'list.php?bulk_action=escalate&selected[]=4', true],
  ['Go', 'list.php?bulk_action=-1&selected[]=4', false],
  ['Compare', 'plans/actions/compare?ids=1,4', false],
  ['Go', 'orders/action/load-truck?pks=1,2', true],
  ['Rescan', '?scan', true],
  ['Reload config', '?reload=cfg', true],
  ['Reload', '?reload=1', false],
  ['Restock', 'product/1/restock/', true],
  ['Labels', 'customer/action/print-labels?pks=1,4', false],
  ['Features', 'products/2/features', false],
  ['Reset Password', 'members/2/resetPasswordForm', false],
])('the link %s to %s acts at once: %s', (name, path, expected) => {
  const url = 'https://app.example.com/';
  expect(rate(act({ ...moveOf(`link: ${name}`, url), href: url + path }), []).harms.includes('submit')).toBe(expected);
});

test.each([
  ['GET', 'history.cgi', {}, false],
  ['GET', 'tickets/7/summary', {}, true],
  ['GET', 'wifi.cgi', {}, true],
  ['POST', 'basket/', { page: 'Basket', changes: [{ label: 'form-0-quantity', from: '1', to: '2' }] }, false],
  ['POST', 'stock/', { page: 'Stock', changes: [{ label: 'form-0-quantity', from: '1', to: '2' }] }, true],
])('Update, by %s to %s, asks or not', (method, path, facts, expected) => {
  const url = 'https://app.example.com/';
  const fields = [{ name: 'form-0-quantity', value: '2' }];
  const form = { method, action: url + path, fields, submitter: 'Update', isSearch: false, secrets: [] };
  expect(rate(act({ ...moveOf('Update', url), form, ...facts }), []).risk === 'destructive').toBe(expected);
});

test.each([
  ['variant_set-0-DELETE', 'on', 'delete'],
  ['product[variants_attributes][0][_destroy]', '1', 'delete'],
  ['product[variants_attributes][0][_destroy]', 'false', 'submit'],
])('a Save that sends %s=%s is a %s', (name, value, harm) => {
  const url = 'https://app.example.com/';
  const form = {
    method: 'POST',
    action: url,
    fields: [{ name, value }],
    submitter: 'Save',
    isSearch: false,
    secrets: [],
  };
  expect(rate(act({ ...moveOf('Save', url), form }), []).harms).toEqual([harm]);
});
