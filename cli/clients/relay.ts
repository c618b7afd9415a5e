// Native messaging's framing: each message is JSON, after its length in four bytes of the machine's own order.
import type { Server, Socket } from 'node:net';
import { endianness } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { piecesOf } from '../../utils/lib/lines';
import { backgroundMessageSchema, type HostMessage } from '../../utils/protocol/clients';

const HEADER_BYTES = 4;
/** Browsers take 1 MB in one message from a host, and JSON may write one character as six. */
const LONGEST_PIECE = 100_000;
const ORDER = endianness();

export function writeMessage(output: Writable, message: HostMessage): void {
  const body = Buffer.from(JSON.stringify(message));
  const header = Buffer.alloc(HEADER_BYTES);
  header[`writeUInt32${ORDER}`](body.length);
  output.write(Buffer.concat([header, body]));
}

export async function* readMessages(input: Readable): AsyncGenerator<unknown> {
  let bytes = Buffer.alloc(0);
  const firstEnd = () => HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes[`readUInt32${ORDER}`]());
  for await (const chunk of input) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let end = firstEnd(); end <= bytes.length; end = firstEnd()) {
      yield JSON.parse(bytes.toString('utf8', HEADER_BYTES, end));
      bytes = bytes.subarray(end);
    }
  }
}

/** Passes text between the server's clients and the browser, without reading it. Resolves when the browser hangs up. */
export async function relay(
  server: Server,
  fromBrowser: Readable,
  toBrowser: Writable,
  listen: (installId: string) => Promise<void>,
): Promise<void> {
  const sockets = new Map<number, Socket>();
  let latest = 0;
  server.on('connection', (socket) => {
    const connection = ++latest;
    sockets.set(connection, socket);
    socket.setEncoding('utf8').on('data', (received: string) => {
      for (const text of piecesOf(received, LONGEST_PIECE)) writeMessage(toBrowser, { connection, text });
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      sockets.delete(connection);
      writeMessage(toBrowser, { connection });
    });
  });

  for await (const received of readMessages(fromBrowser)) {
    const message = backgroundMessageSchema.parse(received);
    if ('installId' in message) await listen(message.installId);
    else if (message.text === undefined) sockets.get(message.connection)?.destroy();
    else sockets.get(message.connection)?.write(message.text);
  }
}
