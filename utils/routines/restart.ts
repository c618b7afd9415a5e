import type { JournalEvent } from '../protocol/events';

/** The card that a run raises when it finds that the browser was closed under it. */
export const isRestart = (event: JournalEvent): boolean =>
  event.type === 'card_raised' && event.card.kind === 'handover' && event.card.cause === 'restart';
