import { z } from './zod';

/** One thing to do in one frame. */
export const pageActionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('click'), ref: z.string(), how: z.enum(['single', 'double', 'right', 'hover']) }),
]);
export type PageAction = z.infer<typeof pageActionSchema>;
