import { z } from '../lib/zod';
import { MAX_BATCH_ROWS } from './batches';
import { intentSchema, moveSchema } from './intent';
import { userTextSchema } from './user-text';
import { kind } from './variants';
import { verbatim } from './verbatim';

/** What makes a step destructive. */
export const harmSchema = z.enum([
  'delete',
  'pay',
  'send',
  'publish',
  'upload',
  'account',
  /** A form or a Save that cannot be shown to be harmless. */
  'submit',
  /** A held request. */
  'write',
  /** A yes in a dialog. */
  'confirm',
  /** Leaving a page that warns of unsaved work. */
  'unsaved',
]);
export type Harm = z.infer<typeof harmSchema>;

/** Why the user is asked. One card carries every concern of its step. */
const concernSchema = z.enum([
  ...harmSchema.options,
  'new-site',
  'unoffered-url',
  'carry-data',
  'every-step',
  'unknown-outcome',
  'guardrail',
  'memory',
]);
export type Concern = z.infer<typeof concernSchema>;

/** Wider approvals that a card may offer: up to a count, this site always, this endpoint only reads. */
const offerSchema = z.enum(['count', 'always', 'reads']);
export type Offer = z.infer<typeof offerSchema>;

export const limitKindSchema = z.enum(['steps', 'time', 'tokens', 'money', 'daily-money', 'stuck', 'failures']);
export type LimitKind = z.infer<typeof limitKindSchema>;

export const cardSchema = z.discriminatedUnion('kind', [
  kind('approval', {
    site: verbatim,
    intent: intentSchema,
    concerns: z.array(concernSchema),
    offers: z.array(offerSchema),
    /** For a held request: what was done to the page just before. */
    cause: z.array(moveSchema).optional(),
    /** The request saves a document as it is typed, and approving it covers the later saves of that document. */
    isAutosave: z.boolean().optional(),
  }),
  kind('question', { question: z.string(), choices: z.array(z.string()) }),
  /** The user has the page until they hand it back. */
  kind('handover', {
    /** `message`: the user wrote to a routine, which cannot read. */
    cause: z.enum(['asked', 'paused', 'restart', 'message', 'client', 'login']),
    /** For `asked`: what the agent needs, such as a login. For `client`: who asks. For `login`: the site. */
    need: z.string().optional(),
  }),
  kind('limit', { limit: limitKindSchema, summary: z.string(), localized: userTextSchema.optional() }),
]);
export type Card = z.infer<typeof cardSchema>;

/** What is left of an approval with a count, given on the card `id`. */
export const approvalLeftSchema = z.object({ id: verbatim, card: cardSchema.options[0], left: z.int() });

export type ApprovalCard = Extract<Card, { kind: 'approval' }>;

export const MAX_APPROVAL_COUNT = MAX_BATCH_ROWS;
export const MAX_MESSAGE_LENGTH = 20_000;

/** On a hand-over or a limit, `approve` continues and `deny` stops the run. */
export const answerSchema = z.discriminatedUnion('choice', [
  z.object({
    choice: z.literal('approve'),
    /** Covers this step and the like, this many in all. */
    count: z.int().min(1).max(MAX_APPROVAL_COUNT).optional(),
    remember: z.enum(['always', 'reads']).optional(),
  }),
  z.object({ choice: z.literal('deny'), instruction: z.string().max(MAX_MESSAGE_LENGTH).optional() }),
  z.object({ choice: z.literal('reply'), text: z.string().max(MAX_MESSAGE_LENGTH) }),
]);
export type Answer = z.infer<typeof answerSchema>;

/** A card expires when its run stops, or when what it shows is gone. */
export const closingSchema = z.union([answerSchema, z.object({ choice: z.literal('expired') })]);
export type Closing = z.infer<typeof closingSchema>;
