import type { Client, EventOf, JournalEntry, JournalEvent } from '../protocol/events';
import type { Mode } from '../protocol/settings';
import { folding } from './fold';

const byType = folding(
  () => new Map<JournalEntry['type'], JournalEvent[]>(),
  (lists, event) => lists.get(event.type)?.push(event) ?? lists.set(event.type, [event]),
);

export function eventsOf<Type extends JournalEntry['type']>(
  events: readonly JournalEvent[],
  type: Type,
): EventOf<Type>[] {
  return (byType(events).get(type) ?? []).slice() as EventOf<Type>[];
}

export function lastOf<Type extends JournalEntry['type']>(
  events: readonly JournalEvent[],
  type: Type,
): EventOf<Type> | undefined {
  return events.findLast((event): event is EventOf<Type> => event.type === type);
}

/** The events of the latest run, from its `run_started` on. */
export function currentRun(events: readonly JournalEvent[]): JournalEvent[] {
  const start = byType(events).get('run_started')?.at(-1);
  return start ? events.slice(events.indexOf(start)) : [];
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
