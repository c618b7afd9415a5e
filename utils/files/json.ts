// Checks that every JSON file from a user gets.

import { IN_PLAIN_WORDS, withPlace } from '../i18n/faults';
import { msg, sentences, UserFailure } from '../i18n/messages';
import type { z } from '../lib/zod';

/** `kind` names the file in a refusal, which gives the place of its first fault. */
export function checkFile<Value>(
  kind: 'routine' | 'backup',
  data: unknown,
  schema: z.ZodType<Value>,
  maxDepth: number,
): Value {
  if (isDeeperThan(maxDepth, data)) throw new UserFailure(msg('tooDeep', msg(`fileKind_${kind}`), maxDepth));
  const parsed = schema.safeParse(data, IN_PLAIN_WORDS);
  if (parsed.success) return parsed.data;
  const [first] = parsed.error.issues.slice(0, 1).map(withPlace);
  throw new UserFailure(sentences(msg('invalidFile', msg(`fileKind_${kind}`)), first));
}

function isDeeperThan(depth: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return depth === 0 || Object.values(data).some((item) => isDeeperThan(depth - 1, item));
}
