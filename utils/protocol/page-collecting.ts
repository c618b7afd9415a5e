import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';
import { sourceSchema } from './routines';

/** What finds a list again in another document, or after it was redrawn. */
const listMarkSchema = z.object({
  shape: z.string(),
  id: z.string(),
  heading: z.string(),
  /** The kinds of part in its first item. */
  parts: z.string(),
  index: z.int(),
  /** What a routine would call it. */
  source: sourceSchema.optional(),
});
export type ListMark = z.infer<typeof listMarkSchema>;

/** What finds a "next" control again. */
const nextMarkSchema = z.object({
  role: z.string(),
  name: z.string(),
  shape: z.string(),
  /** The tags around it. Absent if no other control has its name. */
  path: z.string().optional(),
  fromEnd: z.int(),
  /** The number on it, if it is one of a pager's numbers. */
  page: z.int().optional(),
});
export type NextMark = z.infer<typeof nextMarkSchema>;

/** `column` orders the cells, and need not count from 0 or be without gaps. */
const cellSchema = z.object({ column: z.number(), text: z.string(), link: z.string().optional() });
export type Cell = z.infer<typeof cellSchema>;

/** It replaces an earlier row with its `place`, which also orders the rows. */
const rowSchema = z.object({ place: z.number(), cells: z.array(cellSchema), masked: z.int() });
export type Row = z.infer<typeof rowSchema>;

const columnSchema = z.object({
  column: z.number(),
  name: z.string(),
  /** The kind of part that fills a list of cards' column. Its name depends on which kinds a page shows first. */
  key: z.string().optional(),
  /** Its heading is a tick box, as that of a column for selecting rows is. */
  selects: z.boolean(),
});
export type Column = z.infer<typeof columnSchema>;

const batchSchema = z.object({
  url: z.string(),
  /** Changes when the list shows other rows, as on its next page, and not when it only grows. */
  pass: z.string(),
  columns: z.array(columnSchema),
  /** Those that are new or have changed since the last batch. */
  rows: z.array(rowSchema),
  /** Nothing more can be reached by scrolling, for now. */
  isAtEnd: z.boolean(),
  /** How many rows the page says there are. */
  statedTotal: z.int().optional(),
  /** The number that the page gives itself or its first row, and how many pages it says there are. */
  position: z.object({ at: z.number(), pages: z.number().optional() }).optional(),
});
export type Batch = z.infer<typeof batchSchema>;

export const collectingCalls = {
  /** Begins a collection. The marks stand for the refs from then on. */
  markList: {
    params: z.object({ ref: z.string() }),
    reply: listMarkSchema,
  },
  markNext: { params: z.object({ ref: z.string() }), reply: nextMarkSchema },
  /** Reads and scrolls for about a second. Null if the list is not there. */
  gatherRows: {
    params: z.object({ list: listMarkSchema, mayBeReplaced: z.boolean() }),
    reply: batchSchema.nullable(),
  },
  /** Null if the control is gone or disabled. */
  findNext: { params: z.object({ next: nextMarkSchema, presses: z.int() }), reply: z.string().nullable() },
  /** The page would open this address in a new tab. True if it looks like a file's, and is now among the downloads. */
  divertDownload: { params: z.object({ url: z.string() }), reply: z.boolean() },
  hasDownloads: { params: nothing, reply: z.boolean() },
  /** The downloads that the page has begun since it was last asked. A link's is for the background to fetch. */
  takeDownloads: {
    params: nothing,
    reply: z.array(
      z.object({
        name: z.string(),
        url: z.string().optional(),
        /** Only its address or its words suggest that it is a file. */
        mayBePage: z.boolean().optional(),
        wantsTab: z.boolean().optional(),
        /** The page has sent this form, and the rest is its answer. */
        isPost: z.boolean().optional(),
        isRedirected: z.boolean().optional(),
        status: z.int().optional(),
        disposition: z.string().optional(),
        type: z.string().optional(),
        base64: z.string().optional(),
        problem: z.enum(['too-large', 'unreadable', 'no-file']).optional(),
      }),
    ),
  },
  /** The latest request brought a file. True if the page can hand over the next of its kind. */
  expectFiles: { params: nothing, reply: z.boolean() },
  /** With a `name`, as a link with `download` is. */
  followLink: { params: z.object({ url: z.string(), name: z.string().optional() }), reply: nothing },
  /** A response that the browser still has. No request is sent. */
  readCached: { params: z.object({ url: z.string() }), reply: z.string().nullable() },
} satisfies Calls;
