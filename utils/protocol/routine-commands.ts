import { z } from '../lib/zod';
import { batchChoicesSchema, batchPreviewSchema, tallySchema } from './batches';
import { fileSchema, MAX_FILES } from './blobs';
import { type Calls, inConversation, nothing } from './calls';
import { routineSchema, savedRoutineSchema, scheduleSchema, valuesSchema } from './routines';
import { userTextSchema } from './user-text';
import { watchRuleSchema } from './watches';

const byName = z.object({ name: z.string() });
const all = z.object({ routines: z.array(savedRoutineSchema) });

/** A routine comes in as the text of its file, so that a fault can be reported with its place. */
export const routineCommands = {
  listRoutines: { params: nothing, reply: all },
  /** Refuses a name that is taken, unless that is the routine which it `replaces`. */
  saveRoutine: { params: z.object({ json: z.string(), replaces: z.string().optional() }), reply: all },
  deleteRoutine: { params: byName, reply: all },
  setTriggers: {
    params: byName.extend(savedRoutineSchema.pick({ slot: true, schedule: true, inputs: true }).shape),
    reply: all,
  },
  /** Watches a value that a saved routine reads, and checks it at once. */
  setWatch: {
    params: byName.extend({ value: z.string(), rule: watchRuleSchema, schedule: scheduleSchema }),
    reply: all,
  },
  checkWatch: { params: byName, reply: all },
  /** With its values and its schedule. The routine stays. */
  deleteWatch: { params: byName, reply: all },
  /** Makes a routine of a conversation's latest run, without saving it. Of a routine's run: that routine, repaired. */
  routineFrom: {
    params: inConversation,
    reply: z.object({ routine: routineSchema, repairs: z.int(), leftOut: z.array(userTextSchema) }),
  },
  /** Starts a new conversation in a new tab. With `csv`, which may also be a workbook, it is a batch. */
  runRoutine: {
    params: z.object({
      json: z.string(),
      inputs: valuesSchema.default({}),
      csv: fileSchema.optional(),
      choices: batchChoicesSchema.optional(),
      files: z.array(fileSchema).max(MAX_FILES).default([]),
      allowedSites: z.array(z.string()).max(100).default([]),
    }),
    reply: inConversation,
  },
  /** How a table would be read as a batch of a routine. It starts nothing. */
  previewBatch: { params: z.object({ json: z.string(), csv: fileSchema }), reply: batchPreviewSchema },
  /** A batch's result file, as things stand. */
  batchResults: { params: inConversation, reply: z.object({ name: z.string(), csv: z.string(), tally: tallySchema }) },
  /** Runs the rows that an ended batch has left, in a new conversation. Asked again, it gives the same one. */
  continueBatch: { params: inConversation, reply: inConversation },
  /** Turns a window's panel to a conversation, such as a scheduled run's. */
  showConversation: { params: z.object({ windowId: z.int(), conversation: z.string() }), reply: nothing },
} satisfies Calls;
