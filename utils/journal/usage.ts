import type { JournalEvent, Usage } from '../protocol/events';
import { isRestart } from './cards';
import { folding } from './fold';

const usageIn = folding<Usage>(
  () => ({ input: 0, cached: 0, output: 0 }),
  (total, event) => {
    if (!('usage' in event) || !event.usage) return;
    const { input, cached, output, dollars, estimated } = event.usage;
    total.input += input;
    total.cached += cached;
    total.output += output;
    if (dollars !== undefined) total.dollars = (total.dollars ?? 0) + dollars;
    if (estimated) total.estimated = true;
  },
);

/** `dollars` sums the calls whose price is known, and is absent when there is none. */
export const totalUsage = (events: readonly JournalEvent[]): Usage => ({ ...usageIn(events) });

/** A script looks at a page several times for each thing that it does there, and that costs no tokens. */
const SCRIPT_READS_A_STEP = 10;

const stepsIn = folding(
  () => ({ steps: 0, reads: new Set<string>() }),
  (tally, event) => {
    if (event.type === 'reply' && event.chosenBy === 'script') tally.reads.add(event.calls[0]?.id ?? `${event.seq}`);
    else if (event.type === 'reply') tally.steps++;
    if (event.type === 'call_decided' && event.intent.kind === 'act' && tally.reads.delete(event.call)) tally.steps++;
  },
);

/** A step is one reply of any agent, one action of a script, or several of its reads. */
export function stepCount(events: readonly JournalEvent[]): number {
  const { steps, reads } = stepsIn(events);
  return steps + Math.floor(reads.size / SCRIPT_READS_A_STEP);
}

const timeIn = folding(
  () => ({ ms: 0, since: undefined as number | undefined, waiting: new Set<string>(), hasEnded: false }),
  (time, event) => {
    if (time.hasEnded) return;
    // The browser was closed during the gap before a restart's card.
    if (time.waiting.size === 0 && !isRestart(event)) time.ms += event.at - (time.since ?? event.at);
    time.since = event.at;
    time.hasEnded = event.type === 'run_ended';
    if (event.type === 'card_raised') time.waiting.add(event.id);
    if (event.type === 'card_closed') time.waiting.delete(event.id);
  },
);

/** How long one run's events have taken, less the time spent waiting for the user. */
export function workingMs(events: readonly JournalEvent[], now: number): number {
  const { ms, since = now, waiting, hasEnded } = timeIn(events);
  return hasEnded || waiting.size > 0 ? ms : ms + now - since;
}
