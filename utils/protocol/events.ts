// The journal's format. It is public (`--json`, exports): add to it, never rename or remove.

import { z } from '../lib/zod';
import { batchSchema, rowOutcomeSchema } from './batches';
import { type BlobRef, blobRefSchema } from './blobs';
import { approvalLeftSchema, cardSchema, closingSchema, limitKindSchema } from './cards';
import { detailSchema, writeSchema } from './details';
import { intentSchema, pageRequestSchema, riskSchema } from './intent';
import { routineSchema } from './routines';
import { limitsSchema, modeSchema } from './settings';
import { userTextSchema } from './user-text';
import { verbatim } from './verbatim';

export const JOURNAL_VERSION = 1;
/** The id of the agent that talks to the user. It keeps the id across handoffs; delegates get their own. */
export const MAIN_AGENT = 'main';

export const usageSchema = z.object({
  /** Every token of the request, cached ones included. */
  input: z.number(),
  cached: z.number(),
  output: z.number(),
  /** Absent when the price is unknown. */
  dollars: z.number().optional(),
  /** The server gave no count, or a hosted model's price is unknown, so these are our estimate. */
  estimated: z.boolean().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export const callSchema = z.object({
  id: verbatim,
  name: verbatim,
  /** JSON text as the model wrote it, which may be invalid. */
  arguments: z.string(),
});
export type Call = z.infer<typeof callSchema>;

/** A provider's data that must be sent back unchanged, to its origin alone. */
const opaqueSchema = z.object({ origin: verbatim, data: z.unknown() });
export type Opaque = z.infer<typeof opaqueSchema>;

const callStatusSchema = z.enum(['ok', 'failed', 'denied', 'skipped', 'unknown']);
export type CallStatus = z.infer<typeof callStatusSchema>;

/** The English `answer` or `message` beside it as data, where Errand wrote any of that. */
const localized = userTextSchema.optional();

const endingSchema = z.discriminatedUnion('reason', [
  z.object({
    reason: z.literal('finished'),
    answer: z.string(),
    localized,
    outcome: z.enum(['done', 'partial', 'blocked']),
  }),
  /** A reply with no tool call; its text is the answer. */
  z.object({ reason: z.literal('replied'), answer: z.string(), localized }),
  z.object({ reason: z.literal('stopped') }),
  z.object({ reason: z.literal('limit'), limit: limitKindSchema, message: z.string(), localized }),
  z.object({ reason: z.literal('guardrail'), message: z.string(), localized }),
  z.object({ reason: z.literal('failed'), message: z.string(), localized }),
]);
export type Ending = z.infer<typeof endingSchema>;

/** An outside program that uses the browser. Unless the browser was launched for it, it is granted no site unasked. */
const clientSchema = z.object({ name: verbatim, isLaunched: z.boolean() });
export type Client = z.infer<typeof clientSchema>;

function entry<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape });
}

/** The transcript starts afresh: `recap`, which includes the model's `summary`, stands for every event before `from`. */
const freshStart = { summary: z.string(), recap: z.string(), from: z.int() };

export const entrySchema = z.discriminatedUnion('type', [
  entry('run_started', {
    url: z.string(),
    title: z.string(),
    model: verbatim,
    mode: modeSchema,
    limits: limitsSchema,
    /** Granted for this run alone, beside the starting site. */
    allowedSites: z.array(verbatim),
    /** Who started the run, if not the user. */
    client: clientSchema.optional(),
  }),
  /** Follows `run_started` when its client chooses the steps, which it puts into this inbox. */
  entry('client_started', { inbox: verbatim }),
  /** Follows `run_started` when a routine chooses the steps. A batch has its file and its number of rows. */
  entry('routine_started', {
    routine: routineSchema,
    inputs: z.record(z.string(), z.string()),
    batch: batchSchema.optional(),
    /** It begins on the page as that is, as a step does that is tried in the editor. */
    inPlace: z.boolean().optional(),
    /** Nobody is there to log in. */
    isScheduled: z.boolean().optional(),
    /** What the part of the batch before this one had left of its approvals. */
    approvals: z.array(approvalLeftSchema).optional(),
    /** Makes it an undo: by the number of each `fill` step, what its fields must hold for it to be done. */
    undoes: z.record(z.string(), z.array(z.string())).optional(),
  }),
  /** Follows the ending of a batch whose remaining rows the conversation `next` has taken over. */
  entry('batch_continued', { next: verbatim }),
  /** The user chose another mode during the run. It holds from the next decision on. */
  entry('mode_changed', { mode: modeSchema }),
  entry('user_message', { text: z.string(), files: z.array(blobRefSchema) }),
  /** Something the model is told outside a tool result: the current view, or a word from Errand itself. */
  entry('note', { source: z.enum(['page', 'errand']), text: z.string(), url: z.string().optional() }),
  /** Proposes its calls. */
  entry('reply', {
    chosenBy: z.enum(['model', 'routine', 'user', 'script', 'client']),
    model: verbatim.optional(),
    text: z.string(),
    calls: z.array(callSchema),
    usage: usageSchema.optional(),
    opaque: opaqueSchema.optional(),
    ms: z.number(),
    /** How many events there were when it was asked for. A later message was not yet heard. */
    seen: z.int(),
    /** For a routine's call: its step, such as `3.1`, and the row of the batch. */
    step: verbatim.optional(),
    row: z.int().optional(),
    /** What came of that row, on its last call. */
    outcome: rowOutcomeSchema.optional(),
  }),
  entry('call_decided', {
    call: verbatim,
    intent: intentSchema,
    risk: riskSchema,
    /** `allowed` needed no approval, `covered` used a counted one, and a rule `refused` without asking. */
    verdict: z.enum(['allowed', 'approved', 'covered', 'denied', 'refused']),
    /** For `covered`: the card whose count it used. Without one, it repeats what an earlier card showed. */
    counted: verbatim.optional(),
  }),
  /** Stored before the effect. With no result after it, the outcome is unknown. */
  entry('call_dispatched', {
    call: verbatim,
    /** Doing it again would not be the same as doing it once. */
    once: z.boolean().optional(),
  }),
  entry('request_held', { call: verbatim, request: pageRequestSchema }),
  entry('request_settled', { call: verbatim, request: verbatim, fate: z.enum(['released', 'dropped', 'lost']) }),
  entry('call_result', {
    call: verbatim,
    status: callStatusSchema,
    /** Absent from what release 0.1.0 stored. */
    details: z.array(detailSchema).optional(),
    /** What the model is told: the details in words, then whatever was read. */
    text: z.string(),
    /** The page that the text came from. */
    url: z.string().optional(),
    /** The tab now shows another document, or another route. */
    navigated: z.boolean().optional(),
    /** Only the route changed, so refs from before still hold. */
    sameDocument: z.boolean().optional(),
    /** That document is the same page again, and `text` has only its changes. */
    reloaded: z.boolean().optional(),
    /** Shown to the model. */
    images: z.array(blobRefSchema).optional(),
    /** Handed to the user. */
    files: z.array(blobRefSchema).optional(),
    /** A working note, which outlasts compaction. */
    note: z.string().optional(),
    /** The call ends its agent's work. */
    ending: endingSchema.optional(),
  }),
  /** A write that left, or was answered, after its action had ended. It replaces an earlier one with its key. */
  entry('write_updated', { call: verbatim, write: writeSchema }),
  /** A page or frame of this site was read for the first time. A file counts as the site `file:ID`. */
  entry('site_read', { site: verbatim }),
  entry('card_raised', { id: verbatim, call: verbatim.optional(), card: cardSchema }),
  entry('card_closed', { id: verbatim, answer: closingSchema }),
  /** The user took back what was left of the count that they gave on this card. */
  entry('approval_revoked', { card: verbatim }),
  /** Opens a delegate's own transcript; `call` is its parent's call. */
  entry('agent_started', {
    name: verbatim,
    task: z.string(),
    call: verbatim,
    /** A script's `task` is its code. */
    kind: z.literal('script').optional(),
  }),
  entry('agent_ended', { ending: endingSchema }),
  entry('compacted', freshStart),
  entry('handed_off', { to: verbatim, ...freshStart }),
  /** A model call beside the loop's own, or any request that was billed and gave no reply that could be used. */
  entry('model_used', { purpose: z.enum(['compaction', 'guardrail', 'routine', 'discarded']), usage: usageSchema }),
  entry('run_ended', { ending: endingSchema }),
  /** Stands for a stored event that does not fit this format, so that the rest of its conversation still opens. */
  entry('unreadable', {}),
]);
/** What a writer appends; the journal adds the envelope. */
export type JournalEntry = z.infer<typeof entrySchema>;

const envelopeSchema = z.object({
  v: z.literal(JOURNAL_VERSION),
  conversation: z.string(),
  /** Counts from 0 without gaps. */
  seq: z.int(),
  /** Milliseconds since 1970. */
  at: z.number(),
  agent: z.string(),
  parent: z.string().optional(),
  /** A secret in it was replaced. */
  masked: z.boolean().optional(),
});

export const eventSchema = z.intersection(envelopeSchema, entrySchema);
export type JournalEvent = z.infer<typeof envelopeSchema> & JournalEntry;
export type EventOf<Type extends JournalEntry['type']> = Extract<JournalEvent, { type: Type }>;

/** The blobs that an event points at. */
export function filesOf(event: JournalEvent): BlobRef[] {
  if (event.type === 'user_message') return event.files;
  if (event.type === 'routine_started') return event.batch ? [event.batch.file] : [];
  return event.type === 'call_result' ? [...(event.images ?? []), ...(event.files ?? [])] : [];
}
