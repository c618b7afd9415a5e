import { expect, test } from 'vitest';
import { refusalOf } from '../../../utils/page/probe/main/replies';
import { describeResponse } from '../../../utils/page/probe/main/responses';
import { sentWriteOf } from '../../../utils/safety/requests/sent-write';
import { outcomeOf } from '../../../utils/tabs/write-outcome';

test.each([
  [{ errors: [{ message: 'Locked' }] }, 'Locked'],
  [{ data: { deleteNote: null }, errors: [{ message: 'Locked', path: ['deleteNote'] }] }, 'Locked'],
  [[{ data: { a: 1 } }, { errors: [{ message: 'Locked' }] }], 'Locked'],
  [{ data: { noteDelete: { userErrors: [{ field: ['id'], message: 'Locked' }] } } }, 'Locked'],
  [{ jsonrpc: '2.0', id: 1, error: { code: -1, message: 'Locked' } }, 'Locked'],
  [{ id: 64, error: ['Locked', ['UserError']] }, 'Locked'],
  [{ success: false, data: 'Locked' }, 'Locked'],
  [{ ok: false, error: 'Locked' }, 'Locked'],
  [{ status: 'error', message: 'Locked' }, 'Locked'],
  [{ error: { code: 'protected', info: 'Locked' } }, 'Locked'],
  [{ errors: { email: ['Locked'] } }, 'Locked'],
  [{ d: { IsSuccess: false, Message: 'Locked' } }, 'Locked'],
  [{ code: 50012, msg: 'Locked', data: null }, 'Locked'],
  [{ methodResponses: [['Mailbox/set', { notCreated: { k: { description: 'Locked' } } }, '0']] }, 'Locked'],
  [{ pspReference: '8', resultCode: 'Refused', refusalReason: 'Locked' }, 'Locked'],
  [{ errcode: 7, errmsg: 'Locked' }, 'Locked'],
  [{ arguments: { id: 1 }, result: 'Invalid argument' }, 'Invalid argument'],
  [{ api: { meta: { status: 'failure', message: 'Locked' } } }, 'Locked'],
  [{ component: 'Notes', props: { errors: { title: 'Locked' } } }, 'Locked'],
  [{ components: [{ snapshot: JSON.stringify({ memo: { id: 'x', errors: { a: ['Locked'] } } }) }] }, 'Locked'],
  [{ type: 'failure', status: 400, data: '[{"why":1},"Locked"]' }, 'Locked'],
  [{ actions: [{ id: '3', state: 'ERROR', error: [{ message: 'Locked' }] }] }, 'Locked'],
  [{ responses: [{ id: '1', status: 423, body: { error: { message: 'Locked' } } }] }, 'Locked'],
  [{ data: { saveNote: { __typename: 'LockError', message: 'Locked' } } }, 'Locked'],
  [{ erfolgreich: false, meldungen: [{ text: 'Locked' }] }, 'Locked'],
  [{ respuesta: { estado: 'KO', descripcion: 'Locked' } }, 'Locked'],
  [{ success: false, error: '<b class="x">Locked</b>' }, ' Locked '],
  [{ record: { params: { name: 'Red' }, errors: { name: { message: 'Locked' } } } }, 'Locked'],
  [{ records: [], notice: { message: 'Locked', type: 'error' } }, 'Locked'],
  [{ ok: false, detail: 'Validation error', validation_errors: { title: ['Locked'] } }, 'Locked'],
  [{ ret: -3, info: 'Locked' }, 'Locked'],
  [{ RETURN: [{ TYPE: 'E', MESSAGE: 'Locked' }] }, 'Locked'],
  [{ resultCode: 'X7', resultMsg: '权限不足' }, '权限不足'],
  [{ resultCode: 'E04', resultMsg: 'Locked' }, 'Locked'],
  [[{ error: { json: { message: 'Locked' } } }], 'Locked'],
])('a 200 with %j is a refusal', (body, message) => {
  expect(describeResponse(200, JSON.stringify(body), false)).toMatchObject({ isRejection: true, message });
});

test.each([
  ['bo@a.test, cy@a.test', true],
  ['bo@a.test', false],
])('an ok that lists a refused part, after sending %s, is a refusal: %s', (emails, isRejection) => {
  const body = JSON.stringify({ ok: true, invites: [{ email: 'cy@a.test', ok: false, error: 'Locked' }] });
  expect(describeResponse(200, body, false, JSON.stringify({ emails })).isRejection).toBe(isRejection);
});

const LOCKED = { success: false, error: 'Locked' };
const statuses = (...codes) => codes.map((code) => `<d:status>HTTP/1.1 ${code}</d:status>`).join('');
test.each([
  [{ results: [{ success: true }, LOCKED] }, true],
  [{ results: [LOCKED, LOCKED] }, undefined],
  [[{ data: { a: 1 } }, { errors: [{ message: 'Locked' }] }], true],
  [{ data: { a: { id: 1 }, b: null }, errors: [{ message: 'Locked', path: ['b'] }] }, true],
  [{ data: { b: null }, errors: [{ message: 'Locked', path: ['b'] }] }, undefined],
  [
    [
      { ok: true, id: 'a' },
      { id: 'b', error: 'conflict' },
    ],
    true,
  ],
  [[{ result: { data: { id: 1 } } }, { error: { message: 'Locked' } }], true],
  [[{ result: { data: { json: LOCKED } } }], undefined],
  [{ errors: true, items: [{ index: { status: 201 } }, { index: { status: 400 } }] }, true],
  [{ data: { a: { userErrors: [] }, b: { userErrors: [{ message: 'Locked' }] } } }, true],
  [{ component: 'Notes', props: { errors: { title: 'Locked' }, id: 5 } }, undefined],
  [{ component: 'Notes', props: { error: 'Locked' } }, undefined],
  [{ _links: { self: { href: '/notes' } }, error: 'Locked' }, undefined],
  [{ error: 'Failed to save 1 of 2' }, true],
  [statuses('200 OK', '423 Locked'), true],
  [statuses('424 Failed Dependency', '423 Locked'), undefined],
  [LOCKED, undefined],
])('%j refuses only a part: %s', (body, isPartial) => {
  const page = describeResponse(200, typeof body === 'string' ? body : JSON.stringify(body), false);
  const write = outcomeOf({ url: 'https://a.test/notes', page });
  expect([write.outcome, write.isPartial]).toEqual(['refused', isPartial]);
});

test.each([
  { code: 'E1042', message: 'Welcome' },
  { components: [{ snapshot: JSON.stringify({ data: { success: false }, memo: { id: 'x', errors: [] } }) }] },
  { component: 'Notes', props: { errors: {}, description: 'You cannot undo this' } },
  { description: 'Printer cannot print', _links: { self: { href: '/tickets/5' } } },
  { '@id': '/builds/5', status: 'failed' },
  { resultCode: 'E000', resultMsg: 'Booked' },
  { data: { deleteNote: true }, errors: [] },
  { data: { save: { id: 1, owner: null } }, errors: [{ message: 'Hidden', path: ['save', 'owner'] }] },
  { data: { noteDelete: { userErrors: [] } } },
  { jsonrpc: '2.0', id: 1, result: null, error: null },
  { id: 7, status: 'failed', error: 'The build that you just renamed had failed' },
  [{ status: 'error' }],
  { error: 0 },
  { result: 'Two rows changed' },
  { success: true, errors: ['Row 3 was skipped'] },
  { data: { type: 'checks', id: '9', attributes: { status: 'failed', errors: ['Door'] } } },
  { build: { id: 3, status: 'failed' } },
  { data: [{ status: 'failed' }] },
  { code: 0, msg: 'ok' },
  { code: 20000, message: 'Saved' },
  { errorCode: '0000', errorMessage: 'All is well' },
  { message: 'Saved, but the mail could not be sent' },
  { message: 'Imported with 0 errors' },
  { status: 'ok', message: 'You are already on the list' },
  { component: 'Notes', props: { errors: {}, flash: { error: null } } },
  'Note 4',
])('a 200 with %j is none', (body) => {
  expect(describeResponse(200, JSON.stringify(body), false)).toMatchObject({ isRejection: false, message: undefined });
});

test.each([
  `)]}'\n{"error":"Locked"}`,
  '0:{"a":"$@1","f":""}\n1:{"success":false,"error":"Locked"}\n',
  '<s:Envelope><s:Body><s:Fault><faultstring>Locked</faultstring></s:Fault></s:Body></s:Envelope>',
  '<methodResponse><fault><value><string>Locked</string></value></fault></methodResponse>',
  '<partial-response><error><error-name>E</error-name><error-message><![CDATA[Locked]]></error-message></error>',
  '<?xml version="1.0"?><response><error code="3">Locked</error></response>',
  '<reply><status>error</status><message>Locked</message></reply>',
  '--b\r\nContent-Type: application/http\r\n\r\nHTTP/1.1 423 No\r\n\r\n{"error":{"message":"Locked"}}\r\n--b--',
  'grpc-status: 7\r\ngrpc-message: Locked\r\n',
  '6|error|500|Locked|',
  'Error: Locked',
  'Erreur : Locked',
  '<rsp stat="fail"><err msg="Locked"/></rsp>',
  'ACK=Failure&MESSAGE=Locked',
])('a 200 with the text %j is a refusal', (body) => {
  expect(describeResponse(200, body, false)).toMatchObject({
    isRejection: true,
    message: expect.stringMatching(/Locked$/),
  });
});

test.each([
  '0:{"a":"$@1","f":""}\n1:{"error":"$undefined"}\n',
  '<s:Envelope><s:Body><FaultReport>7</FaultReport></s:Body></s:Envelope>',
  '<response><error>0</error><errors/></response>',
  '<response><job><id>3</id><status>failed</status></job></response>',
  '<!doctype html><pre>\r\n\r\nHTTP/1.1 500 Oh</pre>',
  'grpc-status: 0\r\n',
  'Errors: 0',
  'error=0\nerrortext=No error',
])('a 200 with the text %j is none', (body) => {
  expect(describeResponse(200, body, false).isRejection).toBe(false);
});

test.each([
  [{ status: 'resolved', type: 'error' }, false],
  [{ status: 'resolved', code: 403, message: 'Forbidden' }, true],
  [{ result: 'User is not subscribed' }, false],
  [{ updated: 3, not_updated: 1 }, false],
])('%j refuses the status that was sent: %s', (answer, expected) =>
  expect(describeResponse(200, JSON.stringify(answer), false, '{"status":"resolved"}').isRejection).toBe(expected),
);

test('a status or an error that was itself sent is no refusal', () => {
  const record = JSON.stringify({ status: 'failed', error: 'Door' });
  expect(describeResponse(200, record, false).isRejection).toBe(true);
  expect(describeResponse(200, record, false, record).isRejection).toBe(false);
});

test.each([
  ['{"id":4,"method":"save"}', '{"id":4,"error":{"message":"Locked"}}', '{"id":5,"error":{"message":"Locked"}}'],
  ['SEND\nreceipt:m1\n\n{}', 'ERROR\nreceipt-id:m1\nmessage:Locked\n\n', 'RECEIPT\nreceipt-id:m1\n\n'],
  ['427["save",{}]', '437[{"error":"Locked"}]', '437[{"error":null}]'],
  [
    '["1","8","room","save",{}]',
    '["1","8","room","phx_reply",{"status":"error","response":{"reason":"Locked"}}]',
    '["1","8","room","phx_reply",{"status":"ok"}]',
  ],
  ['{"invocationId":"2","target":"Save"}\x1e', '{"invocationId":"2","error":"Locked"}\x1e', '{"error":"Locked"}\x1e'],
])('the frame %j is refused by its own answer alone', (sent, refusal, other) => {
  expect([refusal, other].map(refusalOf(sent, []))).toEqual([
    { isRejection: true, message: 'Locked', delivery: 'sent' },
    undefined,
  ]);
});

test.each([
  [{ page: { status: 204 } }, 'accepted'],
  [{ page: { status: 500 } }, 'refused'],
  [{ page: { status: 504 } }, 'unknown'],
  [{ page: { status: 404, redirected: true }, network: { status: 303, location: '/notes/4' } }, 'accepted'],
  [{ network: { status: 302, location: '/login?next=%2Fnotes' } }, 'refused'],
  [{ network: { status: 302, location: '/cas/login?service=notes' } }, 'refused'],
  [{ network: { status: 302, location: '/login' } }, 'unknown'],
  [{ network: { status: 302, location: '/login' }, isScripted: true }, 'refused'],
  [{ network: { status: 302, location: '/login' }, formFields: ['new_password'] }, 'accepted'],
  [{ url: 'https://registry.a.test/assign-invoice', network: { status: 302, location: '/login?next=/' } }, 'refused'],
  [{ network: { status: 302, location: '/login' }, formFields: ['passenger_name'] }, 'unknown'],
  [{ url: 'https://a.test/api/profile', network: { status: 302, location: '/login' }, isScripted: true }, 'refused'],
  [{ url: 'https://a.test/api/reset', network: { status: 302, location: '/login' }, isScripted: true }, 'unknown'],
  [{ page: {}, network: { status: 201 } }, 'accepted'],
  [{ page: {}, network: { error: 'net::ERR_CONNECTION_REFUSED' } }, 'refused'],
  [{ page: {}, network: { error: 'net::ERR_EMPTY_RESPONSE' } }, 'unknown'],
  [{ network: { error: 'NS_BINDING_ABORTED' } }, 'unknown'],
  [{ page: {} }, 'unknown'],
  [{}, 'unknown'],
])('a write with %j is %s', (answer, outcome) => {
  expect(outcomeOf({ url: 'https://a.test/notes/4', ...answer }).outcome).toBe(outcome);
});

test('a retry has the key of its first try, and another record has not', () => {
  const keyOf = (body) =>
    sentWriteOf({ method: 'POST', url: 'https://a.test/rpc', body: JSON.stringify(body) }, 'write', 'https://a.test/')
      .key;
  expect(keyOf({ id: 1, csrf_token: 'a' })).toBe(keyOf({ id: 1, csrf_token: 'b' }));
  expect(keyOf({ jsonrpc: '2.0', id: 1 })).toBe(keyOf({ jsonrpc: '2.0', id: 2 }));
  expect(keyOf({ id: 1 })).not.toBe(keyOf({ id: 2 }));
});

test('the next chunk of an upload is no retry of the last', () => {
  const chunk = (offset) => ({
    method: 'PATCH',
    url: 'https://a.test/f',
    body: '',
    headers: { 'upload-offset': offset },
  });
  expect(
    new Set(['0', '9', '9'].map((offset) => sentWriteOf(chunk(offset), 'write', 'https://a.test/').key)).size,
  ).toBe(2);
});

test('a refusal is found inside SockJS', () => {
  const wrap = (message) => JSON.stringify([JSON.stringify(message)]);
  const answer = wrap({ msg: 'result', id: '1', error: { error: 403, reason: 'Locked' } });
  expect(refusalOf(wrap({ msg: 'method', id: '1' }), [])(`a${answer}`)).toMatchObject({ message: 'Locked' });
});
