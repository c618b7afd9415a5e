// Past conversations as the history lists them, and the formats in which they leave the browser.
// Both formats are public: add to them, never rename or remove.

import { z } from '../lib/zod';
import { type Calls, inConversation, nothing } from './calls';
import { eventSchema } from './events';
import { profileSchema } from './profiles';
import { savedRoutineSchema } from './routines';
import { guardrailsSchema, limitsSchema, settingsSchema } from './settings';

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

const exportedConversationSchema = z.object({ title: z.string(), events: z.array(eventSchema).min(1) });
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

/** The settings that a restore changes one by one. `profile` is the guardrail's model. */
export const settingNameSchema = z.enum([
  'activeProfile',
  'mode',
  ...limitsSchema.keyof().options,
  'grantedSites',
  'readingEndpoints',
  ...guardrailsSchema.keyof().exclude(['blockedPatterns']).options,
  'instructions',
  'searchUrl',
  'keepDays',
]);
export type SettingName = z.infer<typeof settingNameSchema>;

const settingValueSchema = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]).optional();

const settingChangeSchema = z.object({
  name: settingNameSchema,
  from: settingValueSchema,
  to: settingValueSchema,
  /** Why it is not taken unasked. */
  risk: z.enum(['replaces', 'loosens', 'deletes']).optional(),
  /** Whether the preview starts with it ticked. */
  suggested: z.boolean(),
});
export type SettingChange = z.infer<typeof settingChangeSchema>;

const addedSchema = z.object({ conversations: z.int(), routines: z.int() });

const backupPreviewSchema = addedSchema.extend({
  changes: z.array(settingChangeSchema),
  /** The models that a change may name by id. */
  profiles: z.array(profileSchema),
  /** How many conversations, from here and from the backup, are too old for the backup's retention, and for ours. */
  expiring: z.object({ ifTaken: z.int(), ifKept: z.int() }),
});
export type BackupPreview = z.infer<typeof backupPreviewSchema>;

/** A blob's address, since a backup may be too large for a message. */
const inBackup = z.object({ url: z.string().regex(/^blob:(chrome|moz)-extension:/) });

export const historyCommands = {
  /** The latest first. Every word of `query` must be in the title, a message, a card's reply, an answer or a starting address. */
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
  /** What a restore would do. It changes nothing. */
  previewBackup: { params: inBackup, reply: backupPreviewSchema },
  /** `take` names the settings to change. Without it, they are those that have no `risk`. */
  restoreBackup: { params: inBackup.extend({ take: z.array(settingNameSchema).optional() }), reply: addedSchema },
} satisfies Calls;
