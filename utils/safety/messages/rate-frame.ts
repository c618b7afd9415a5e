// Rates what a page sends over a WebSocket or a data channel, by the conventions of its protocol.
import { isRecord, parseJson } from '../../lib/text';
import { readBlazor, readJupyter, readMqtt, readStreamlit, readUnknown, readYjs } from './binary-protocols';
import { readJson } from './json-protocols';
import {
  BEAT,
  call,
  type FrameData,
  fieldsIn,
  gravest,
  type Message,
  NOT_SENT,
  plainMessage,
  READ,
  terminalKeys,
  UPKEEP,
  unpacked,
} from './message';

export interface Connection {
  url: string;
  /** The subprotocol, or a data channel's label. */
  protocol: string;
}

/** A larger frame is not parsed, and so cannot be shown to be a read. */
const MAX_READ = 1_000_000;
const RECORD_SEPARATOR = '\x1e';
const TERMINAL = /(?<![a-z])(terminals?|term|xterm|ttyd?|pty|shell|ssh|webssh)(?![a-z])/i;
const SOCKET_IO_EVENT = /^4[25](?:\d+-)?(?:\/[^,]*,)?\d*(\[.*])$/s;
const STOMP = /^(CONNECT|STOMP|SEND|(?:UN)?SUBSCRIBE|N?ACK|BEGIN|COMMIT|ABORT|DISCONNECT)\r?\n(.*?)\r?\n\r?\n(.*)$/s;

const CHAT_STATE = /^(composing|paused|active|inactive|gone|received|displayed|thread|no-store|no-permanent-store)$/;

export function rateFrame(data: FrameData, connection: Connection): Message {
  if (data.length > MAX_READ) return { rating: 'unclear', fields: [{ name: 'data', value: `${data.length} bytes` }] };
  if (typeof data === 'string') return readText(data, connection);
  if (connection.url.includes('/_stcore/stream')) return readStreamlit(data);
  const isMqtt = /mqtt/i.test(connection.protocol + connection.url);
  const known = isMqtt ? readMqtt(data) : (readJupyter(data) ?? readBlazor(data) ?? readYjs(data));
  if (known) return known;
  const text = new TextDecoder().decode(data);
  const isText = isTerminal(connection) || /^([[{]|[A-Z]+\r?\n)/.test(text);
  return isText && !text.includes('\ufffd') ? readText(text, connection) : readUnknown(data);
}

function isTerminal({ url, protocol }: Connection): boolean {
  return TERMINAL.test(`${protocol} ${URL.parse(url)?.pathname}`) || protocol.endsWith('channel.k8s.io');
}

function readText(text: string, connection: Connection): Message {
  const json = parseJson(text);
  if (typeof json === 'object' && json !== null) return readSockJs(json, connection) ?? readJson(json);
  if (isTerminal(connection)) return terminalKeys(text);
  if (/^(\s*|[023](probe)?)$/.test(text)) return BEAT;
  if (text.endsWith(RECORD_SEPARATOR)) return gravest(text.split(RECORD_SEPARATOR).slice(0, -1).map(readSignalR));
  return readSocketIo(text, connection) ?? readStomp(text) ?? readXmpp(text) ?? readLine(text);
}

/** SockJS wraps another protocol's frames in a list of strings. */
function readSockJs(json: object, connection: Connection): Message | undefined {
  const isFrame = (each: unknown) => typeof each === 'string' && /^([[{]|[A-Z]+\r?\n|\n$)/.test(each);
  if (!Array.isArray(json) || json.length === 0 || !json.every(isFrame)) return;
  const message = gravest(json.map((frame) => readText(frame, connection)));
  return { ...message, refusal: message.refusal?.map((reply) => `a${JSON.stringify([reply])}`) };
}

/** https://socket.io/docs/v4/socket-io-protocol/ */
function readSocketIo(text: string, { url }: Connection): Message | undefined {
  const event = parseJson(SOCKET_IO_EVENT.exec(text)?.[1] ?? '');
  if (Array.isArray(event)) {
    const inner = event[0] === 'message' && isRecord(event[1]) ? plainMessage(event[1]) : undefined;
    return inner?.command ? inner : plainMessage(event);
  }
  return /EIO=|socket\.io/.test(url) && /^([156]$|4[0136])/.test(text) ? UPKEEP : undefined;
}

/** Types 1 and 4 invoke a method, 2 streams to one, and 6 is a ping. */
function readSignalR(text: string): Message {
  const record = parseJson(text);
  if (!isRecord(record)) return readLine(text);
  const { type, target, invocationId } = record;
  if (type === 6) return BEAT;
  if (type === 2) return { rating: 'unclear', fields: fieldsIn(record.item) };
  if (type !== 1 && type !== 4) return UPKEEP;
  const blazor =
    target === 'BeginInvokeDotNetFromJS' && readBlazor(new TextEncoder().encode(text.replaceAll('\\"', '"')));
  if (blazor) return blazor;
  const refusal = JSON.stringify({ type: 3, invocationId, error: NOT_SENT }) + RECORD_SEPARATOR;
  return { ...call(String(target), record.arguments), refusal: invocationId === undefined ? [] : [refusal] };
}

function readStomp(text: string): Message | undefined {
  const [, verb, headers = '', body = ''] = STOMP.exec(text) ?? [];
  if (verb !== 'SEND') return verb ? UPKEEP : undefined;
  return call(/^destination:(.*)$/m.exec(headers)?.[1] ?? '', unpacked(body.replace(/\0\s*$/, '')));
}

/** A message with nothing but chat states or receipts, a query, a bare presence, and a stream's own upkeep (RFC 6120). */
function readXmpp(text: string): Message | undefined {
  const [, stanza, attributes = ''] = /^<(message|presence|iq|open|close|r|a)\b([^>]*)>/.exec(text) ?? [];
  if (!stanza || !/jabber:client|urn:(xmpp|ietf:params:xml:ns:xmpp)/.test(attributes)) return;
  const type = /\btype=["'](\w+)/.exec(attributes)?.[1];
  const children = [...text.matchAll(/(?!^)<([\w:-]+)/g)].map(([, name]) => name ?? '');
  if (stanza === 'iq')
    return type === 'get' || type === 'result' ? { ...READ, isHeartbeat: children.includes('ping') } : undefined;
  if (stanza === 'presence') return !type || type === 'unavailable' ? UPKEEP : undefined;
  return children.every((name) => CHAT_STATE.test(name)) ? UPKEEP : undefined;
}

/** Bare text may be a chat line that begins with any word, so only the shortest forms count as commands. */
function readLine(text: string): Message {
  const command = /^(ping|pong|heartbeat|keep-?alive|typing|ack|(un)?sub(scribe)?)([: ]\S*)?\s*$/i.exec(text)?.[1];
  return command ? call(command) : { rating: 'unclear', fields: [{ name: 'text', value: text }] };
}
