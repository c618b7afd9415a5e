// What a step would do, as facts read from the page. The gate and the cards see these, never the model's prose.
import { z } from '../lib/zod';
import { kind } from './variants';
import { verbatim } from './verbatim';

export const fieldSchema = z.object({
  /** The name that it is sent under. */
  name: z.string(),
  value: z.string(),
  /** What a form calls it on the page. */
  label: z.string().optional(),
  /** A form sends it without showing it. */
  hidden: z.boolean().optional(),
});
export type Field = z.infer<typeof fieldSchema>;

/** A control as a person would describe it; it stays meaningful after its ref is gone. */
export const targetSchema = z.object({
  ref: verbatim,
  role: verbatim,
  name: z.string(),
  /** The text of its row, card or section. */
  surroundings: z.string(),
  /** It is one of a series, so that `surroundings` tells it from the others. */
  inRow: z.boolean().optional(),
  /** The nearest heading or legend before it. */
  heading: z.string().optional(),
  /** The text of the dialog that it sits in. */
  dialog: z.string().optional(),
});
export type Target = z.infer<typeof targetSchema>;

export const secretKindSchema = z.enum(['password', 'card', 'code']);

export const formFactsSchema = z.object({
  method: verbatim,
  action: z.string(),
  /** What would be sent, with secrets masked. */
  fields: z.array(fieldSchema),
  /** The name of the button that submits, also when a key does the submitting. */
  submitter: z.string(),
  /** Marked up as a search: a search role, a search field, or one lone text field in a GET form. */
  isSearch: z.boolean(),
  secrets: z.array(secretKindSchema),
  /** The browser will not send it as it is. */
  isInvalid: z.boolean().optional(),
  /** It names neither a method nor an address, so a script is likely to send it elsewhere. */
  isUnaddressed: z.boolean().optional(),
});
export type FormFacts = z.infer<typeof formFactsSchema>;

/** What a field holds: its text, or whether it is ticked. */
const stateSchema = z.union([z.string(), z.boolean()]);

export const changeSchema = z.object({
  label: z.string(),
  /** The text of its row, where its label names only the column. */
  row: z.string().optional(),
  from: stateSchema,
  to: stateSchema,
});
export type Change = z.infer<typeof changeSchema>;

/** One thing done to one control. Keys are reported by their effect: Enter on a button is `activate`. */
export const moveSchema = z.object({
  gesture: z.enum(['point', 'activate', 'edit', 'key', 'drop', 'upload']),
  target: targetSchema,
  /** The address of the target's document; for a srcdoc or blank frame, its origin. */
  url: z.string(),
  /** Words that the page attached to the control besides its name: icon names, title, id, classes, data attributes. */
  hints: z.string(),
  /** The text to type, the keys to press, the files to upload or the name of what is dropped. */
  value: z.string().optional(),
  /** For `edit`: a field for a password, a card or a code, or one for several lines. */
  field: z.enum(['secret', 'multiline']).optional(),
  /** What is dropped. */
  source: targetSchema.optional(),
  href: z.string().optional(),
  /** The control declares that it only opens a menu, a dialog or a section. */
  discloses: z.boolean().optional(),
  /** It is in a dialog that has a Save, and so stores nothing before that. */
  awaitsSave: z.boolean().optional(),
  /** It is a list in a form that has a button to submit it. */
  awaitsSubmit: z.boolean().optional(),
  /** It fills the heading of a table's column. */
  headsColumn: z.boolean().optional(),
  /** Present when the move would submit this form. */
  form: formFactsSchema.optional(),
  /** Amounts of money shown with the control. */
  prices: z.array(z.string()),
  /** For a control with no words: what its icon shows, such as "trash". */
  icon: z.string().optional(),
  /** What such a control's class or shape suggests. It is shown, and never judged. */
  looksLike: z.string().optional(),
  /** What the field or the switch holds before the move. */
  before: stateSchema.optional(),
  /** The same in full, where filling it in would put the field back exactly. For a radio button, the chosen one's name. */
  previous: z.string().optional(),
  /** The fields around the control that were edited, and that it may save. */
  changes: z.array(changeSchema).optional(),
  /** How many changes were too many to list. */
  moreChanges: z.int().optional(),
  /** The ticked rows that the control may act on: the first of them, and how many there are. */
  ticked: z.object({ names: z.array(z.string()), count: z.int() }).optional(),
  /** For a control in a menu, a dialog, an editor or a chip that does not show its row: the text of that row. For a bare question, the control that led to it. */
  openedFrom: z.string().optional(),
  /** For a control that may save: the title and headings of its page, which often name the record. */
  page: z.string().optional(),
  /** For the answer on a confirmation page: what that asks. */
  question: z.string().optional(),
});
export type Move = z.infer<typeof moveSchema>;

/** A write that a page tried to send. */
export const pageRequestSchema = z.object({
  id: verbatim,
  method: verbatim,
  url: z.string(),
  fields: z.array(fieldSchema),
  /** False when it was blocked and not held: approving it repeats the action. */
  releasable: z.boolean(),
  /** As the probe rated it, which also saw its headers and its whole body. */
  rating: z.enum(['read', 'chatter', 'private', 'unclear', 'write']).optional(),
});
export type PageRequest = z.infer<typeof pageRequestSchema>;

export const intentSchema = z.discriminatedUnion('kind', [
  /** Changes nothing. `url` is the page that is read, if any. */
  kind('read', { url: z.string().optional() }),
  /** `link` is one on the page that has this address, and acts by it. With `wasDenied`, the page was not allowed to request it. */
  kind('navigate', { url: z.string(), link: moveSchema.optional(), wasDenied: z.literal(true).optional() }),
  kind('act', { moves: z.array(moveSchema) }),
  /** `url` is the page that sends the request. `others` were held with it, and share its answer. */
  kind('request', { url: z.string(), request: pageRequestSchema, others: z.array(pageRequestSchema).optional() }),
  /** Saying yes to one of the page's native dialogs. */
  kind('dialog', {
    url: z.string(),
    dialog: z.enum(['confirm', 'prompt', 'beforeunload']),
    text: z.string(),
    value: z.string().optional(),
  }),
  /** Saving a memory that outlasts the conversation. */
  kind('memory', { text: z.string(), site: verbatim.optional() }),
]);
export type Intent = z.infer<typeof intentSchema>;

export const riskSchema = z.enum(['read', 'act', 'destructive']);
export type Risk = z.infer<typeof riskSchema>;
