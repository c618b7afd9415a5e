// What came of a call, as data. The model's text and the user's are both rendered from it. Add to it, never rename.
import { z } from '../lib/zod';
import { tallySchema } from './batches';
import { targetSchema } from './intent';
import { actionResultSchema } from './page-acting';
import { dialogKindSchema } from './page-probe';
import { placeSchema, sourceSchema } from './routines';
import { userTextSchema } from './user-text';
import { kind } from './variants';
import { verbatim } from './verbatim';

/** A write that reached the network, and what the application made of it. */
export const writeSchema = kind('write', {
  /** The same for a write and the page's retries of it. */
  key: verbatim,
  method: verbatim,
  /** Without its query. */
  url: z.string(),
  /** What it asks for, where its address serves several procedures. */
  command: z.string().optional(),
  outcome: z.enum(['accepted', 'refused', 'unknown']),
  status: z.int().optional(),
  /** It left on a socket or for a worker, where no answer belongs to it. */
  isUnconfirmed: z.boolean().optional(),
  /** It was refused, but the application may have taken some of it. */
  isPartial: z.boolean().optional(),
  /** How a refusal showed, where the status does not say it. An accepted write may have led to a `sign-in` too. */
  cause: z.enum(['network', 'body', 'form', 'page', 'sign-in']).optional(),
  /** The application's or the network's own words. */
  error: z.string().optional(),
});
export type Write = z.infer<typeof writeSchema>;

export const detailSchema = z.discriminatedUnion('kind', [
  /** One thing done to one control. The page's own part is absent if it went before it could tell. */
  kind('action', {
    action: z.enum(['click', 'fill', 'submit', 'press', 'scroll', 'drag', 'type', 'select']),
    target: targetSchema.pick({ ref: true, role: true, name: true }),
    ...actionResultSchema.partial({ report: true }).shape,
  }),
  writeSchema,
  /** A write that was stopped and never left, for another reason than a denial. */
  kind('unsent', { method: verbatim, url: z.string(), cause: z.enum(['abandoned', 'repeated', 'approved-late']) }),
  /** An approved step has only led to the page's own question about it. `answer` is the ref of the one way on. */
  kind('question', { answer: verbatim.optional() }),
  /** An approved step has neither sent anything nor changed the page. */
  kind('no-effect', {}),
  kind('unanswered', { urls: z.array(z.string()) }),
  kind('navigation', {
    url: z.string(),
    stage: z.enum(['requested', 'parsing', 'parsed', 'given-up', 'failed']),
    status: z.int().optional(),
  }),
  /** With `bytes`, it has become a file of the run. */
  kind('download', {
    name: z.string().optional(),
    bytes: z.int().optional(),
    problem: z.enum(['too-large', 'unreadable', 'no-file']).optional(),
    /** Another press would keep the file, or show the page that came in its place. */
    canRetry: z.boolean().optional(),
    status: z.int().optional(),
  }),
  /** Rows that were gathered into a file. No count includes the header. */
  kind('collected', {
    name: z.string(),
    rows: z.int(),
    rowsInFile: z.int(),
    statedTotal: z.int().optional(),
    masked: z.int(),
    presses: z.int(),
    end: z.enum(['end-of-list', 'last-page', 'no-new-rows', 'limit', 'stopped', 'failed']),
    /** The list and its "next" control, as a routine would call them. */
    source: sourceSchema.optional(),
    next: placeSchema.optional(),
  }),
  kind('dialog', { dialog: dialogKindSchema, text: z.string(), accepted: z.boolean(), value: z.string().optional() }),
  kind('tab', {
    change: z.enum(['opened', 'popup', 'switched', 'closed']),
    tab: z.int(),
    url: z.string().optional(),
  }),
  /** The only line that appeared on the page, such as "Address removed". */
  kind('new-line', { text: z.string() }),
  kind('file', {
    name: z.string(),
    bytes: z.int(),
    table: z.object({ rows: z.int(), columns: z.int(), declaredRows: z.number(), masked: z.int() }).optional(),
  }),
  /** What a routine's call found out, for the steps that follow. */
  kind('value', { value: z.union([z.boolean(), z.string(), z.array(z.string())]) }),
  /** A value that a routine read from a page that is in `language`. */
  kind('reading', { name: verbatim, text: z.string(), language: verbatim }),
  /** The statuses in a batch's result file, and how many rows this run has `done`. */
  kind('tally', { tally: tallySchema, done: z.int() }),
  /** The model did a routine's step whose control was not found. */
  kind('repair', {}),
  /** After a routine's call, its tab showed this site's request for a login. */
  kind('login', { site: z.string() }),
  /** Advice for the model, which nothing else needs. */
  kind('hint', { text: z.string() }),
  kind('failure', {
    cause: z.enum(['error', 'denied', 'skipped', 'interrupted']),
    text: userTextSchema,
    /** For the model alone. */
    advice: z.string().optional(),
  }),
]);
export type Detail = z.infer<typeof detailSchema>;
export type DetailOf<Kind extends Detail['kind']> = Extract<Detail, { kind: Kind }>;
