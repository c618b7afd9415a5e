// Most messages to a worker ask it to compute. This finds those that name a harm. Runs in pages too.
import { isRecord } from '../../lib/text';
import type { Field } from '../../protocol/intent';
import { harmOfCommand } from './harm';
import { fieldsIn, plainMessage, shownFields } from './message';

const COMMAND_KEYS = ['action', 'method', 'command', 'cmd', 'op', 'type'];
/** Words of the plumbing between a page and its worker. */
const PLUMBING = /^(reply|transfer)$/i;

/** The order as a card shows it, if the message is one to delete, pay or send. */
export function orderIn(message: unknown): Field[] | undefined {
  if (!isRecord(message)) return undefined;
  // A proxy for a worker's object, as Comlink makes, names the method by its path.
  const names = [...COMMAND_KEYS.map((key) => message[key]), Array.isArray(message.path) && message.path.at(-1)];
  const command = names.find((name): name is string => typeof name === 'string' && isHarmful(name));
  return command ? shownFields({ rating: 'write', command, fields: fieldsBeside(command, message) }) : undefined;
}

/** Whether a message does no more than bring about a harmless request: it reads, or it holds all that the request carried. */
export function onlyAsksFor(message: unknown, carried: string[]): boolean {
  try {
    const { rating } = plainMessage(message);
    const given = new Set(fieldsIn(message).map(({ value }) => value));
    return rating === 'read' || (carried.length > 0 && carried.every((value) => given.has(value)));
  } catch {
    // A message may refer to itself, which JSON cannot say.
    return false;
  }
}

function isHarmful(command: string): boolean {
  const harm = PLUMBING.test(command) ? undefined : harmOfCommand(command);
  return harm === 'delete' || harm === 'pay' || harm === 'send';
}

function fieldsBeside(command: string, message: unknown): Field[] {
  try {
    return fieldsIn(message).filter(({ value }) => value !== command);
  } catch {
    // A message may refer to itself, which JSON cannot say.
    return [];
  }
}
