import { asMessage, explain } from '../i18n/messages';
import { lastOf } from '../journal/runs';
import type { Ending, EventOf } from '../protocol/events';
import type { Journal } from './journal';
import type { Run } from './run';

export type Brief = Pick<EventOf<'agent_started'>, 'name' | 'task' | 'call' | 'kind'>;

/** `id` must come from the call, so that a call that is run again after a crash takes its agent up where it was. */
export async function runChild(
  parent: Pick<Run, 'journal' | 'signal'>,
  id: string,
  brief: Brief,
  work: (journal: Journal) => Promise<Ending>,
): Promise<Ending> {
  const journal = parent.journal.child(id);
  const earlier = journal.events.filter(({ agent }) => agent === id);
  const ended = lastOf(earlier, 'agent_ended');
  if (ended) return ended.ending;
  if (earlier.length === 0) await journal.append({ type: 'agent_started', ...brief });

  const ending = await work(journal).catch(
    (error): Ending =>
      parent.signal.aborted ? { reason: 'stopped' } : { reason: 'failed', ...asMessage(explain(error)) },
  );
  await journal.append({ type: 'agent_ended', ending });
  return ending;
}

/** What an agent's parent is told of its ending: its answer, or why it has none. */
export function describeEnding(ending: Ending): string {
  if (!('answer' in ending)) return 'message' in ending ? ending.message : 'It was stopped.';
  const isUnfinished = ending.reason === 'finished' && ending.outcome !== 'done';
  return isUnfinished ? `(${ending.outcome}) ${ending.answer}` : ending.answer;
}
