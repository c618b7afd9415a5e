// What passes over the port between the background and the page script in one frame. Pages import only the types.

import { z } from '../lib/zod';
import { actingCalls } from './page-acting';
import { collectingCalls } from './page-collecting';
import { noticeSchema, probeCalls } from './page-probe';
import { readingCalls } from './page-reading';
import { valueCalls } from './page-values';

export const pageCalls = { ...readingCalls, ...actingCalls, ...probeCalls, ...collectingCalls, ...valueCalls };
export type PageCalls = typeof pageCalls;

/** The background deals out refs, so that none is used twice in a conversation, whatever the document. */
export interface RefSupply {
  /** Empty for a top frame; such as `a.` for a frame inside it. */
  prefix: string;
  next: number;
}

export interface PageRequestMessage {
  id: number;
  call: keyof PageCalls;
  params: unknown;
  refs?: RefSupply;
}

/** The background ticks while a call waits: its clock, unlike a hidden page's, is never throttled. */
export type ToPage = PageRequestMessage | 'tick';

const answerSchema = z.object({
  id: z.int(),
  nextRef: z.int(),
  value: z.unknown().optional(),
  error: z.string().optional(),
  advice: z.string().optional(),
});
export type PageAnswer = z.infer<typeof answerSchema>;

export const fromPageSchema = z.union([answerSchema, z.object({ notice: noticeSchema })]);
export type FromPage = z.infer<typeof fromPageSchema>;
