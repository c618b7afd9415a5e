import type { LimitKind } from '../protocol/cards';
import type { JournalEvent } from '../protocol/events';
import { eventsOf } from './runs';

/** The part of a run that counts against one of its limits. Continue starts that count afresh. */
export function sinceContinued(events: readonly JournalEvent[], kind: LimitKind): JournalEvent[] {
  const raised = eventsOf(events, 'card_raised').filter(({ card }) => card.kind === 'limit' && card.limit === kind);
  if (raised.length === 0) return events.slice();
  const continued = events.findLastIndex(
    (event) =>
      event.type === 'card_closed' && event.answer.choice === 'approve' && raised.some(({ id }) => id === event.id),
  );
  return events.slice(Math.max(continued, 0));
}
