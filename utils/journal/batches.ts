import { z } from '../lib/zod';
import type { JournalEvent } from '../protocol/events';
import { rowStatusSchema } from '../protocol/routines';
import { eventsOf, lastOf } from './runs';

/** The arguments of the `row_done` call with which a routine closes each row of a batch. */
export const rowOutcomeSchema = z.object({ row: z.int(), of: z.int(), status: rowStatusSchema, detail: z.string() });
export type RowOutcome = z.infer<typeof rowOutcomeSchema>;

/** How far one run's batch has come, if it is one. */
export function batchProgress(run: readonly JournalEvent[]): { rows: number; outcomes: RowOutcome[] } | undefined {
  const batch = lastOf(run, 'routine_started')?.batch;
  if (!batch) return undefined;
  const calls = eventsOf(run, 'reply').flatMap(({ chosenBy, calls }) => (chosenBy === 'routine' ? calls : []));
  const outcomes: RowOutcome[] = [];
  for (const call of calls.filter(({ name }) => name === 'row_done')) {
    const outcome = rowOutcomeSchema.parse(JSON.parse(call.arguments));
    outcomes[outcome.row - 1] = outcome;
  }
  return { rows: batch.rows, outcomes };
}
