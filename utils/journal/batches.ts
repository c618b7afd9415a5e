import type { JournalEvent } from '../protocol/events';
import { eventsOf, lastOf } from './runs';

/** How many rows one run's batch has, and how many come before the one that it is at. */
export function batchProgress(run: readonly JournalEvent[]): { rows: number; done: number } | undefined {
  const batch = lastOf(run, 'routine_started')?.batch;
  return batch && { rows: batch.rows, done: (eventsOf(run, 'reply').findLast(({ row }) => row)?.row ?? 1) - 1 };
}
