import type { Run } from '../../agent/run';
import { eventsOf } from '../../journal/runs';
import { isPause, type PendingCards } from '../conversations/pending-cards';

export async function waitForHandBack(cards: PendingCards, signal: AbortSignal): Promise<void> {
  const pause = cards.waiting().find(({ card }) => isPause(card));
  if (pause) await cards.answerTo(pause.id, signal);
  signal.throwIfAborted();
}

/** Shows the model the page when a run begins, and when the user hands the page back. */
export async function lookIfNeeded({ journal: { events, agent }, observe }: Run): Promise<void> {
  const handovers = eventsOf(events, 'card_raised').filter(({ card, call }) => card.kind === 'handover' && !call);
  const userHadPage = events.findLastIndex(
    (event) =>
      event.type === 'run_started' || (event.type === 'card_closed' && handovers.some(({ id }) => id === event.id)),
  );
  const hasLooked = events.slice(userHadPage).some((event) => {
    if (event.agent !== agent) return false;
    return event.type === 'note' ? event.source === 'page' : event.type === 'reply' && event.seen > userHadPage;
  });
  if (!hasLooked) await observe();
}
