import { EventEmitter } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { placesOn } from '../../../cli/clients/places';
import { starterScript } from '../../../cli/clients/registration';
import { readMessages, relay, writeMessage } from '../../../cli/clients/relay';
import { nameOf } from '../../../cli/mcp/server';
import { LineReader, piecesOf } from '../../../utils/lib/lines';
import { clientNameSchema } from '../../../utils/protocol/clients';

async function messagesIn(chunks) {
  const messages = [];
  for await (const message of readMessages(Readable.from(chunks))) messages.push(message);
  return messages;
}

test('messages are read however the stream is cut', async () => {
  const sent = [{ connection: 1, text: 'é😀\n' }, { connection: 1 }];
  const written = [];
  for (const message of sent) writeMessage({ write: (bytes) => written.push(bytes) }, message);
  const bytes = Buffer.concat(written);
  expect(await messagesIn([bytes])).toEqual(sent);
  expect(await messagesIn([...bytes].map((byte) => Buffer.of(byte)))).toEqual(sent);
});

test('no message to the browser passes 1 MB, even if every character is escaped', async () => {
  const [server, socket, fromBrowser, written] = [new EventEmitter(), new PassThrough(), new PassThrough(), []];
  const relaying = relay(server, fromBrowser, { write: (bytes) => written.push(bytes) });
  const text = '\u0001'.repeat(1_000_000);
  server.emit('connection', socket);
  socket.emit('data', text);
  fromBrowser.end();
  await relaying;
  expect(Math.max(...written.map(({ length }) => length))).toBeLessThan(1024 * 1024);
  expect((await messagesIn(written)).map((piece) => piece.text).join('') === text).toBe(true);
});

test('pieces keep characters whole, and make the same lines again', () => {
  const reader = new LineReader(10);
  const pieces = [...piecesOf('a😀😀\nb😀\n', 2)];
  expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
  expect(pieces.flatMap((piece) => reader.add(piece))).toEqual(['a😀😀', 'b😀']);
  expect(() => reader.add('x'.repeat(11))).toThrow(/too long/);
});

test.each([
  [{ name: 'claude-code', title: 'Claude Code' }, 'Claude Code'],
  [{ name: ' two\nlines\u202e\u200b ' }, 'two lines'],
  [{ name: '😀'.repeat(100) }, expect.stringMatching(/…$/)],
  [{ name: '\u0000' }, 'MCP client'],
  [undefined, 'MCP client'],
])('the client %j is shown as %j', (info, shown) => {
  expect(clientNameSchema.parse(nameOf(info))).toEqual(shown);
});

test("each system's browsers are told where they look", () => {
  const places = (platform) => placesOn({ platform, home: '/h', env: {} }, '/h/.errand');
  const [chrome, , , firefox] = places('darwin').map(({ manifest }) => manifest);
  expect(chrome).toBe('/h/Library/Application Support/Google/Chrome/NativeMessagingHosts/errand.clients.json');
  expect(firefox).toBe('/h/Library/Application Support/Mozilla/NativeMessagingHosts/errand.clients.json');
  expect(places('win32').map(({ registryKey }) => registryKey)).toEqual(
    ['Google\\Chrome', 'Chromium', 'Microsoft\\Edge', 'Mozilla'].map(
      (vendor) => `HKCU\\Software\\${vendor}\\NativeMessagingHosts\\errand.clients`,
    ),
  );
});

test("the host's starter survives odd paths", () => {
  expect(starterScript(['/bin/node', "/o'neil $x/errand.js"], false)).toContain(
    `/bin/node '/o'\\''neil $x/errand.js' `,
  );
  expect(starterScript(['C:\\Program Files\\node.exe', 'C:\\100%\\errand.js'], true)).toContain(
    '"C:\\Program Files\\node.exe" "C:\\100%%\\errand.js" native-host %*',
  );
});
