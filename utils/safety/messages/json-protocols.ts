// The envelopes of protocols that send JSON. Each reader gives undefined for a message of another protocol.
import { isRecord } from '../../lib/text';
import { toWords } from '../vocabulary/words';
import {
  BEAT,
  call,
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
import { SHAPES_OUTPUT } from './words';

type Json = Record<string, unknown>;

const refusing = (message: Message, ...replies: unknown[]): Message => ({
  ...message,
  refusal: replies.map((reply) => JSON.stringify(reply)),
});

export function readJson(data: unknown): Message {
  if (Array.isArray(data)) {
    if (data[0] === 'stdin' && typeof data[1] === 'string') return terminalKeys(data[1]);
    if (data.length > 0 && data.every(isRecord)) return gravest(data.map(readJson));
    return phoenixList(data) ?? plainMessage(data);
  }
  if (!isRecord(data)) return plainMessage(data);
  for (const read of [phoenixObject, ddp, actionCable, graphql, jsonRpc, jupyter, firebase, shareDb, shiny, terminal]) {
    const message = read(data);
    if (message) return message;
  }
  return plainMessage(data);
}

/** https://hexdocs.pm/phoenix/writing_a_channels_client.html */
function phoenixList(data: unknown[]): Message | undefined {
  const [joinRef, ref, topic, event, payload] = data;
  if (data.length !== 5 || typeof topic !== 'string' || typeof event !== 'string' || !isRecord(payload)) return;
  return refusing(phoenix(topic, event, payload), [joinRef, ref, topic, 'phx_reply', phoenixReply(topic)]);
}

function phoenixObject({ topic, event, payload, ref }: Json): Message | undefined {
  if (typeof topic !== 'string' || typeof event !== 'string' || !isRecord(payload) || ref === undefined) return;
  return refusing(phoenix(topic, event, payload), { topic, ref, event: 'phx_reply', payload: phoenixReply(topic) });
}

/** LiveView unlocks a control only on "ok", which with no diff says that nothing has changed. */
const phoenixReply = (topic: string) => ({ status: topic.startsWith('lv:') ? 'ok' : 'error', response: {} });

function phoenix(topic: string, event: string, payload: Json): Message {
  if (/^(phx_|cids_|access_token$)/.test(event)) return UPKEEP;
  return topic.startsWith('lv:') && event === 'event'
    ? call(String(payload.event), payload.value)
    : call(event, payload);
}

/** Meteor's protocol. */
function ddp({ msg, id, method, params }: Json): Message | undefined {
  if (msg === 'ping' || msg === 'pong') return BEAT;
  if (msg === 'connect' || msg === 'sub' || msg === 'unsub') return READ;
  if (msg !== 'method') return;
  const result = { msg: 'result', id, error: { error: 403, reason: NOT_SENT } };
  return refusing(call(String(method), params), result, { msg: 'updated', methods: [id] });
}

function actionCable({ command, identifier, data }: Json): Message | undefined {
  if (typeof identifier !== 'string' || typeof command !== 'string') return;
  if (command !== 'message') return UPKEEP;
  const content = unpacked(data);
  // StimulusReflex names its method as `target`.
  const message =
    isRecord(content) && typeof content.target === 'string' && content.target.includes('#')
      ? call(content.target, content)
      : plainMessage(content);
  const isPresence = /"channel": ?"\w*(Typing|Presence|Appearance)\w*"/.test(identifier);
  return isPresence && message.rating !== 'write' ? UPKEEP : message;
}

/** graphql-ws, and the older subscriptions-transport-ws. */
function graphql(data: Json): Message | undefined {
  const { type, id, payload } = data;
  if (/^connection_(init|terminate)$/.test(String(type))) return UPKEEP;
  if ((type === 'complete' || type === 'stop') && typeof id === 'string' && Object.keys(data).length === 2)
    return UPKEEP;
  if ((type !== 'subscribe' && type !== 'start') || !isRecord(payload)) return;
  const { query } = payload;
  if (typeof query !== 'string' && !isRecord(payload.extensions) && !payload.operationName) return;
  if (typeof query === 'string' && !/(^|})\s*mutation\b/m.test(query)) return READ;
  const message: Message = query
    ? { rating: 'write', fields: fieldsIn(payload) }
    : call(String(payload.operationName ?? ''), payload);
  return refusing(message, { id, type: 'error', payload: [{ message: NOT_SENT }] });
}

function jsonRpc({ jsonrpc, id, method, params }: Json): Message | undefined {
  if (jsonrpc === undefined) return;
  // With no method it answers the server. A language server is told of every key, and stores nothing.
  if (typeof method !== 'string' || /^(textDocument\/|\$\/|initialized?$)/.test(method)) return UPKEEP;
  const message = call(method, params);
  return id === undefined ? message : refusing(message, { jsonrpc, id, error: { code: -32000, message: NOT_SENT } });
}

/** https://jupyter-client.readthedocs.io/en/stable/messaging.html */
function jupyter({ header, content }: Json): Message | undefined {
  if (!isRecord(header) || typeof header.msg_type !== 'string' || !isRecord(content)) return;
  const command = header.msg_type;
  if (command === 'debug_request') return content.command === 'evaluate' ? call(command, content) : READ;
  if (command === 'comm_open' || command === 'comm_close') return UPKEEP;
  if (/^(\w*info|complete|is_complete|inspect|history|\w+_subshell)_request$/.test(command)) return READ;
  if (command !== 'execute_request') return { rating: 'unclear', command, fields: fieldsIn(content) };
  if (!content.code) return READ;
  const reply = (channel: string, type: string, answer: Json) => ({
    channel,
    header: { ...header, msg_id: `${header.msg_id}-${type}`, msg_type: type },
    parent_header: header,
    metadata: {},
    content: answer,
  });
  return refusing(
    { rating: 'write', command, fields: [{ name: 'code', value: String(content.code) }] },
    reply('shell', 'execute_reply', { status: 'aborted', execution_count: null }),
    reply('iopub', 'status', { execution_state: 'idle' }),
  );
}

/** The Realtime Database names a request by a letter: put and merge write, and the rest listen or sign in. */
function firebase({ t, d }: Json): Message | undefined {
  if (t !== 'd' || !isRecord(d) || typeof d.a !== 'string' || !isRecord(d.b)) return;
  if (d.a !== 'p' && d.a !== 'm') return READ;
  const message = call(`${d.b.d === null ? 'delete' : 'set'} ${String(d.b.p).replaceAll('/', ' ')}`, d.b);
  return refusing(message, { t, d: { r: d.r, b: { s: 'permission_denied', d: NOT_SENT } } });
}

/** ShareDB names a request by its letters. These shake hands, fetch, subscribe, query and tell of presence. */
function shareDb({ a, c, ch }: Json): Message | undefined {
  const isReading =
    typeof a === 'string' && /^(b?[fsu]|q[fsu]|n[ft]|p[sur]?)$/.test(a) && typeof (c ?? ch) === 'string';
  return isReading || a === 'hs' ? READ : undefined;
}

/** Shiny sends each input as it changes, and also the sizes of its outputs. Any input but a criterion may be stored. */
function shiny({ method, data, ...rest }: Json): Message | undefined {
  if ((method !== 'update' && method !== 'init') || !isRecord(data) || Object.keys(rest).length > 0) return;
  const inputs = Object.keys(data).filter((name) => !name.startsWith('.clientdata_'));
  if (method === 'init' || inputs.length === 0) return UPKEEP;
  return inputs.every((name) => !name.endsWith(':shiny.action') && SHAPES_OUTPUT.test(toWords(name)))
    ? READ
    : undefined;
}

function terminal({ type, op, Op, data, Data }: Json): Message | undefined {
  const keys = data ?? Data;
  return (type ?? op ?? Op) === 'stdin' && typeof keys === 'string' ? terminalKeys(keys) : undefined;
}
