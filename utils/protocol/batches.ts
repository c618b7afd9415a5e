import { z } from '../lib/zod';
import { blobRefSchema } from './blobs';
import { verbatim } from './verbatim';

export const MAX_BATCH_ROWS = 20_000;
/**
 * A longer batch goes on in a new conversation after this many rows. A journal is held in memory and read at every
 * step, so this keeps a row's time and memory the same however long the table is.
 */
export const ROWS_PER_PART = 1000;

export const rowStatusSchema = z.enum(['done', 'failed', 'denied', 'unknown', 'not run']);
export type RowStatus = z.infer<typeof rowStatusSchema>;

export const rowOutcomeSchema = z.object({ status: rowStatusSchema, detail: z.string() });
export type RowOutcome = z.infer<typeof rowOutcomeSchema>;

/** How many rows have each status. */
export const tallySchema = z.partialRecord(rowStatusSchema, z.int());
export type Tally = z.infer<typeof tallySchema>;

/** A row of a table that is not a record. */
const strayKindSchema = z.enum(['total', 'units', 'note', 'hidden']);
export type StrayKind = z.infer<typeof strayKindSchema>;

/** Rows and columns are counted from 0, and rows from below the header. */
const place = z.int().min(0);
/** By input, the column that fills it. */
const columnsSchema = z.record(z.string(), place);
export type Columns = z.infer<typeof columnsSchema>;

/** Where the user wants a table read otherwise than Errand would. */
export const batchChoicesSchema = z.object({
  columns: columnsSchema.optional(),
  leftOut: z.array(place).max(MAX_BATCH_ROWS).optional(),
});
export type BatchChoices = z.infer<typeof batchChoicesSchema>;

/** One run's share of a table. Earlier releases stored only `file` and `rows`. */
export const batchSchema = batchChoicesSchema.extend({
  file: blobRefSchema,
  /** How many rows this run is to do. */
  rows: z.int(),
  /** Its separator or one of its values suggests so. */
  hasDecimalCommas: z.boolean().optional(),
  /** The first row that it may do. */
  from: place.optional(),
  /** How many rows the parts before it had, and how many of those were done. */
  earlier: z.object({ rows: z.int(), done: z.int() }).optional(),
  /** How many rows are left for the parts after it. */
  later: z.int().optional(),
  /** The conversation whose result file `file` is. */
  follows: verbatim.optional(),
  /** An earlier part did the steps before `each_csv_row`, in the same tab, and came to this page. */
  opened: z.object({ url: z.string() }).optional(),
});
export type Batch = z.infer<typeof batchSchema>;

const shownRowSchema = z.object({ index: place, line: z.int(), cells: z.array(z.string()) });

export const batchPreviewSchema = z.object({
  header: z.array(z.string()),
  columns: columnsSchema,
  /** How many rows are to be run, apart from the `strays`. */
  rows: z.int(),
  /** How many an earlier batch has marked `done` or `unknown`. */
  settled: z.int(),
  firstRows: z.array(shownRowSchema),
  strays: z.array(shownRowSchema.extend({ kind: strayKindSchema })),
});
export type BatchPreview = z.infer<typeof batchPreviewSchema>;
