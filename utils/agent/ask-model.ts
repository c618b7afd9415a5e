import { eventsOf } from '../journal/runs';
import type { Call, JournalEvent } from '../protocol/events';
import { z } from '../protocol/zod';
import type { ToolSpec } from './model';
import type { Run } from './run';
import type { Tool } from './tool';
import { transcriptOf } from './transcript';

/** Asks the model for its next step and stores the reply. */
export async function askModel(run: Run): Promise<void> {
  const { journal, model, signal } = run;
  const { instructions, tools } = run.agent();
  const seen = journal.events.length;
  const started = Date.now();
  const prompt = { instructions, tools: tools.map(specOf), messages: transcriptOf(journal.events, journal.agent) };
  const reply = await model.reply(prompt, signal, run.onProgress);
  const calls = withUniqueIds(reply.calls, journal.events);
  const ms = Date.now() - started;
  await journal.append({ type: 'reply', chosenBy: 'model', model: model.name, ...reply, calls, ms, seen });
}

function specOf({ name, description, parameters }: Tool): ToolSpec {
  const { $schema: _, ...schema } = z.toJSONSchema(parameters, { io: 'input' });
  return { name, description, parameters: schema };
}

/** Some servers give no ids, or the same ones in every reply, and the journal knows a call by its id. */
function withUniqueIds(calls: Call[], events: readonly JournalEvent[]): Call[] {
  const taken = new Set(['', ...eventsOf(events, 'reply').flatMap((reply) => reply.calls.map(({ id }) => id))]);
  return calls.map((call) => {
    const id = taken.has(call.id) ? `call_${crypto.randomUUID().slice(0, 8)}` : call.id;
    taken.add(id);
    return { ...call, id };
  });
}
