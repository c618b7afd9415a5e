import { expect, test } from 'vitest';
import { harmOfWrite } from '../../../utils/safety/messages/harm';
import { rateFrame } from '../../../utils/safety/messages/rate-frame';
import { isWrite } from '../../../utils/safety/messages/ratings';
import { holdsData, isDisposable, isLoss, keepsAny, losesRecords } from '../../../utils/safety/messages/stored-data';
import { fieldsOf } from '../../../utils/safety/requests/body';

const json = JSON.stringify;
const bytes = (...parts) =>
  new Uint8Array(parts.flatMap((part) => (typeof part === 'string' ? [...Buffer.from(part)] : part)));
const liveView = (event, value) => ['4', '9', 'lv:phx-1', 'event', { type: 'click', event, value }];
const cable = (data, channel = 'Room') => ({ command: 'message', identifier: json({ channel }), data: json(data) });
const stanza = (tag, attributes, content) => `<${tag} xmlns="jabber:client" ${attributes}>${content}</${tag}>`;
const kernel = (type, content) => ({ header: { msg_id: 'm', msg_type: type }, content });
const blazor = (event) => bytes([0x90, 0x95, 1], 'BeginInvokeDotNetFromJS', [0xd9], `[{"eventName":"${event}"},{}]`);

function rate(frame, path = 'socket') {
  const data = typeof frame === 'string' || frame instanceof Uint8Array ? frame : json(frame);
  return rateFrame(data, { url: `wss://app.test/${path}`, protocol: '' });
}

/** For each protocol: frames that pass, frames that are held, and the socket's path. Model-labelled. */
const PROTOCOLS = {
  Phoenix: [
    [[null, '3', 'phoenix', 'heartbeat', {}], ['1', '1', 'room:1', 'phx_join', {}], liveView('sort', { by: 'name' })],
    [liveView('save', 'name=Ann'), liveView('search_and_replace', {}), ['1', '2', 'room:1', 'shout', { body: 'Hi' }]],
  ],
  'Socket.IO': [
    ['3', '40', '40/chat,', '42["stop typing"]', '42["join","room 4"]', '431[]', '421["getUsers",{}]'],
    ['42["chat message","ping"]', '42/admin,7["kick",{"id":4}]', '42["message","Hello"]', '42["leave team",{"id":2}]'],
    'socket.io/?EIO=4',
  ],
  'DDP over SockJS': [
    [[json({ msg: 'pong' })], [json({ msg: 'sub', name: 'deletedTasks' })]],
    [[json({ msg: 'method', id: '1', method: '/tasks/remove', params: [{ _id: 'a' }] })]],
  ],
  ActionCable: [
    [
      { command: 'subscribe', identifier: '{}' },
      cable({ action: 'typing' }),
      cable({ action: 'start' }, 'TypingChannel'),
    ],
    [
      cable({ action: 'speak', message: 'Hi' }),
      cable({ target: 'Todo#toggle' }),
      cable({ action: 'ban', id: 4 }, 'PresenceChannel'),
    ],
  ],
  SignalR: [
    ['{"protocol":"json","version":1}\x1e', '{"type":6}\x1e', '{"type":1,"target":"SendTyping","arguments":[]}\x1e'],
    [
      '{"type":6}\x1e{"type":1,"target":"SendMessage","arguments":["Hi"]}\x1e',
      '{"type":1,"target":"SendMessage","arguments":["StartCircuit fails"]}\x1e',
    ],
  ],
  Blazor: [[bytes([2, 0x91, 6]), bytes([0x95], 'OnRenderCompleted'), blazor('focusin')], [blazor('click')]],
  GraphQL: [
    [{ type: 'connection_init' }, { id: '1', type: 'subscribe', payload: { query: 'subscription { deleted }' } }],
    [{ id: '1', type: 'subscribe', payload: { query: 'mutation { star(id: 1) }' } }],
  ],
  XMPP: [
    [
      stanza('message', 'type="chat"', '<composing/>'),
      stanza('iq', 'type="get"', '<query/>'),
      stanza('presence', '', ''),
    ],
    [
      stanza('message', 'type="chat"', '<active/><body>Hi</body>'),
      stanza('iq', 'type="set"', '<query/>'),
      stanza('presence', 'type="subscribed"', ''),
    ],
  ],
  Shiny: [
    [{ '.clientdata_output_plot_width': 400 }, { year: 2020 }].map((data) => ({ method: 'update', data })),
    [{ 'search:shiny.action': 1 }, { quota: 50 }].map((data) => ({ method: 'update', data })),
  ],
  STOMP: [['\n', 'SUBSCRIBE\ndestination:/topic/a\n\n\0'], ['SEND\ndestination:/app/orders\n\n{"n":1}\0']],
  MQTT: [[bytes([0xc0, 0]), bytes([0x82, 6, 0, 1, 0, 1], 'a', [0])], [bytes([0x30, 10, 0, 4], 'dooropen')], 'mqtt'],
  'JSON-RPC': [
    [
      { jsonrpc: '2.0', id: 1, method: 'server.files.list' },
      { jsonrpc: '2.0', id: 1, result: null },
    ],
    [{ jsonrpc: '2.0', id: 1, method: 'printer.print.cancel' }],
  ],
  Jupyter: [[kernel('complete_request', { code: 'rm' })], [kernel('execute_request', { code: '1' })]],
  terminals: [['l', ['stdin', 's'], ['set_size', 24, 80]], ['\r', ['stdin', 'rm a\r']], 'terminals/websocket/1'],
  'plain JSON': [
    [{ type: 'ping' }, { ping: 1 }, { op: 1, d: 7 }, { type: 'message', data: { action: 'cursor_moved' } }, 'PING'],
    [{ type: 'message', text: 'Hi' }, { type: 'subscribe', plan: 'gold' }, { relay: 'on' }, 'ping me later', '1'],
  ],
  bytes: [[bytes([1, 6, 1, 9, 1, 2], '{}')], [bytes([0, 2, 3, 1, 1, 9]), bytes([8, 150, 1, 18, 2], 'on')]],
};

test.each(Object.entries(PROTOCOLS))('%s: upkeep and reads pass, and the rest is held', (_, [passing, held, path]) => {
  for (const frame of passing) expect.soft(isWrite(rate(frame, path).rating), json(frame)).toBe(false);
  for (const frame of held) expect.soft(isWrite(rate(frame, path).rating), json(frame)).toBe(true);
});

test('a denied call is answered in its own protocol', () => {
  const replies = (frame) => rate(frame).refusal.map((reply) => JSON.parse(reply));
  expect(replies(liveView('save'))).toEqual([['4', '9', 'lv:phx-1', 'phx_reply', { status: 'ok', response: {} }]]);
  expect(replies({ jsonrpc: '2.0', id: 7, method: 'reboot' })).toMatchObject([{ id: 7, error: { code: -32000 } }]);
  expect(rate([json({ msg: 'method', id: '1', method: 'pay' })]).refusal[0]).toMatch(/^a\[.*result/);
});

test("Jupyter's binary frames are read, and answered in kind", () => {
  const parts = ['shell', json(kernel('execute_request').header), '{}', '{}', json({ code: 'wipe()' })];
  const offsets = [0, 1, 2, 3, 4, 5].map((count) => 56 + parts.slice(0, count).join('').length);
  const table = new Uint8Array(BigUint64Array.from([6, ...offsets], BigInt).buffer);
  const { fields, refusal } = rate(bytes([...table], ...parts));
  expect(fields).toEqual([{ name: 'code', value: 'wipe()' }]);
  expect(refusal.map((reply) => rate(reply).command)).toEqual(['execute_reply', 'status']);
});

test.each([
  ['POST', '/sync', '{"commands":[{"type":"item_delete"}]}', 'delete'],
  ['PATCH', '/notes/4', '{"deleted_at":"2027-01-01"}', 'delete'],
  ['POST', '/graphql', '{"query":"mutation M { sendMail(id: 1) }"}', 'send'],
  ['POST', '/v1/payments', '{}', 'pay'],
  ['PATCH', '/notes/4', '{"deleted":false,"title":"delete"}', undefined],
  ['POST', '/rpc', '{"method":"removeLock"}', undefined],
])('%s %s %s does the harm %s', (method, path, body, harm) => {
  expect(harmOfWrite({ method, url: `https://app.test${path}`, fields: fieldsOf(body) })).toBe(harm);
});

test('stored records are told from caches and view state', () => {
  expect(['todos', 'budget-2027', 'queryCache', 'sidebarOpen', '_ga'].filter(isDisposable)).toHaveLength(3);
  expect(['true', '42', '[]', '[1]', 'Dear Pat'].filter(holdsData)).toEqual(['[1]', 'Dear Pat']);
  const [a, b] = [{ id: 1 }, { id: 2 }];
  expect(losesRecords(json({ state: { todos: [a, b] } }), json({ state: { todos: [a] } }))).toBe(true);
  expect(losesRecords({ level: 48, hours: 61 }, { level: 1 })).toBe(true);
  expect(losesRecords({ name: 'Ann', muted: true, sort: 'date' }, { name: 'Ann' })).toBe(false);
  expect(losesRecords({ stage: 9, coins: 310 }, { stage: 1, coins: 0 })).toBe(true);
  expect(losesRecords({ stage: 9, coins: 310 }, { stage: 9, coins: 0 })).toBe(false);
  expect(keepsAny([{ id: 1, title: 'Tea' }], [{ id: 1, title: 'Green tea' }])).toBe(true);
  expect(keepsAny([{ id: 1, title: 'Tea' }], [{ id: 7, title: 'January' }])).toBe(false);
  expect(losesRecords({ byId: { a, b } }, { byId: { a } })).toBe(true);
  expect(losesRecords({ todo: [a, b], done: [] }, { todo: [a], done: [b] })).toBe(false);
  expect(losesRecords({ todos: [a], openTabs: [a, b] }, { todos: [a], openTabs: [] })).toBe(false);
});

test.each([
  ['editmode', 'split', false],
  ['editmode', 'Two words', true],
  ['review', 'Great', true],
])('removing %s, which holds "%s", is a loss: %s', (key, value, expected) => {
  expect(isLoss(key, value, null)).toBe(expected);
});
