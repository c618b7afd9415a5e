import type { Journal } from '../../agent/journal';
import { describeOutcome } from '../../agent/result-text';
import type { Run } from '../../agent/run';
import { Denied } from '../../agent/tool';
import { callRecords, recordOfCall } from '../../journal/call-records';
import type { Write } from '../../protocol/details';
import type { JournalEntry, JournalEvent } from '../../protocol/events';
import type { Hold, HoldVerdict } from '../../tabs/holds';

const LINGERS = 'If the page still shows the change, tell the user: it may send it once this task has ended.';

/** Takes a held write through the gate. It may go only once its release is on record. */
export async function decideHold(run: Run, { call, url, request, others, lost }: Hold): Promise<HoldVerdict> {
  const { journal } = run;
  await journal.append({ type: 'request_held', call, request });
  const signal = AbortSignal.any([run.signal, lost]);
  let objection: string | undefined;
  try {
    await run.gate.clear({ ...run, signal }, call, {
      intent: { kind: 'request', url, request, ...(others.length > 0 && { others }) },
    });
  } catch (error) {
    objection = error instanceof Denied ? error.message : 'It was not sent.';
  }
  const released = objection === undefined && !signal.aborted;
  const fate = released ? 'released' : lost.aborted ? 'lost' : 'dropped';
  await journal.append({ type: 'request_settled', call, request: request.id, fate });

  const record = recordOfCall(journal.events, call);
  const isLate = record?.result !== undefined;
  if (isLate || objection) {
    const outcome = objection ?? `The user approved it${request.releasable ? ', and it was sent' : ''}.`;
    const mayLinger = objection && !request.releasable ? ` ${LINGERS}` : '';
    const text = `Your action made the page try to send a ${request.method} request. ${outcome}${mayLinger}`;
    await journal.append({ type: 'note', source: 'errand', text });
  }
  if (!released) return 'denied';
  const answer = record?.decisions.at(-1)?.verdict === 'approved' ? record.cards.at(-1)?.closed?.answer : undefined;
  // To say that an endpoint only reads is to approve no write.
  return answer?.choice === 'approve' && answer.remember !== 'reads' ? 'approved' : 'allowed';
}

/** A hold lives in the background that made it, so after a crash these can never be released. */
export function lostHolds(events: readonly JournalEvent[]): JournalEntry[] {
  return callRecords(events).flatMap(({ call, holds }) =>
    holds
      .filter(({ fate }) => !fate)
      .map(
        ({ request }): JournalEntry => ({ type: 'request_settled', call: call.id, request: request.id, fate: 'lost' }),
      ),
  );
}

/** The note is in Errand's own voice, so it quotes nothing of the page's. */
export async function recordLateWrite(journal: Journal, call: string, write: Write): Promise<void> {
  await journal.append({ type: 'write_updated', call, write });
  if (write.outcome === 'unknown') return;
  const text = `A request that your earlier action made the page send ${describeOutcome(write)}`;
  await journal.append({ type: 'note', source: 'errand', text });
}
