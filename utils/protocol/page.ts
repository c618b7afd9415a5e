// What the background may ask of the page script in one frame. Pages import only the types.
import { probeCalls } from './page-probe';
import { readingCalls } from './page-reading';
import { z } from './zod';

export const pageCalls = { ...readingCalls, ...probeCalls };
export type PageCalls = typeof pageCalls;

/** The background deals out refs, so that none is used twice in a conversation, whatever the document. */
export interface RefSupply {
  /** Empty for a top frame; such as `a.` for a frame inside it. */
  prefix: string;
  next: number;
}

export interface PageMessage {
  call: keyof PageCalls;
  params: unknown;
  refs: RefSupply;
}

export const pageAnswerSchema = z.object({
  nextRef: z.int(),
  value: z.unknown().optional(),
  error: z.string().optional(),
});
export type PageAnswer = z.infer<typeof pageAnswerSchema>;
