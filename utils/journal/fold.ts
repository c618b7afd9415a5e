import type { JournalEvent } from '../protocol/events';

interface Progress<State> {
  state: State;
  count: number;
  last?: JournalEvent;
}

/**
 * Makes a function that folds events into a state. A journal only grows, so it goes on from where it was in the same
 * stretch, and a step costs the same however many came before it. The state is shared: copy what is handed on.
 */
export function folding<State>(
  start: () => State,
  apply: (state: State, event: JournalEvent, all: readonly JournalEvent[]) => void,
) {
  const byFirstEvent = new WeakMap<JournalEvent, Progress<State>>();
  return (events: readonly JournalEvent[]): State => {
    const [first, last] = [events[0], events.at(-1)];
    const isStretch = first && last && last.seq - first.seq === events.length - 1;
    const known = isStretch ? byFirstEvent.get(first) : undefined;
    const { state, count } = known && events[known.count - 1] === known.last ? known : { state: start(), count: 0 };
    for (const event of events.slice(count)) apply(state, event, events);
    if (isStretch) byFirstEvent.set(first, { state, count: events.length, last });
    return state;
  };
}
