// One message of a live connection, out of its protocol's envelope. Runs in pages too, so it uses no library.
import type { Pattern } from '../../lib/lazy-pattern';
import { isRecord, parseJson } from '../../lib/text';
import type { Field } from '../../protocol/intent';
import { fieldsOf } from '../requests/body';
import { isReadingOperation, isWriting } from '../requests/operations';
import { type Rating, rateRequest } from '../requests/rate-request';
import { makesFinal } from '../requests/reads';
import { givesOrder } from '../requests/signs';
import { hasWritingSql } from '../requests/sql';
import { WIDGET_COMMAND } from '../requests/words';
import { toWords } from '../vocabulary/words';
import { harmOfCommand } from './harm';
import { ALSO_CHANGES, CONNECTION, HEARTBEAT, NO_STREAM, PRESENCE, SUBSCRIPTION, VIEWING } from './words';

export type FrameData = string | Uint8Array<ArrayBuffer>;

export interface Message {
  rating: Rating;
  /** What it asks for, in the application's own word. */
  command?: string;
  fields: Field[];
  /** The connection is closed if this is kept back for long. */
  isHeartbeat?: boolean;
  /** What a server would answer to turn it down, so that the page stops waiting. */
  refusal?: FrameData[];
  /** Keys for a terminal. */
  keys?: string;
}

export const UPKEEP: Message = { rating: 'chatter', fields: [] };
export const BEAT: Message = { ...UPKEEP, isHeartbeat: true };
export const READ: Message = { rating: 'read', fields: [] };
export const NOT_SENT = 'The request was not sent.';

/** In order of how closely they name what is to be done. */
const COMMAND_KEYS = 'action,method,command,cmd,op,operation,event,type,msg_type,kind,topic,t,a,e'.split(',');
const PAYLOAD_KEYS = ['data', 'payload', 'params', 'body', 'message', 'd'];
/** Names an envelope, so the command is inside. */
const ENVELOPE = /^(message|msg|event|request|req|call|rpc|command|cmd|action|data|invoke|emit|dispatch|d|\d*)$/i;
const STEP = /\b(step|stage|wizard)\b/;
/** Stands in for the server when a command is rated as the same call over HTTP would be. */
const ANY_SERVER = 'https://server.invalid/';

export function fieldsIn(data: unknown): Field[] {
  if (data === undefined || data === null) return [];
  return fieldsOf(typeof data === 'string' ? data : JSON.stringify(data));
}

/** A call of the application's own, by its name and arguments. */
export function call(command: string, data?: unknown): Message {
  const fields = fieldsIn(data);
  const words = toWords(command);
  const isHeartbeat = HEARTBEAT.test(words) && words.split(' ').length <= 2 && !harmOfCommand(command);
  return { command, fields, isHeartbeat, rating: isHeartbeat ? 'chatter' : rateCall(command, data, fields) };
}

function rateCall(command: string, data: unknown, fields: Field[]): Rating {
  const words = toWords(command);
  const verb = toWords(command.replace(/.*[./:#]/s, ''));
  const says = (pattern: Pattern) => pattern.test(words) || pattern.test(verb);
  const harm = harmOfCommand(command);
  if (says(PRESENCE) && (!harm || harm === 'send')) return 'chatter';
  if (hasWritingSql(new URL(ANY_SERVER), fields)) return 'write';
  if (/^(get|fetch|load) /.test(verb) && !ALSO_CHANGES.test(verb)) return 'read';
  if (WIDGET_COMMAND.test(verb)) return 'read';
  // Roles and permissions are also looked at.
  if (harm && harm !== 'account') return 'write';
  const keys = fields.map(({ name }) => name);
  // In `auth:changePassword` the first word only names the service.
  const isOwnCommand = verb !== words && isWriting(verb) && !SUBSCRIPTION.test(verb);
  if ((says(SUBSCRIPTION) || says(CONNECTION)) && !isOwnCommand)
    return NO_STREAM.test(toWords(`${command} ${keys}`)) ? 'write' : 'chatter';
  // A wizard's last "next" carries out all that came before it.
  if (makesFinal(command, fields) || (/^next\b/.test(verb) && STEP.test(toWords(`${verb} ${keys}`)))) return 'unclear';
  const viewed = verb === 'stream' ? words : verb;
  if (VIEWING.test(viewed) && !ALSO_CHANGES.test(viewed)) return 'read';
  const url = ANY_SERVER + encodeURIComponent(command.replace(/[/:#]/g, '.'));
  const [only, ...more] = [data].flat();
  const body = more.length === 0 && isRecord(only) ? fieldsIn(only) : fields;
  const rating = rateRequest({ method: 'POST', url, body }, ANY_SERVER);
  if (rating === 'unclear' && isReadingOperation(command) && !givesOrder(body)) return 'read';
  // A name such as `event` or `track` means analytics only in an address.
  return rating === 'chatter' ? 'unclear' : rating;
}

/** JSON of no known protocol: an object with a type, or a list that begins with a name. */
export function plainMessage(data: unknown): Message {
  if (Array.isArray(data) && typeof data[0] === 'string')
    return call(data[0], data.length > 2 ? data.slice(1) : data[1]);
  if (Array.isArray(data) && data.length > 0 && data.every(isRecord)) return gravest(data.map(plainMessage));
  if (!isRecord(data)) return { rating: 'unclear', fields: fieldsIn(data) };
  const keys = Object.keys(data);
  const key = COMMAND_KEYS.find((each) => typeof data[each] === 'string' && !ENVELOPE.test(data[each]));
  if (key) {
    const { [key]: command, ...rest } = data;
    return call(String(command), rest);
  }
  const inner = PAYLOAD_KEYS.map((each) => unpacked(data[each])).find((each) => typeof each === 'object' && each);
  const message = inner ? plainMessage(inner) : undefined;
  if (message?.command) return { ...message, fields: fieldsIn(data) };
  // As in {"ping": 1} and {"subscribe": {…}}.
  const [name, ...others] = keys.filter((each) => !/^(id|seq|ts|time|timestamp)$/.test(each));
  if (!name) return BEAT;
  if (others.length === 0 && name !== 'query') return { ...call(name, data[name]), fields: fieldsIn(data) };
  // Gateways number their operations, and beat with nothing but a sequence number.
  if (typeof data.op === 'number' && others.length === 1 && 'd' in data && typeof (data.d ?? 0) === 'number')
    return BEAT;
  return { ...call('', data), command: undefined };
}

export const unpacked = (value: unknown): unknown => (typeof value === 'string' ? (parseJson(value) ?? value) : value);

const GRAVITY: Record<Rating, number> = { chatter: 0, read: 1, private: 2, unclear: 3, write: 4 };

/** Several messages in one frame go or stay together. */
export function gravest(messages: Message[]): Message {
  const [first = UPKEEP, ...rest] = messages.toSorted((a, b) => GRAVITY[b.rating] - GRAVITY[a.rating]);
  return {
    ...first,
    fields: [...first.fields, ...rest.flatMap(shownFields)],
    isHeartbeat: messages.every(({ isHeartbeat }) => isHeartbeat),
    refusal: messages.flatMap(({ refusal }) => refusal ?? []),
  };
}

export function shownFields({ command, fields }: Message): Field[] {
  return command ? [{ name: 'command', value: command }, ...fields] : fields;
}

/** Keys do nothing lasting until Enter runs the line. */
export function terminalKeys(keys: string): Message {
  return /[\r\n]/.test(keys) ? { rating: 'write', fields: [], keys } : { ...UPKEEP, keys };
}
