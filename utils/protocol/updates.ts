// The port over which our pages follow conversations. A page sends one `Watch` and then receives `Update`s.
// The port closes when the background is put to sleep; connect and watch again.

import { z } from '../lib/zod';
import { eventSchema } from './events';
import { profileSchema } from './profiles';
import { userTextSchema } from './user-text';

export const UPDATES_PORT = 'updates';
/** A `BroadcastChannel` on which the background says that settings, keys or secrets have changed. */
export const SETTINGS_CHANNEL = 'settings';

/** Where text waits, in `storage.session`, for a window's task box to take it. */
export const draftKey = (windowId: number): string => `draft:${windowId}`;

/** Where a window's panel, or its quick-task box, keeps what is typed and not sent. Also in `storage.session`. */
export const unsentKey = (windowId: number, box: 'panel' | 'popup'): string => `unsent:${box}:${windowId}`;

export const watchSchema = z.union([z.object({ windowId: z.int() }), z.object({ conversation: z.string() })]);
export type Watch = z.infer<typeof watchSchema>;

/** What is going on right now and is not worth keeping in the journal. */
export const liveSchema = z.object({
  /** The main agent's reply, as far as it has streamed. */
  draft: z.string().optional(),
  retry: z.object({ at: z.number(), cause: userTextSchema }).optional(),
  /** The built-in model's download, from 0 to 1. */
  download: z.number().optional(),
  /** How many rows are gathered so far, while a list is being collected. */
  collected: z.int().optional(),
  /** The saved model that the run uses, as it was when the run first needed it. */
  profile: profileSchema.pick({ id: true, name: true, model: true }).optional(),
  /** The name of a model whose answer is awaited. */
  asking: z.string().optional(),
  /** The user asked for a pause, and the step that was under way has ended. */
  isPaused: z.boolean().optional(),
  /** The tab that the main agent works in, or last worked in. */
  tab: z.int().optional(),
  /** The run is active, or a write that it caused could still be held. */
  busy: z.boolean(),
});
export type Live = z.infer<typeof liveSchema>;

/** A run that is active, or whose card still waits. */
const activeRunSchema = z.object({ conversation: z.string(), task: z.string(), isWaiting: z.boolean() });
export type ActiveRun = z.infer<typeof activeRunSchema>;

export const updateSchema = z.discriminatedUnion('type', [
  /**
   * Sent first, and again whenever the window turns to another conversation.
   * Who watches a conversation gets its whole journal. A window gets the last page, and reads back from there.
   */
  z.object({
    type: z.literal('opened'),
    conversation: z.string().optional(),
    events: z.array(eventSchema),
    live: liveSchema,
  }),
  z.object({ type: z.literal('event'), event: eventSchema }),
  z.object({ type: z.literal('live'), live: liveSchema }),
  /** More of `live.draft`. */
  z.object({ type: z.literal('draft'), added: z.string() }),
  /** Those of every window. Only windows are told. */
  z.object({ type: z.literal('runs'), runs: z.array(activeRunSchema) }),
]);
export type Update = z.infer<typeof updateSchema>;

export function liveAfter(live: Live, update: Update): Live {
  if (update.type === 'event' || update.type === 'runs') return live;
  return update.type === 'draft' ? { ...live, draft: (live.draft ?? '') + update.added } : update.live;
}
