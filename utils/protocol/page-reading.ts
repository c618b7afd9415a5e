import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';
import { targetSchema } from './intent';

/** In CSS pixels of a frame's viewport. */
const boxSchema = z.object({ left: z.number(), top: z.number(), right: z.number(), bottom: z.number() });
export type Box = z.infer<typeof boxSchema>;

/** A frame inside a document. */
const frameSlotSchema = z.object({
  /** Names the frame's element for `identifyFrames`. */
  key: z.int(),
  /** The browser's id for it, once that is known. */
  id: z.number().optional(),
  /** Where its viewport lies in its parent's. */
  box: boxSchema,
  /** The part of its own viewport that is on the screen. */
  clip: boxSchema,
  /** The index of the line that stands for it. */
  line: z.int(),
});
export type FrameSlot = z.infer<typeof frameSlotSchema>;

export const frameReplySchema = z.object({ url: z.string(), isBlank: z.boolean(), frames: z.array(frameSlotSchema) });
export type FrameReply = z.infer<typeof frameReplySchema>;

const documentSchema = frameReplySchema.extend({ isPdf: z.boolean() });

/** The refs of a view, each under a digest of what it means. */
const refDigestsSchema = z.record(z.string(), z.string());
export type RefDigests = z.infer<typeof refDigestsSchema>;

/** The part of a view that the site puts around each of its pages. */
const navigationSchema = z.object({ lines: z.array(z.string()), refDigests: refDigestsSchema });
export type Navigation = z.infer<typeof navigationSchema>;

const snapshotSchema = documentSchema.extend({
  title: z.string(),
  /** Differs from one document to the next. */
  document: z.string(),
  lines: z.array(z.string()),
  /** Lines beyond the view: all of them if `isWhole`, else only messages and dialogs. */
  beyond: z.array(z.string()),
  isWhole: z.boolean(),
  /** How many lines in view stand for content that is yet to come. */
  placeholders: z.int(),
  /** Says how much lies above and below the view, and under which headings. */
  outline: z.array(z.string()),
  /** Changes when more or less lies beyond the view. */
  extent: z.string(),
  /** Changes whenever something in view is scrolled. */
  scroll: z.string(),
  refDigests: refDigestsSchema,
  navigation: navigationSchema,
});
export type Snapshot = z.infer<typeof snapshotSchema>;

const matchSchema = z.object({
  line: z.string(),
  isControl: z.boolean(),
  score: z.number(),
  ref: z.string().optional(),
});
export type Match = z.infer<typeof matchSchema>;

const surveySchema = frameReplySchema.extend({
  width: z.number(),
  height: z.number(),
  controls: z.array(z.object({ ref: z.string(), box: boxSchema })),
  secrets: z.array(boxSchema),
});
export type Survey = z.infer<typeof surveySchema>;

export const readingCalls = {
  snapshot: {
    params: z.object({
      scope: z.enum(['view', 'page']),
      ref: z.string().optional(),
      clip: boxSchema.optional(),
      /** That of the tab's last view, in case the page has been loaded again since. */
      refDigests: refDigestsSchema.optional(),
    }),
    reply: snapshotSchema,
  },
  find: {
    params: z.object({ text: z.string(), role: z.string().optional(), most: z.int() }),
    reply: documentSchema.extend({
      matches: z.array(matchSchema),
      total: z.int(),
      /** With no match: the control behind which there is one. */
      opener: z.string().optional(),
      hasMoreOnHover: z.boolean(),
    }),
  },
  locate: {
    params: z.object({ role: z.string(), name: z.string().optional() }),
    reply: frameReplySchema.extend({ targets: z.array(targetSchema) }),
  },
  hasText: {
    params: z.object({ text: z.string() }),
    reply: documentSchema.extend({ found: z.boolean(), isInField: z.boolean() }),
  },
  /** Where to draw refs on a screenshot, and what to paint over. */
  survey: { params: z.object({ clip: boxSchema.optional() }), reply: surveySchema },
  readTable: {
    params: z.object({ ref: z.string() }),
    reply: z.object({
      url: z.string(),
      rows: z.array(z.array(z.string())),
      declaredRows: z.number(),
      /** How many cells had a secret masked. */
      masked: z.int(),
    }),
  },
  expectGreetings: { params: nothing, reply: nothing },
  /** Has a frame tell its parent which id it has. */
  greetParent: { params: z.object({ id: z.number() }), reply: nothing },
  /** The ids of these frames, once the greetings of `greeters` have come. */
  identifyFrames: {
    params: z.object({ keys: z.array(z.int()), greeters: z.array(z.number()) }),
    reply: z.array(z.number().nullable()),
  },
} satisfies Calls;
