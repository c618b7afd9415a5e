import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';
import { targetSchema } from './intent';
import { frameReplySchema } from './page-reading';
import { readingSchema } from './routines';

const pageValueSchema = z.object({
  /** What was found: the target, or the element that holds the label. */
  target: targetSchema,
  text: z.string(),
  /** What the page declares around it, such as `de-CH`. */
  language: z.string(),
});
export type PageValue = z.infer<typeof pageValueSchema>;

export const valueCalls = {
  /** Every value that a reading may mean. */
  findValues: { params: readingSchema, reply: frameReplySchema.extend({ values: z.array(pageValueSchema) }) },
  checkLogin: { params: nothing, reply: frameReplySchema.extend({ isAsked: z.boolean() }) },
} satisfies Calls;
