import { z } from '../lib/zod';
import { fileSchema, MAX_FILES } from './blobs';
import { type Calls, inConversation, nothing } from './calls';
import { routineSchema, savedRoutineSchema } from './routines';

const byName = z.object({ name: z.string() });
const all = z.object({ routines: z.array(savedRoutineSchema) });

/** A routine comes in as the text of its file, so that a fault can be reported with its place. */
export const routineCommands = {
  listRoutines: { params: nothing, reply: all },
  /** Refuses a name that is taken, unless that is the routine which it `replaces`. */
  saveRoutine: { params: z.object({ json: z.string(), replaces: z.string().optional() }), reply: all },
  deleteRoutine: { params: byName, reply: all },
  setTriggers: { params: byName.extend(savedRoutineSchema.pick({ slot: true, schedule: true }).shape), reply: all },
  /** Makes a routine of a conversation's latest run, without saving it. Of a routine's run: that routine, repaired. */
  routineFrom: {
    params: inConversation,
    reply: z.object({ routine: routineSchema, repairs: z.int(), leftOut: z.array(z.string()) }),
  },
  /** Starts a new conversation in a new tab. With `csv`, it is a batch. */
  runRoutine: {
    params: z.object({
      json: z.string(),
      inputs: z.record(z.string(), z.string().max(100_000)).default({}),
      csv: fileSchema.optional(),
      files: z.array(fileSchema).max(MAX_FILES).default([]),
      allowedSites: z.array(z.string()).max(100).default([]),
    }),
    reply: inConversation,
  },
  /** Turns a window's panel to a conversation, such as a scheduled run's. */
  showConversation: { params: z.object({ windowId: z.int(), conversation: z.string() }), reply: nothing },
} satisfies Calls;
