import type { Client, EventOf, JournalEntry, JournalEvent } from '../protocol/events';
import type { Mode } from '../protocol/settings';

export function eventsOf<Type extends JournalEntry['type']>(
  events: readonly JournalEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export function lastOf<Type extends JournalEntry['type']>(
  events: readonly JournalEvent[],
  type: Type,
): EventOf<Type> | undefined {
  return events.findLast((event): event is EventOf<Type> => event.type === type);
}

/** The events of the latest run, from its `run_started` on. */
export function currentRun(events: readonly JournalEvent[]): JournalEvent[] {
  const start = events.findLastIndex((event) => event.type === 'run_started');
  return start < 0 ? [] : events.slice(start);
}

/** Also tells from the end of a journal alone. */
export function isRunning(events: readonly JournalEvent[]): boolean {
  const edge = events.findLast(({ type }) => type === 'run_started' || type === 'run_ended');
  return edge ? edge.type === 'run_started' : Boolean(events[0]?.seq);
}

/** The outside client that started the latest run, if one did. */
export const clientOf = (events: readonly JournalEvent[]): Client | undefined => lastOf(events, 'run_started')?.client;

/** The mode in force, as the journal records it. */
export function modeOf(events: readonly JournalEvent[]): Mode | undefined {
  return events.findLast((event) => event.type === 'run_started' || event.type === 'mode_changed')?.mode;
}
