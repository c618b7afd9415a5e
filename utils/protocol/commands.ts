// What our own pages may ask of the background, as `runtime.sendMessage({ command, params })`.

import { z } from '../lib/zod';
import { blobRefSchema, fileSchema, MAX_FILES } from './blobs';
import { type Calls, inConversation, nothing, type ParamsOf, type ReplyOf } from './calls';
import { answerSchema, MAX_MESSAGE_LENGTH } from './cards';
import { clientAdminCommands } from './clients';
import { historyCommands } from './history';
import { modelCommands } from './model-commands';
import { panelCommands } from './panel-commands';
import { routineCommands } from './routine-commands';
import { secretLabelSchema, secretSchema, settingsSchema } from './settings';
import { teachingCommands } from './teaching';
import { userTextSchema } from './user-text';

const settingsViewSchema = z.object({
  settings: settingsSchema,
  /** The profiles that have a key. */
  keyed: z.array(z.string()),
  secrets: z.array(secretLabelSchema),
});
export type SettingsView = z.infer<typeof settingsViewSchema>;

export const commands = {
  /** Starts a conversation, continues one, or adds a message to its active run. */
  send: {
    params: z.object({
      conversation: z.string().optional(),
      tabId: z.int(),
      text: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH),
      files: z.array(fileSchema).max(MAX_FILES).default([]),
      /** Other tabs that the user lets the run use. */
      attachedTabs: z.array(z.int()).max(20).default([]),
      allowedSites: z.array(z.string()).max(100).default([]),
    }),
    reply: inConversation,
  },
  /** Says that this address is about to be opened for a task, so that its writes can be held from its first line. */
  expectPage: { params: z.object({ url: z.string() }), reply: nothing },
  answer: { params: inConversation.extend({ card: z.string(), answer: answerSchema }), reply: nothing },
  /** Ends a counted approval. `card` is the one that it was given on. */
  revoke: { params: inConversation.extend({ card: z.string() }), reply: nothing },
  stop: { params: inConversation, reply: nothing },
  /** Raises a hand-over card before the next step. */
  pause: { params: inConversation, reply: nothing },
  /** Clears a window's panel for a new conversation. */
  startOver: { params: z.object({ windowId: z.int() }), reply: nothing },
  getBlob: { params: blobRefSchema.pick({ id: true }), reply: fileSchema.extend({ base64: z.string() }) },
  getSettings: { params: nothing, reply: settingsViewSchema },
  /** Replaces the named top-level settings; the result is validated whole. */
  saveSettings: { params: z.object({ changes: z.record(z.string(), z.unknown()) }), reply: settingsViewSchema },
  saveSecret: { params: secretSchema, reply: settingsViewSchema },
  deleteSecret: { params: secretLabelSchema, reply: settingsViewSchema },
  ...clientAdminCommands,
  ...historyCommands,
  ...modelCommands,
  ...panelCommands,
  ...routineCommands,
  ...teachingCommands,
} satisfies Calls;

export type Commands = typeof commands;
export type SendCommand = <Name extends keyof Commands>(
  command: Name,
  params: ParamsOf<Commands, Name>,
) => Promise<ReplyOf<Commands, Name>>;

export const commandReplySchema = z.union([z.object({ error: userTextSchema }), z.object({ value: z.unknown() })]);
export type CommandReply = z.infer<typeof commandReplySchema>;
