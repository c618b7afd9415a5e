import type { JournalEvent, Usage } from '../protocol/events';
import { eventsOf } from './runs';

/** `dollars` sums the calls whose price is known, and is absent when there is none. */
export function totalUsage(events: readonly JournalEvent[]): Usage {
  const total: Usage = { input: 0, cached: 0, output: 0 };
  for (const event of events) {
    if (!('usage' in event) || !event.usage) continue;
    const { input, cached, output, dollars, estimated } = event.usage;
    total.input += input;
    total.cached += cached;
    total.output += output;
    if (dollars !== undefined) total.dollars = (total.dollars ?? 0) + dollars;
    if (estimated) total.estimated = true;
  }
  return total;
}

/** A script looks at a page several times for each thing that it does there, and that costs no tokens. */
const SCRIPT_READS_A_STEP = 10;

/** A step is one reply of any agent, one action of a script, or several of its reads. */
export function stepCount(events: readonly JournalEvent[]): number {
  const acting = new Set(
    eventsOf(events, 'call_decided').flatMap(({ call, intent }) => (intent.kind === 'act' ? call : [])),
  );
  const replies = eventsOf(events, 'reply');
  const reads = replies.filter(
    ({ chosenBy, calls }) => chosenBy === 'script' && !calls.some(({ id }) => acting.has(id)),
  );
  return replies.length - reads.length + Math.floor(reads.length / SCRIPT_READS_A_STEP);
}

/** How long one run's events have taken, less the time spent waiting for the user. */
export function workingMs(events: readonly JournalEvent[], now: number): number {
  let total = 0;
  let since = events[0]?.at ?? now;
  const waiting = new Set<string>();
  for (const event of events) {
    // The browser was closed during the gap before a restart's card.
    const wasClosed = event.type === 'card_raised' && event.card.kind === 'handover' && event.card.cause === 'restart';
    if (waiting.size === 0 && !wasClosed) total += event.at - since;
    since = event.at;
    if (event.type === 'run_ended') return total;
    if (event.type === 'card_raised') waiting.add(event.id);
    if (event.type === 'card_closed') waiting.delete(event.id);
  }
  return waiting.size === 0 ? total + now - since : total;
}
