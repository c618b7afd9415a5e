// Checks that every JSON file from a user gets.

import { IN_PLAIN_WORDS, withPlace } from '../i18n/faults';
import { Failure } from '../lib/failure';
import type { z } from '../lib/zod';

/** `kind` names the file in a refusal, which gives the place of its first fault. */
export function checkFile<Value>(kind: string, data: unknown, schema: z.ZodType<Value>, maxDepth: number): Value {
  if (isDeeperThan(maxDepth, data)) throw new Failure(`A ${kind} may nest ${maxDepth} levels deep at most.`);
  const parsed = schema.safeParse(data, IN_PLAIN_WORDS);
  if (parsed.success) return parsed.data;
  const [first = ''] = parsed.error.issues.map(withPlace);
  throw new Failure(`This is not a valid ${kind}. ${first}`);
}

function isDeeperThan(depth: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return depth === 0 || Object.values(data).some((item) => isDeeperThan(depth - 1, item));
}
