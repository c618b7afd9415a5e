// Checks that every JSON file from a user gets.

import { IN_PLAIN_WORDS, withPlace } from '../i18n/faults';
import { msg, sentences, UserFailure } from '../i18n/messages';
import type { z } from '../lib/zod';

const MOST_NAMES = 8;
const LONGEST_NAME = 60;

/** Names from a file, for a refusal. The file may hold any number, of any length. */
export function briefly(names: string[]): string {
  const shown = names
    .slice(0, MOST_NAMES)
    .map((name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name));
  return [...shown, ...(names.length > MOST_NAMES ? ['…'] : [])].join(', ');
}

/** `kind` names the file in a refusal, which gives the place of its first fault. */
export function checkFile<Value>(
  kind: 'routine' | 'recording' | 'backup',
  data: unknown,
  schema: z.ZodType<Value>,
  maxDepth: number,
): Value {
  if (isDeeperThan(maxDepth, data)) throw new UserFailure(msg('tooDeep', msg(`fileKind_${kind}`), maxDepth));
  const parsed = parseToFirstFault(schema, data);
  if (parsed?.success) return parsed.data;
  const [first] = parsed?.error.issues.slice(0, 1).map(abridged).map(withPlace) ?? [];
  throw new UserFailure(sentences(msg('invalidFile', msg(`fileKind_${kind}`)), first));
}

/** Zod goes on past some kinds of fault even so, and overflows the stack on a few hundred thousand of them. */
function parseToFirstFault<Value>(schema: z.ZodType<Value>, data: unknown) {
  const options = { ...IN_PLAIN_WORDS, abortEarly: true };
  try {
    return schema.safeParse(data, options);
  } catch (error) {
    if (error instanceof Error && ['RangeError', 'InternalError'].includes(error.name)) return undefined;
    throw error;
  }
}

function abridged(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const path = issue.path.map((key) => (typeof key === 'string' ? briefly([key]) : key));
  return issue.code === 'unrecognized_keys' ? { ...issue, path, keys: [briefly(issue.keys)] } : { ...issue, path };
}

function isDeeperThan(depth: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return depth === 0 || Object.values(data).some((item) => isDeeperThan(depth - 1, item));
}
