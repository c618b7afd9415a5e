import type { Progress } from '../agent/model';
import { msg, sentences, UserFailure } from '../i18n/messages';
import { sleep, unlessAborted } from '../lib/waiting';
import { Stall, Transient } from './errors';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;

/** Backs off after each `Transient` failure. `attempt` is told how often the server has stalled so far. */
export async function withRetries<Result>(
  attempt: (stalls: number) => Promise<Result>,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Result> {
  let stalls = 0;
  // Each kind of failure has its own number of retries.
  const failures: Transient[] = [];
  for (let retries = 0; ; retries++) {
    try {
      return await attempt(stalls);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Transient)) throw error;
      failures.push(error);
      if (failures.filter((each) => each.retries === error.retries).length > error.retries)
        throw new UserFailure(sentences(error.text, msg('triedTimes', retries + 1), error.cure));
      // The spread keeps delegates that were refused together from coming back together.
      const wait = error.waitMs ?? FIRST_WAIT_MS * 2 ** retries * (1 - Math.random() / 4);
      if (wait > LONGEST_WAIT_MS) {
        throw new UserFailure(sentences(error.text, msg('longWait', Math.round(wait / 60_000)), error.cure));
      }
      if (error instanceof Stall) stalls++;
      onProgress({ retry: { at: Date.now() + wait, cause: error.text } });
      await unlessAborted(signal, sleep(wait));
      onProgress({});
    }
  }
}
