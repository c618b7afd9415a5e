import type { Card, Closing } from '../protocol/cards';
import type { EventOf, JournalEvent } from '../protocol/events';
import { eventsOf } from './runs';

/** The cards that have no answer yet, oldest first. */
export function waitingCards(events: readonly JournalEvent[]): EventOf<'card_raised'>[] {
  const closed = new Set(eventsOf(events, 'card_closed').map(({ id }) => id));
  return eventsOf(events, 'card_raised').filter(({ id }) => !closed.has(id));
}

export const isPause = (card: Card): boolean => card.kind === 'handover' && card.cause === 'paused';

/** The card that a run raises when it finds that the browser was closed under it. */
export const isRestart = (event: JournalEvent): boolean =>
  event.type === 'card_raised' && event.card.kind === 'handover' && event.card.cause === 'restart';

/** What the user typed or picked on a card, if anything. */
export function wordsIn(answer: Closing | undefined): string | undefined {
  if (answer?.choice === 'reply') return answer.text;
  return answer?.choice === 'deny' ? answer.instruction : undefined;
}
