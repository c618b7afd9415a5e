import type { EventOf, JournalEvent } from '../protocol/events';
import { eventsOf } from './runs';

/** The cards that have no answer yet, oldest first. */
export function waitingCards(events: readonly JournalEvent[]): EventOf<'card_raised'>[] {
  const closed = new Set(eventsOf(events, 'card_closed').map(({ id }) => id));
  return eventsOf(events, 'card_raised').filter(({ id }) => !closed.has(id));
}
