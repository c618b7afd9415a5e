// What an MCP client can call: the extension's tools, and the user's routines.
import type { CallToolResult } from '@modelcontextprotocol/server';
import { specOf } from '../../utils/agent/specs';
import { parseArguments } from '../../utils/agent/tool';
import { eventsOf, lastOf } from '../../utils/journal/runs';
import { Failure } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import { MAX_CALL_LENGTH } from '../../utils/protocol/clients';
import type { Client } from '../clients/client';
import { describeShortfall } from '../task/describe';
import type { Calls } from './calls';
import { type Results, textResult } from './results';
import type { ListedTool } from './tool-list';

export interface Session {
  client: Client;
  results: Results;
  calls: Calls;
}

export interface ServedTool extends ListedTool {
  /** `json` is the call's arguments. It goes on for as long as the work takes. */
  run(json: string, session: Session, cancelled: AbortSignal): Promise<CallToolResult>;
}

/** The extension checks the arguments, as it does a model's. */
export function proxyOf(tool: ListedTool): ServedTool {
  return {
    ...tool,
    async run(json, { client, results }, cancelled) {
      if (json.length > MAX_CALL_LENGTH) throw new Failure(`The arguments are too long: ${json.length} characters.`);
      const proposed = await client.request('call', { name: tool.name, arguments: json }, cancelled);
      client.continues = proposed.conversation;
      const conversation = await client.follow(proposed.conversation);
      const end = await conversation.until(() => {
        const latest = conversation.events.slice(proposed.since);
        return (
          eventsOf(latest, 'call_result').find(({ call }) => call === proposed.call) ?? lastOf(latest, 'run_ended')
        );
      }, cancelled);
      if (end.type === 'run_ended')
        throw new Failure(describeShortfall(end.ending) ?? 'The call was not run. Send it again.');
      return results.ofCall(end, conversation.events, tool.isUntrusted);
    },
  };
}

function ownTool<Args>(
  tool: Omit<ListedTool, 'parameters'> & { parameters: z.ZodType<Args> },
  run: (args: Args, session: Session, cancelled: AbortSignal) => Promise<CallToolResult>,
): ServedTool {
  return { ...tool, ...specOf(tool), run: async (json, ...rest) => run(parseArguments(tool, json), ...rest) };
}

const listRoutines = ownTool(
  { name: 'list_routines', description: "List the user's saved routines.", parameters: z.object({}), onlyReads: true },
  async (_, { client }, cancelled) => {
    const { routines } = await client.request('listRoutines', {}, cancelled);
    return textResult(routines.map((routine) => JSON.stringify(routine)).join('\n') || 'The user has no routines.');
  },
);

const inputSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const runRoutine = ownTool(
  {
    name: 'run_routine',
    description: 'Run a saved routine, in a tab of its own.',
    parameters: z.object({ name: z.string(), inputs: z.record(z.string(), inputSchema).optional() }),
  },
  async (args, { client, results }, cancelled) => {
    const conversation = await client.follow((await client.request('startRoutine', args, cancelled)).conversation);
    return results.ofRun(await conversation.until(() => conversation.ending, cancelled), conversation.events);
  },
);

export const ROUTINE_TOOLS = [listRoutines, runRoutine];
