import { Failure, messageOf } from '../lib/failure';
import { z } from '../lib/zod';
import type { Call } from '../protocol/events';
import { type CallResult, reasonToSkip } from './position';
import type { Run } from './run';
import { Denied, type Outcome, type Plan, type RunningCall, StalePlan, type Tool } from './tool';

const MAX_PLANS = 3;

/** Whatever goes wrong with a call becomes its result, for the model to learn from. */
export async function performCall(run: Run, call: Call): Promise<CallResult> {
  try {
    run.gate.screen(call);
    const tool = findTool(run.agent().tools, call.name);
    const args = parseArguments(tool, call.arguments);
    const { failed, ...outcome } = await throughGate(run, call.id, () => tool.plan(args));
    return { status: failed ? 'failed' : 'ok', ...outcome };
  } catch (error) {
    const stopped = run.signal.aborted ? reasonToSkip(run.journal, call, run.signal) : undefined;
    return stopped ?? { status: error instanceof Denied ? 'denied' : 'failed', text: messageOf(error) };
  }
}

async function throughGate(run: Run, call: string, makePlan: () => Plan | Promise<Plan>): Promise<Outcome> {
  const { journal, gate, cards, signal } = run;
  for (let attempt = 1; ; attempt++) {
    const plan = await makePlan();
    const approved = await gate.clear(run, call, plan);
    signal.throwIfAborted();
    await journal.append({ type: 'call_dispatched', call });
    signal.throwIfAborted();
    const step: RunningCall = {
      call,
      signal,
      approved,
      perform: (further) => throughGate(run, call, further),
      ask: (card) => cards.ask(journal, card, signal, call),
    };
    try {
      return await plan.run(step);
    } catch (error) {
      if (!(error instanceof StalePlan)) throw error;
      if (attempt === MAX_PLANS) throw new Failure(`${error.message} It keeps changing; read the page again.`);
    }
  }
}

function findTool(tools: Tool[], name: string): Tool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool;
  throw new Failure(`There is no tool "${name}". Use one of: ${tools.map((each) => each.name).join(', ')}.`);
}

function parseArguments(tool: Tool, json: string): unknown {
  const parsed = tool.parameters.safeParse(parseJson(json));
  if (parsed.success) return parsed.data;
  throw new Failure(
    `Wrong arguments for ${tool.name}. Correct them and call it again.\n${z.prettifyError(parsed.error)}`,
  );
}

function parseJson(json: string): unknown {
  try {
    // Models write null for an optional argument that they leave out.
    return JSON.parse(json.trim() || '{}', (_key, value: unknown) => value ?? undefined);
  } catch {
    throw new Failure('The arguments are not valid JSON. Send one JSON object.');
  }
}
