// The work that the background hands to the offscreen page, because its libraries are heavy or it may run for long.
import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';

const bytesSchema = z.custom<Uint8Array<ArrayBuffer>>((value) => value instanceof Uint8Array);
export const rowsSchema = z.array(z.array(z.string()));

export const sheetSchema = z.object({
  name: z.string(),
  rows: rowsSchema,
  isHidden: z.boolean().optional(),
  /** By their numbers in the workbook. A filter hides rows too. */
  hiddenRows: z.array(z.int()).optional(),
});
export type Sheet = z.infer<typeof sheetSchema>;

const scriptLimitsSchema = z.object({ ms: z.number(), megabytes: z.int(), characters: z.int() });
export type ScriptLimits = z.infer<typeof scriptLimitsSchema>;

/** What makes a script go on: its code at first, then the result of each call, as JSON. */
const scriptInputSchema = z.union([
  z.object({ code: z.string(), tools: z.array(z.string()), limits: scriptLimitsSchema }),
  z.object({ result: z.string() }),
]);
export type ScriptInput = z.infer<typeof scriptInputSchema>;

/** Where a script has got to. */
export const scriptStepSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('call'), name: z.string(), arguments: z.string() }),
  z.object({ kind: z.literal('returned'), output: z.string() }),
  z.object({ kind: z.literal('threw'), output: z.string() }),
]);
export type ScriptStep = z.infer<typeof scriptStepSchema>;

export const offscreenCalls = {
  /** The lines of each page. */
  readPdf: { params: z.object({ bytes: bytesSchema }), reply: rowsSchema },
  readOfficeFile: {
    params: z.object({ bytes: bytesSchema }),
    reply: z.object({ text: z.string().optional(), sheets: z.array(sheetSchema).optional() }),
  },
  writeWorkbook: { params: z.object({ rows: rowsSchema }), reply: bytesSchema },
  stepScript: { params: z.object({ script: z.string(), input: scriptInputSchema }), reply: scriptStepSchema },
  endScript: { params: z.object({ script: z.string() }), reply: nothing },
} satisfies Calls;
export type OffscreenCalls = typeof offscreenCalls;
