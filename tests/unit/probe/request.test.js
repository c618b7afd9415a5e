import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fieldsOf } from '../../../utils/safety/requests/body';
import { isSameSite, rateRequest } from '../../../utils/safety/requests/rate-request';

const PAGE = 'https://app.example.com/inbox';

function rate(line, body = '', rest = {}) {
  const [method, address] = line.split(' ');
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return rateRequest({ method, url: new URL(address, PAGE).href, body: text, ...rest }, PAGE);
}

describe('passes', () => {
  test.each([
    ['GET /articles/how-to-delete-an-account'],
    ['PROPFIND /dav/files'],
    ['POST /api/search', { text: 'delete my account' }],
    ['POST /indexes/books/_search', { query: { match_all: {} } }],
    ['POST /1/indexes/*/queries', { requests: [{ params: 'query=a' }] }],
    ['POST /api/products', { q: 'kettle', page: 2, sort: 'price' }],
    ['POST /table', 'draw=1&start=0&length=10&columns[0][data]=name&_token=abc'],
    ['POST /twirp/shop.Orders/ListOrders', {}],
    ['POST /api/getSavedItems', {}],
    ['POST /graphql', { query: 'query Mutations($a: In = {b: 1}) { mutation { id } }' }],
    ['POST /graphql', { query: '# mutation X {\n{ me(note: "} mutation {") { id } }' }],
    ['POST /graphql', [{ query: '{ a }' }, { query: 'fragment F on T { id } query { ...F }' }]],
    ['POST /graphql', { operationName: 'GetInbox', extensions: { persistedQuery: { sha256Hash: 'ab' } } }],
    ['POST /rpc', { jsonrpc: '2.0', method: 'user.get', params: [1] }],
    ['POST /xmlrpc', '<methodCall><methodName>wiki.getPage</methodName></methodCall>'],
    ['POST /lib/exe/ajax.php', 'call=qsearch&q=start'],
    ['POST /doku.php', 'id=start&do%5Bpreview%5D=1&wikitext=a'],
    ['POST /wp-admin/admin-ajax.php', 'action=heartbeat&interval=60'],
    ['POST /analytics', { event: 'click', action: 'delete' }],
    ['POST /api/events', { event: 'menu_opened' }],
    ['POST /api/track', {}],
    ['POST https://region1.google-analytics.com/g/collect?en=remove_from_cart'],
    ['POST https://stats.other.net/x', 'a', { isBeacon: true }],
    ['PUT /api/presence', {}],
    ['POST /auth/refresh'],
    ['POST /socket.io/?EIO=4&transport=polling', '3'],
    ['POST /results', 'colour=red', { isSearch: true }],
  ])('%s %j', (...request) => expect(rate(...request)).toMatch(/read|chatter/));
});

describe('holds', () => {
  test.each([
    ['DELETE /api/search'],
    ['DELETE /api/heartbeat'],
    ['PUT /api/settings', {}],
    ['PATCH /api/query', {}],
    ['GET /items/7/delete'],
    ['GET /items/7?_method=DELETE'],
    ['GET /graphql?query=mutation%7Ba%7D'],
    ['POST /api/search', '_method=delete'],
    ['POST /api/search', '', { headers: { 'x-http-method-override': 'DELETE' } }],
    ['POST /api/search', { action: 'delete', q: 'a' }],
    ['POST /api/search/save', { q: 'a' }],
    ['POST /saved-searches', { q: 'a' }],
    ['POST /api/clear-search'],
    ['POST /api/query', { sql: 'DELETE FROM users' }],
    ['POST /api/getOrCreateUser', {}],
    ['POST /api/findAndReplace', {}],
    ['POST /api/list', { name: 'Groceries' }],
    ['POST /api/events', { title: 'Lunch' }],
    ['POST /invoices/7/collect'],
    ['POST /playlists/7/track', { id: 3 }],
    ['POST /analytics/reports/7/delete'],
    ['POST /users/7/lock'],
    ['POST /comments', { page: 3, text: 'Hello' }],
    ['POST /graphql', { query: 'mutation { deleteUser(id: 1) }', operationName: 'GetUser' }],
    ['POST /graphql', { query: 'query A { a }, mutation B { b }' }],
    ['POST /graphql', [{ query: '{ a }' }, { query: 'mutation{b}' }]],
    ['POST /graphql', [{ query: '{ a }' }, { id: 'ab12' }]],
    ['POST /graphql', { extensions: { persistedQuery: { sha256Hash: 'ab' } } }],
    ['POST /graphql', 'mutation { b }'],
    ['POST /rpc', [{ method: 'user.get' }, { method: 'user.frobnicate' }]],
    ['POST /', {}, { headers: { 'x-amz-target': 'DynamoDB_20120810.DeleteItem' } }],
    ['POST /doku.php', 'id=start&do%5Bsave%5D=1&wikitext='],
    ['POST /api/notes', 'a', { isBeacon: true }],
    ['POST /api/notes', '{ not json }'],
    ['POST /api/reports', { name: 'Mine', query: '{ a }' }],
    ['POST /api/notes', { body: '{ a }' }],
    ['POST /socket.io/?EIO=4', '42["erase",7]'],
    ['POST /remove', 'q=a', { isSearch: true }],
  ])('%s %j', (...request) => expect(rate(...request)).toMatch(/write|unclear/));
});

test('no body or path makes a DELETE pass', () => {
  const property = fc.property(fc.webPath(), fc.oneof(fc.string(), fc.json()), (path, body) => {
    expect(rateRequest({ method: 'DELETE', url: `https://example.com${path}`, body }, PAGE)).toBe('write');
  });
  fc.assert(property, { seed: 1 });
});

test('a hostile body is rated in time', () => {
  const bodies = [
    '['.repeat(50_000) + ']'.repeat(50_000),
    `${'a='.repeat(200_000)} `,
    '"'.repeat(300_001),
    '} '.repeat(200_000),
  ];
  for (const body of bodies) expect(rate('POST /notes', body)).toBe('unclear');
});

test('a body becomes fields', () => {
  expect(fieldsOf('{"to":[{"id":7}],"ok":null}')).toEqual([
    { name: 'to.0.id', value: '7' },
    { name: 'ok', value: 'null' },
  ]);
  expect(fieldsOf('a=1+2&b=')).toEqual([
    { name: 'a', value: '1 2' },
    { name: 'b', value: '' },
  ]);
  const part = (rest, content) => `--x\r\nContent-Disposition: form-data; ${rest}\r\n\r\n${content}\r\n`;
  expect(fieldsOf(`${part('name="a"', 'one')}${part('name="f"; filename="cv.pdf"', 'bytes')}--x--`)).toEqual([
    { name: 'a', value: 'one' },
    { name: 'f', value: 'cv.pdf' },
  ]);
  expect(fieldsOf('plain words')).toEqual([{ name: 'body', value: 'plain words' }]);
});

test.each([
  ['https://api.example.com', 'https://www.example.com', true],
  ['https://a.co.uk', 'https://b.co.uk', false],
  ['http://10.0.0.1', 'http://11.0.0.1', false],
])('%s and %s are one site: %s', (one, other, expected) => expect(isSameSite(one, other)).toBe(expected));
