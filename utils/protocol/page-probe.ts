import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';
import { harmSchema } from './cards';
import { changeSchema, formFactsSchema, moveSchema, pageRequestSchema } from './intent';
import { actionResultSchema, pageActionSchema } from './page-acting';

export const dialogKindSchema = z.enum(['alert', 'confirm', 'prompt', 'beforeunload']);
const dialogSchema = z.object({ kind: dialogKindSchema, text: z.string() });
export type Dialog = z.infer<typeof dialogSchema>;

const destinationSchema = pageRequestSchema.pick({ method: true, url: true });
export type Destination = z.infer<typeof destinationSchema>;

/** What one action may do without asking. */
const permitSchema = z.object({
  action: z.string(),
  /** The origin of the frame that is acted on. */
  origin: z.string(),
  /** Its writes go out unheld. */
  approved: z.boolean(),
  /** What the control said that it would do, if it was approved for that. */
  harm: harmSchema.optional(),
  /** The dialogs that get a yes, each once. `first` stands for the first one, unless it warns of a loss that is news. */
  yes: z.array(z.union([z.literal('first'), dialogSchema])),
  /** What to type into a prompt that gets a yes. */
  answer: z.string().optional(),
  /** Writes that were blocked and then approved. Each may go once. */
  passes: z.array(destinationSchema),
});
export type Permit = z.infer<typeof permitSchema>;

const noticesSchema = z.object({
  errors: z.array(z.string()),
  successes: z.array(z.string()),
  /** What stood in fields, and sounds like an error. */
  typed: z.array(z.string()),
  isSignIn: z.boolean(),
  at: z.number(),
});
export type Notices = z.infer<typeof noticesSchema>;

const sentWriteSchema = destinationSchema.extend({
  id: z.string(),
  /** The same for a write and the page's retries of it. */
  key: z.string(),
  command: z.string().optional(),
  /** By the page's clock, which the page may have set. */
  leftAt: z.number().optional(),
  /** It may well be analytics. */
  isIncidental: z.boolean(),
  /** Sent by `fetch` or XHR, whose answer the probe will report. */
  isScripted: z.boolean(),
  /** It needed no approval, and does no harm if it is sent twice. */
  isPrivate: z.boolean().optional(),
  /** Present for a form: the names of its fields. */
  formFields: z.array(z.string()).optional(),
  /** The banners and toasts that the page showed as it left. */
  notices: noticesSchema.optional(),
});
export type SentWrite = z.infer<typeof sentWriteSchema>;

/** What a page got back for a write. With no status, it got a network error. */
const pageResponseSchema = z.object({
  status: z.int().optional(),
  redirected: z.boolean().optional(),
  /** The body says that the write was refused, whatever the status. */
  isRejection: z.boolean().optional(),
  /** It refuses only some of what was sent. */
  isPartial: z.boolean().optional(),
  message: z.string().optional(),
  /** For what has no answer: a frame that was `sent`, a change to storage that is `done`, or either that came too late. */
  delivery: z.enum(['sent', 'done', 'closed']).optional(),
});
export type PageResponse = z.infer<typeof pageResponseSchema>;

/** What the probe reports unasked. A page can forge these, so none may do more than ask or inform. */
export const noticeSchema = z.discriminatedUnion('type', [
  /** The page script adds `page`, the document's address now, which a route may have changed. */
  z.object({ type: z.literal('held'), action: z.string(), request: pageRequestSchema, page: z.string().optional() }),
  /** The page gave up on a held request. */
  z.object({ type: z.literal('withdrawn'), request: z.string() }),
  /** A write went out: that of an approved action, or one that was held and released. */
  z.object({ type: z.literal('sent'), action: z.string(), write: sentWriteSchema }),
  z.object({ type: z.literal('answered'), action: z.string(), write: z.string(), response: pageResponseSchema }),
  z.object({
    type: z.literal('dialog'),
    action: z.string().optional(),
    dialog: dialogSchema,
    /** Its text with secrets masked. The exact text only ever goes back to the page. */
    shown: z.string().optional(),
    accepted: z.boolean(),
    /** A prompt's suggested or given answer. */
    value: z.string().optional(),
  }),
  /** An action's message to a worker waits for `proceed`. A shared or service worker belongs to no tab. */
  z.object({ type: z.literal('delegated'), action: z.string(), isShared: z.boolean() }),
  z.object({ type: z.literal('popup'), url: z.string() }),
  z.object({ type: z.literal('download') }),
  /** The user, or a later run, has begun to work in this page. */
  z.object({ type: z.literal('taken') }),
]);
export type Notice = z.infer<typeof noticeSchema>;

const activitySchema = z.object({
  /** The document has begun to navigate away. */
  leaving: z.boolean(),
  /** The action's requests that were still unanswered when waiting ended. */
  unanswered: z.array(z.string()),
  /** The endpoints that the probe has lately seen requested, whatever the cause. */
  seen: z.array(z.string()),
  /** The action has set a timer that is too long to wait for in passing, and ends this soon. */
  dueInMs: z.number().optional(),
  /** The action was approved and has sent nothing, and the page offers "Undo". */
  mayWriteLater: z.boolean().optional(),
});
export type Activity = z.infer<typeof activitySchema>;

const sealedSchema = z.object({ action: pageActionSchema, seal: z.string() });
export type Sealed = z.infer<typeof sealedSchema>;

const claimSchema = z.object({
  /** The action that led to this document, if one did. */
  arrival: permitSchema.optional(),
  /** What earlier documents were not allowed to send, and may have stored to send from this one. */
  denied: z.array(pageRequestSchema.extend({ origin: z.string() })),
});
export type Claim = z.infer<typeof claimSchema>;

const offerSchema = z.object({
  /** Those that have appeared with the action have a ref. */
  buttons: z.array(z.object({ name: z.string(), ref: z.string().optional() })),
  isQuestion: z.boolean(),
  /** It asks about something further, as "Delete its files too?" does. */
  isFollowUp: z.boolean().optional(),
  /** It has choices to make, or tells of a wider reach or a clash. */
  hasNews: z.boolean().optional(),
  /** The numbers of things that it tells of. */
  counts: z.array(z.number()).optional(),
  /** The words of its questions. */
  asked: z.string().optional(),
  /** The one form of a new page. */
  form: formFactsSchema.optional(),
});
export type Offer = z.infer<typeof offerSchema>;

export const probeCalls = {
  /** Wakes the probe. `recurring` lists the endpoints that the page was already calling over and over. */
  claim: {
    params: claimSchema,
    reply: z.object({ url: z.string(), origin: z.string(), recurring: z.array(z.string()) }),
  },
  inspect: { params: z.object({ action: pageActionSchema }), reply: z.object({ move: moveSchema, seal: z.string() }) },
  highlight: { params: z.object({ ref: z.string(), on: z.boolean() }), reply: nothing },
  /** Tells a frame that an action is about to happen in another. */
  watch: { params: permitSchema, reply: nothing },
  /**
   * Checks every seal and, in the same synchronous step, begins its `own` action. Null if a seal is broken, or if the page
   * was stuck until after `expires`.
   */
  act: {
    params: z.object({
      own: sealedSchema,
      later: z.array(sealedSchema),
      permit: permitSchema,
      expires: z.number(),
    }),
    reply: actionResultSchema.nullable(),
  },
  /** `afresh` says that something has happened which the page script has not seen, such as a load. */
  settle: { params: z.object({ afresh: z.boolean() }), reply: activitySchema },
  /** The latest action's result as it is by now, if that was provisional. */
  readAgain: { params: nothing, reply: actionResultSchema.nullable() },
  notices: { params: nothing, reply: noticesSchema },
  /** The errors that the page has shown since `notices`, or a write's own, were taken. */
  pageErrors: {
    params: z.object({ before: noticesSchema, isDelete: z.boolean(), fields: z.array(z.string()).optional() }),
    reply: z.array(z.string()),
  },
  /** What the page objects to, if it shows the form with these fields again and marks it as wrong. */
  formErrors: {
    params: z.object({ fields: z.array(z.string()), standing: z.array(z.string()).optional() }),
    reply: z.array(z.string()),
  },
  /** What the form that was just submitted objects to by its own script. */
  objections: { params: nothing, reply: z.array(z.string()) },
  /** What the dialog in front, or a new page's one form, offers to do. `fields` are those of a form that led here. */
  offer: { params: z.object({ isNewPage: z.boolean(), fields: z.array(z.string()).optional() }), reply: offerSchema },
  /** The application has taken these changes. */
  stored: { params: z.object({ changes: z.array(changeSchema) }), reply: nothing },
  /** Lets a hidden page draw a frame. */
  draw: { params: nothing, reply: nothing },
  /** The run was stopped: the current action dispatches nothing more. */
  halt: { params: nothing, reply: nothing },
  decide: { params: z.object({ request: z.string(), release: z.boolean() }), reply: nothing },
  /** The network backstop now watches the worker that a `delegated` notice told of. */
  proceed: { params: nothing, reply: nothing },
  /** A harmless request with these values was blocked. If a message to a worker asked for it, posts that once more. */
  askWorkerAgain: { params: z.object({ values: z.array(z.string()) }), reply: z.object({ wasAsked: z.boolean() }) },
  /** Masks the page's secrets in a request that the network backstop caught. */
  mask: { params: pageRequestSchema, reply: pageRequestSchema },
  /** Readies the page to be left, unless it warns of unsaved work and `force` is off. */
  leave: { params: z.object({ force: z.boolean() }), reply: z.object({ warns: z.boolean() }) },
  traverse: { params: z.object({ delta: z.int() }), reply: nothing },
  /** Leaves the field that still has the caret after typing. */
  leaveField: { params: nothing, reply: nothing },
  /** The page's links to this address, as they would be clicked. */
  linksTo: { params: z.object({ url: z.string() }), reply: z.array(moveSchema) },
  /** Waits a while for what actions have put off, and says whether some is still to come. */
  drain: { params: z.object({ isApprovedOnly: z.boolean().optional() }), reply: z.object({ isPending: z.boolean() }) },
  /** Gives the page back as it was, unless another run has claimed it. */
  release: { params: nothing, reply: nothing },
} satisfies Calls;
export type ProbeCalls = typeof probeCalls;
