// Past conversations as the history lists them, and the formats in which they leave the browser.
// Both formats are public: add to them, never rename or remove.

import { z } from '../lib/zod';
import { type Calls, inConversation, nothing } from './calls';
import { eventSchema } from './events';
import { savedRoutineSchema } from './routines';
import { settingsSchema } from './settings';

export const MAX_TITLE_LENGTH = 120;
export const MAX_BACKUP_BYTES = 500_000_000;
/** Small enough for a page to check them without a stutter. */
export const EVENTS_PER_PAGE = 150;

export const listingSchema = z.object({
  id: z.string(),
  state: z.enum(['running', 'idle']).default('idle'),
  title: z.string().default(''),
  /** Where its latest run started. */
  url: z.string().default(''),
  updatedAt: z.number().default(0),
});
export type Listing = z.infer<typeof listingSchema>;

export const exportedConversationSchema = z.object({ title: z.string(), events: z.array(eventSchema).min(1) });
export type ExportedConversation = z.infer<typeof exportedConversationSchema>;

export const BACKUP_HEADING = { format: 'errand-backup', version: 1 } as const;

/** Everything but keys and secrets. */
export const backupSchema = z.object({
  format: z.literal(BACKUP_HEADING.format),
  version: z.literal(BACKUP_HEADING.version, 'backupTooNew'),
  settings: settingsSchema,
  routines: z.array(savedRoutineSchema),
  conversations: z.array(exportedConversationSchema),
  files: z.array(z.object({ id: z.string(), name: z.string(), type: z.string(), base64: z.base64() })),
});
export type Backup = z.infer<typeof backupSchema>;

export const historyCommands = {
  /** The latest first. Every word of `query` must be in the title, a message, an answer or a starting address. */
  listConversations: {
    params: z.object({ query: z.string().max(500).default(''), count: z.int().positive().optional() }),
    reply: z.object({ listings: z.array(listingSchema), total: z.int() }),
  },
  /** One page of events: the last of those that come before `before`. */
  readEvents: {
    params: inConversation.extend({ before: z.int().positive().optional() }),
    reply: z.object({ events: z.array(eventSchema) }),
  },
  renameConversation: {
    params: inConversation.extend({ title: z.string().trim().min(1).max(MAX_TITLE_LENGTH) }),
    reply: nothing,
  },
  /** With its files. Refuses one that is running. */
  deleteConversation: { params: inConversation, reply: nothing },
  /** Deletes every conversation that is not running. */
  clearHistory: { params: nothing, reply: nothing },
  /** `url` is a blob's, since a backup may be too large for a message. The reply counts what was added. */
  restoreBackup: {
    params: z.object({ url: z.string().regex(/^blob:(chrome|moz)-extension:/) }),
    reply: z.object({ conversations: z.int(), routines: z.int() }),
  },
} satisfies Calls;
