import type { JournalEvent } from '../protocol/events';
import { type CountedApproval, CountedApprovals } from './counted-approvals';
import { lastOf } from './runs';

/** How many rows a batch has in all its parts, and how many come before the one that this run is at. */
export function batchProgress(run: readonly JournalEvent[]): { rows: number; done: number } | undefined {
  const batch = lastOf(run, 'routine_started')?.batch;
  if (!batch) return undefined;
  const earlier = batch.earlier?.rows ?? 0;
  const latest = run.findLast((event) => event.type === 'reply' && event.row);
  const row = (latest?.type === 'reply' && latest.row) || 1;
  return { rows: earlier + batch.rows + (batch.later ?? 0), done: earlier + row - 1 };
}

/** Whether a conversation is a part of a batch that has come to its end, and that another part is to follow. */
export function hasNextPart(events: readonly JournalEvent[]): boolean {
  const ending = events.find((event) => event.type === 'run_ended')?.ending;
  return ending?.reason === 'finished' && Boolean(lastOf(events, 'routine_started')?.batch?.later);
}

/** What a part passes on of its approvals. One to delete stays, since its writes are compared with its first call's. */
export function approvalsToCarry(events: readonly JournalEvent[]): CountedApproval[] {
  const carried = CountedApprovals.of(events).open.filter(({ card }) => !card.concerns.includes('delete'));
  return carried.map(({ id, card, left }) => ({ id, card, left }));
}
