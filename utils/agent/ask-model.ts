import { newCallId } from '../journal/calls';
import { eventsOf } from '../journal/runs';
import type { Call, JournalEvent } from '../protocol/events';
import { promptLimit } from './budget';
import { compact } from './compaction';
import { ContextOverflow, type ModelRun, type Prompt } from './model';
import { squeeze } from './squeeze';
import { estimatePrompt } from './tokens';
import { transcriptOf } from './transcript';

const MOST_OVERFLOWS = 3;

/** Asks the model for its next step and stores the reply. A prompt that is, or proves, too long is compacted. */
export async function askModel(run: ModelRun): Promise<void> {
  for (let overflows = 0; ; overflows++) {
    if (overflows > 0 || estimatePrompt(promptOf(run)) > promptLimit(run.model)) await compact(run);
    try {
      return await ask(run);
    } catch (error) {
      if (!(error instanceof ContextOverflow) || overflows === MOST_OVERFLOWS) throw error;
    }
  }
}

async function ask(run: ModelRun): Promise<void> {
  const { journal, model, signal } = run;
  const seen = journal.events.length;
  const started = Date.now();
  const reply = await model.reply(squeeze(promptOf(run), promptLimit(model)), signal, run.onProgress);
  const calls = withUniqueIds(reply.calls, journal.events);
  const ms = Date.now() - started;
  await journal.append({ type: 'reply', chosenBy: 'model', model: model.name, ...reply, calls, ms, seen });
  // The journal has the text now.
  run.onProgress({});
}

function promptOf({ agent, journal }: ModelRun): Prompt {
  const { instructions, specs, tools } = agent();
  return { instructions, tools: specs, messages: transcriptOf(journal, tools) };
}

/** Some servers give no ids, or the same ones in every reply, and the journal knows a call by its id. */
function withUniqueIds(calls: Call[], events: readonly JournalEvent[]): Call[] {
  const taken = new Set(['', ...eventsOf(events, 'reply').flatMap((reply) => reply.calls.map(({ id }) => id))]);
  return calls.map((call) => {
    const id = taken.has(call.id) ? newCallId() : call.id;
    taken.add(id);
    return { ...call, id };
  });
}
