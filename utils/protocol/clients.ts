// What an outside client, such as an MCP server or a script, may ask. Nothing here answers a card or changes a setting.

import { z } from '../lib/zod';
import { blobRefSchema, fileSchema, MAX_FILES } from './blobs';
import { type Calls, inConversation, nothing } from './calls';
import { MAX_MESSAGE_LENGTH } from './cards';
import { routineCommands } from './routine-commands';
import { routineSchema } from './routines';
import { updateSchema } from './updates';
import { userTextSchema } from './user-text';

/** The name under which the browser knows the native messaging host. */
export const NATIVE_HOST = 'errand.clients';
export const MAX_CLIENT_NAME_LENGTH = 60;
/** Room for the most files of the largest size. */
export const MAX_REQUEST_LENGTH = 150_000_000;
/** The gate has a tighter limit. This one keeps absurd calls out of the journal. */
export const MAX_CALL_LENGTH = 2_500_000;

/** A client names itself, so the name tells clients apart and proves nothing. */
export const clientNameSchema = z
  .string()
  .max(MAX_CLIENT_NAME_LENGTH)
  .regex(/^[^\p{C}\p{Z}][^\p{C}\p{Zl}\p{Zp}]*$/u);

const routineLaunch = routineCommands.runRoutine.params.pick({ inputs: true, csv: true, choices: true });

export const clientCommands = {
  getVersion: { params: nothing, reply: z.object({ version: z.string() }) },
  /** Sends the journal and the updates of one of the client's own conversations. */
  watch: { params: inConversation, reply: nothing },
  /** Withdraws all that the client has under way, with its cards. */
  cancel: { params: nothing, reply: nothing },
  /** Proposes a call. Its result, or the end of its run, comes in the journal after the first `since` events. */
  call: {
    params: z.object({ name: z.string().max(100), arguments: z.string().max(MAX_CALL_LENGTH) }),
    reply: inConversation.extend({ call: z.string(), since: z.int() }),
  },
  startTask: {
    params: z.object({
      url: z.string().max(8000),
      task: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH),
      files: z.array(fileSchema).max(MAX_FILES).default([]),
    }),
    reply: inConversation,
  },
  listRoutines: {
    params: nothing,
    reply: z.object({
      routines: z.array(
        routineSchema.pick({ name: true, description: true, url: true }).extend({
          inputs: z.array(z.object({ name: z.string(), isRequired: z.boolean() })),
        }),
      ),
    }),
  },
  /** Runs a saved routine by its `name`, or the one in `json`. */
  startRoutine: {
    params: z.union([routineLaunch.extend({ name: z.string().max(100) }), routineLaunch.extend({ json: z.string() })]),
    reply: inConversation,
  },
  /** A file of one of the client's own conversations. */
  getFile: { params: blobRefSchema.pick({ id: true }), reply: fileSchema.extend({ base64: z.string() }) },
} satisfies Calls;
export type ClientCommands = typeof clientCommands;

export const clientRequestSchema = z.object({
  client: clientNameSchema,
  /** The conversation of its calls on an earlier connection, whose tabs it would like to keep. */
  continues: z.string().optional(),
  command: z.keyof(z.object(clientCommands)),
  params: z.unknown(),
});
export type ClientRequest = z.infer<typeof clientRequestSchema>;

/** With `asking`, nothing was done: that card asks the user to let the client in. Ask again once it is approved. */
const clientReplySchema = z.union([
  z.object({ error: userTextSchema }),
  z.object({ asking: inConversation.extend({ card: z.string() }) }),
  z.object({ value: z.unknown() }),
]);
export type ClientReply = z.infer<typeof clientReplySchema>;

/** On the socket, each line is JSON. A client sends these. */
export const requestLineSchema = z.object({ id: z.int(), request: z.unknown() });
/** And gets these. */
export const replyLineSchema = z.union([
  z.object({ id: z.int(), reply: clientReplySchema }),
  inConversation.extend({ update: updateSchema }),
]);
export type ReplyLine = z.infer<typeof replyLineSchema>;

/** Between the native host and the background: the next piece of a connection's text, or without any, its end. */
export const pieceSchema = z.object({ connection: z.int(), text: z.string().optional() });
export type Piece = z.infer<typeof pieceSchema>;

/** The background's first message says which browser profile it is in. That becomes a part of the socket's name. */
export const backgroundMessageSchema = z.union([
  pieceSchema,
  z.object({ installId: z.string().regex(/^[\da-f]{8}$/) }),
]);

/** The host's first message says whether it listens. */
export const hostMessageSchema = z.union([
  pieceSchema,
  z.object({ isListening: z.literal(true) }),
  z.object({ problem: z.string() }),
]);
export type HostMessage = z.infer<typeof hostMessageSchema>;

const clientsViewSchema = z.object({
  isOn: z.boolean(),
  /** The browser has not made the permission usable yet. */
  isStarting: z.boolean().optional(),
  /** Why no client can connect, though they are turned on. */
  problem: z.string().optional(),
  /** Those that the user has let in. */
  allowed: z.array(z.string()),
});
export type ClientsView = z.infer<typeof clientsViewSchema>;

/** What our own pages may ask about clients. */
export const clientAdminCommands = {
  /** Also tries to start the native host, if clients are turned on and it is not running. */
  getClients: { params: nothing, reply: clientsViewSchema },
  /** Stops the client's work. It must ask again. */
  forgetClient: { params: z.object({ name: z.string() }), reply: nothing },
  /** Passes on a request from the client that the launcher started this browser for. */
  relayClient: {
    params: z.object({ request: z.unknown(), allowedSites: z.array(z.string()).max(100) }),
    reply: clientReplySchema,
  },
  /** That client has gone. */
  dismissClient: { params: nothing, reply: nothing },
} satisfies Calls;
