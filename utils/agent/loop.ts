import type { Ending } from '../protocol/events';
import { performCall } from './perform-call';
import { declaredEnding, nextOpenCall, reasonToSkip } from './position';
import type { Run } from './run';

/**
 * The agent loop. It keeps no state: each turn reads its place from the journal, so the same code starts a run and
 * resumes one after a crash. Stop aborts the signal, which makes it throw.
 */
export async function runAgent(run: Run): Promise<Ending> {
  const { journal, signal } = run;
  while (true) {
    for (let call = nextOpenCall(journal); call; call = nextOpenCall(journal)) {
      const skipped = reasonToSkip(journal, call, signal);
      const result = skipped ?? (await performCall(run, call));
      await journal.append({ type: 'call_result', call: call.id, ...result });
    }
    signal.throwIfAborted();
    const ending = declaredEnding(journal) ?? (await run.checkpoint(run));
    if (ending) return ending;
    await run.propose(run);
  }
}
