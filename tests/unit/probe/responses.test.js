import { expect, test } from 'vitest';
import { describeResponse } from '../../../utils/page/probe/main/responses';
import { sentWriteOf } from '../../../utils/safety/requests/sent-write';
import { outcomeOf } from '../../../utils/tabs/write-outcome';

test.each([
  [{ errors: [{ message: 'Locked' }] }, 'Locked'],
  [{ data: { deleteNote: null }, errors: [{ message: 'Locked', path: ['deleteNote'] }] }, 'Locked'],
  [[{ data: { a: 1 } }, { errors: [{ message: 'Locked' }] }], 'Locked'],
  [{ data: { noteDelete: { userErrors: [{ field: ['id'], message: 'Locked' }] } } }, 'Locked'],
  [{ jsonrpc: '2.0', id: 1, error: { code: -1, message: 'Locked' } }, 'Locked'],
  [{ success: false, data: 'Locked' }, 'Locked'],
  [{ ok: false, error: 'Locked' }, 'Locked'],
  [{ status: 'error', message: 'Locked' }, 'Locked'],
  [{ error: { code: 'protected', info: 'Locked' } }, 'Locked'],
  [{ errors: { email: ['Locked'] } }, 'Locked'],
])('a 200 with %j is a refusal', (body, message) => {
  expect(describeResponse(200, JSON.stringify(body), false)).toMatchObject({ isRejection: true, message });
});

test.each([
  { data: { deleteNote: true }, errors: [] },
  { data: { save: { id: 1, owner: null } }, errors: [{ message: 'Hidden', path: ['save', 'owner'] }] },
  { data: { noteDelete: { userErrors: [] } } },
  { jsonrpc: '2.0', id: 1, result: null, error: null },
  { id: 7, status: 'failed', error: 'The build that you just renamed had failed' },
  [{ status: 'error' }],
  { error: 0 },
  { success: true, errors: ['Row 3 was skipped'] },
  'error',
])('a 200 with %j is none', (body) => {
  expect(describeResponse(200, JSON.stringify(body), false)).toMatchObject({ isRejection: false, message: undefined });
});

test.each([
  [{ page: { status: 204 } }, 'accepted'],
  [{ page: { status: 500 } }, 'refused'],
  [{ page: { status: 504 } }, 'unknown'],
  [{ page: { status: 404, redirected: true }, network: { status: 303, location: '/notes/4' } }, 'accepted'],
  [{ network: { status: 302, location: '/login?next=%2Fnotes' } }, 'refused'],
  [{ network: { status: 302, location: '/login' } }, 'accepted'],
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
