// The port over which our pages follow conversations. A page sends one `Watch` and then receives `Update`s.
// The port closes when the background is put to sleep; connect and watch again.

import { z } from '../lib/zod';
import { eventSchema } from './events';
import { userTextSchema } from './user-text';

export const UPDATES_PORT = 'updates';
/** A `BroadcastChannel` on which the background says that settings, keys or secrets have changed. */
export const SETTINGS_CHANNEL = 'settings';

/** Where text waits, in `storage.session`, for a window's task box to take it. */
export const draftKey = (windowId: number): string => `draft:${windowId}`;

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
  /** The tab that the main agent works in. */
  tab: z.int().optional(),
  /** The run is active, or a write that it caused could still be held. */
  busy: z.boolean(),
});
export type Live = z.infer<typeof liveSchema>;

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
]);
export type Update = z.infer<typeof updateSchema>;

export function liveAfter(live: Live, update: Update): Live {
  if (update.type === 'event') return live;
  return update.type === 'draft' ? { ...live, draft: (live.draft ?? '') + update.added } : update.live;
}
