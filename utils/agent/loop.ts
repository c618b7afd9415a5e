import type { Ending } from '../protocol/events';
import { performCall } from './perform-call';
import { declaredEnding, nextOpenCall } from './position';
import type { Run } from './run';
import { LimitReached } from './stop-conditions';

/**
 * The agent loop. It keeps no state: each turn reads its place from the journal, so the same code starts a run and
 * resumes one after a crash. Stop aborts the signal, which makes it throw.
 */
export async function runAgent(run: Run): Promise<Ending> {
  const { driver, journal, signal } = run;
  while (true) {
    for (let call = nextOpenCall(journal); call; call = nextOpenCall(journal)) {
      await journal.append({ type: 'call_result', call: call.id, ...(await performCall(run, call)) });
    }
    signal.throwIfAborted();
    const ending =
      declaredEnding(journal) ?? (await run.checkpoint(run)) ?? (await driver.propose().catch(LimitReached.endingOf));
    if (ending) return driver.conclude?.(ending) ?? ending;
  }
}
