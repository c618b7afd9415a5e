import type { Run } from '../../agent/run';
import { Denied } from '../../agent/tool';
import { eventsOfCall } from '../../journal/calls';
import { eventsOf } from '../../journal/runs';
import type { JournalEntry, JournalEvent } from '../../protocol/events';
import type { Hold } from '../../tabs/workspace';

/** Takes a held write through the gate. Resolves true only if it may go, and its release is on record. */
export async function decideHold(run: Run, { call, url, request, lost }: Hold): Promise<boolean> {
  const { journal } = run;
  await journal.append({ type: 'request_held', call, request });
  const signal = AbortSignal.any([run.signal, lost]);
  let objection: string | undefined;
  try {
    await run.gate.clear({ ...run, signal }, call, { intent: { kind: 'request', url, request } });
  } catch (error) {
    objection = error instanceof Denied ? error.message : 'It was not sent.';
  }
  const released = objection === undefined && !signal.aborted;
  const fate = released ? 'released' : lost.aborted ? 'lost' : 'dropped';
  await journal.append({ type: 'request_settled', call, request: request.id, fate });

  const isLate = eventsOfCall(journal.events, call).some((event) => event.type === 'call_result');
  if (isLate || objection) {
    const outcome = objection ?? `The user approved it${request.releasable ? ', and it was sent' : ''}.`;
    const text = `Your action made the page try to send a ${request.method} request. ${outcome}`;
    await journal.append({ type: 'note', source: 'errand', text });
  }
  return released;
}

/** A hold lives in the background that made it, so after a crash these can never be released. */
export function lostHolds(events: readonly JournalEvent[]): JournalEntry[] {
  const settled = new Set(eventsOf(events, 'request_settled').map(({ call, request }) => `${call} ${request}`));
  return eventsOf(events, 'request_held')
    .filter(({ call, request }) => !settled.has(`${call} ${request.id}`))
    .map(({ call, request }) => ({ type: 'request_settled', call, request: request.id, fate: 'lost' }));
}
