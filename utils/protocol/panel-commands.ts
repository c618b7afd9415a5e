// What the panel has the background work out, since the code for it would make the panel slow to open.
import { z } from '../lib/zod';
import { blobRefSchema } from './blobs';
import { type Calls, inConversation, nothing } from './calls';
import { callSchema } from './events';
import { rowsSchema, sheetSchema } from './offscreen';
import { MAX_ENTRY_LENGTH } from './settings';
import { userTextSchema } from './user-text';

const filePreviewSchema = z.object({
  /** The media type, if it is a picture. */
  picture: z.string().optional(),
  text: z.string().optional(),
  sheets: z.array(sheetSchema).default([]),
  /** It is too large to be given whole. */
  isCut: z.boolean().default(false),
});
export type FilePreview = z.infer<typeof filePreviewSchema>;

export const panelCommands = {
  /** Each call in its tool's own words. */
  labelCalls: {
    params: z.object({ calls: z.array(callSchema.omit({ id: true })) }),
    reply: z.object({ labels: z.array(userTextSchema) }),
  },
  /** The site that an entry stands for, and whether that is more than the host in it. Refuses what no page has. */
  checkSite: {
    params: z.object({ typed: z.string().trim().max(MAX_ENTRY_LENGTH) }),
    reply: z.object({ site: z.string(), host: z.string(), isWider: z.boolean() }),
  },
  previewFile: { params: blobRefSchema.pick({ id: true }), reply: filePreviewSchema },
  /** The bytes of a file in the format that `name` ends in. */
  writeTable: { params: z.object({ name: z.string(), rows: rowsSchema }), reply: z.object({ base64: z.string() }) },
  /** Starts a run that puts back the values saved by the run whose `run_ended` has this `seq`. */
  undo: { params: inConversation.extend({ seq: z.int() }), reply: nothing },
} satisfies Calls;
