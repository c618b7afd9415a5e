// Teaching by showing: what the recorder in a page reports, and what our own pages may ask. Pages import only the types.
import { isRecord } from '../lib/text';
import { z } from '../lib/zod';
import { type Calls, inConversation, nothing } from './calls';
import { secretKindSchema, targetSchema } from './intent';
import { clickStyleSchema, heldKeySchema } from './page-acting';
import { type FixedStep, placeSchema, type Routine, readingSchema, sourceSchema } from './routines';
import { userTextSchema } from './user-text';
import { kind } from './variants';

/** In `storage.session`. A panel asks for the recording again whenever this changes. */
export const RECORDING_KEY = 'recording';

const sightings = [
  kind('click', { target: targetSchema, how: clickStyleSchema.optional(), hold: heldKeySchema.optional() }),
  /** A text field's whole value, after each change. `before` is what a text area held at first. */
  kind('edit', {
    target: targetSchema,
    value: z.string(),
    before: z.string().optional(),
    secret: secretKindSchema.optional(),
  }),
  /** A list, a tick box, a slider or a date was set. With `openedBy`, it stands for all since that control's click. */
  kind('choose', { target: targetSchema, value: z.string(), openedBy: z.string().optional() }),
  /** Characters for a widget that draws its own text, such as a terminal. */
  kind('type', { target: targetSchema, text: z.string() }),
  kind('press', { keys: z.string(), target: targetSchema.optional() }),
  kind('drag', { from: targetSchema, to: targetSchema.optional(), dx: z.number(), dy: z.number() }),
  kind('upload', { target: targetSchema }),
  /** The page said something like "Saved". */
  kind('status', { text: z.string() }),
  /** The page itself began to load another document. */
  kind('leaving', {}),
  /** A tab shows a document. With `address`, no other page led to it. */
  kind('arrived', {
    url: z.string(),
    by: z.enum(['link', 'address', 'reload', 'history']),
    wasRedirected: z.boolean(),
  }),
  /** The address changed in the same document. `by` is the browser's button that the user pressed, or says that the page only rewrote it. */
  kind('moved', { url: z.string(), by: z.enum(['back', 'forward', 'replacing']).optional() }),
] as const;

const sightingSchema = z.discriminatedUnion('kind', sightings);
export type Sighting = z.infer<typeof sightingSchema>;

/** `renew` asks for a recorder in each frame of the tab, as when the focus goes into a frame that may have none. */
export const fromRecorderSchema = z.object({ recorder: z.union([sightingSchema, z.literal('renew')]) });
export type FromRecorder = z.infer<typeof fromRecorderSchema>;

const pickedValue = kind('value', { reading: readingSchema, value: z.string() });
const pickedList = kind('list', { source: sourceSchema });

export const logEntrySchema = z.intersection(
  z.object({ tab: z.int() }),
  z.discriminatedUnion('kind', [
    ...sightings,
    pickedValue,
    pickedList,
    /** The address that a tab began to load, before any redirect. */
    kind('asked', { url: z.string() }),
    /** The user added a tab that no recorded page had opened. */
    kind('joined', { url: z.string() }),
  ]),
);
export type LogEntry = z.infer<typeof logEntrySchema>;

const pickKindSchema = z.enum(['control', 'value', 'list']);
export type PickKind = z.infer<typeof pickKindSchema>;

/** Null when the user gave up. `unclear` is for what a routine could not find again. */
export const pagePickSchema = z
  .discriminatedUnion('kind', [kind('control', { target: targetSchema }), pickedValue, pickedList, kind('unclear', {})])
  .nullable();
export type PagePick = z.infer<typeof pagePickSchema>;

const pickSchema = z.discriminatedUnion('kind', [kind('control', { place: placeSchema }), pickedValue, pickedList]);
export type Picked = z.infer<typeof pickSchema>;

/** `banner` is what the page shows meanwhile. */
export type RecorderOrder =
  | { order: 'record'; banner: string }
  | { order: 'pick'; what: PickKind; banner: string }
  | { order: 'stopPicking' }
  | { order: 'stopRecording' };

/** A routine that is not saved yet, with what the user should know. It may lack things, and is checked when it is saved. */
export const draftSchema = z.object({ routine: z.custom<Routine>(isRecord), notes: z.array(userTextSchema) });
export type RoutineDraft = z.infer<typeof draftSchema>;

const recordingViewSchema = z.object({
  tabs: z.array(z.int()),
  steps: z.array(z.custom<FixedStep>(isRecord)),
  isFull: z.boolean(),
});
export type RecordingView = z.infer<typeof recordingViewSchema>;

const inWindow = z.object({ windowId: z.int() });

/** Each is about the window's front tab or, if that shows no web page, the last one that did. */
export const teachingCommands = {
  /** Starts a recording, or adds the tab to the one that is on. */
  record: { params: inWindow, reply: nothing },
  getRecording: { params: nothing, reply: z.object({ recording: recordingViewSchema.optional() }) },
  /** There is no draft if nothing was done. */
  stopRecording: { params: nothing, reply: z.object({ draft: draftSchema.optional() }) },
  /** Waits until the user has pointed at something. A value or a list also joins the recording, if one is on. */
  pick: { params: inWindow.extend({ what: pickKindSchema }), reply: z.object({ picked: pickSchema.optional() }) },
  stopPicking: { params: nothing, reply: nothing },
  /** Runs a routine's steps on the page as it is, without opening the routine's address. */
  trySteps: { params: inWindow.extend({ json: z.string() }), reply: inConversation },
} satisfies Calls;
