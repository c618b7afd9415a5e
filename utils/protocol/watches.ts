import { z } from '../lib/zod';
import { userTextSchema } from './user-text';

export const MAX_SAMPLES = 500;

/** When the user wants to be told. */
export const watchRuleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('change') }),
  z.object({ kind: z.enum(['above', 'below']), threshold: z.number() }),
]);
export type WatchRule = z.infer<typeof watchRuleSchema>;

/** A value that every check from `at` to `until` found. */
const sampleSchema = z.object({ at: z.number(), until: z.number(), text: z.string(), number: z.number().optional() });
export type Sample = z.infer<typeof sampleSchema>;

/** Compares what a saved routine reads with what it read before. */
export const watchSchema = z.object({
  /** The `saveAs` of one of the routine's `read` steps. */
  value: z.string(),
  rule: watchRuleSchema,
  /** No check has been made since the rule was changed. */
  isRuleNew: z.boolean().optional(),
  /** The oldest first. */
  samples: z.array(sampleSchema).max(MAX_SAMPLES).default([]),
  /** Since when, and why, checks find no value. */
  broken: z.object({ at: z.number(), cause: userTextSchema }).optional(),
});
export type Watch = z.infer<typeof watchSchema>;
