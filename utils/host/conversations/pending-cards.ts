import type { Journal } from '../../agent/journal';
import type { Cards } from '../../agent/run';
import { msg, UserFailure } from '../../i18n/messages';
import { isPause, waitingCards } from '../../journal/cards';
import { eventsOf } from '../../journal/runs';
import { type Answer, type Card, type Closing, cardSchema } from '../../protocol/cards';
import type { EventOf, JournalEvent } from '../../protocol/events';
import { maskFields } from '../../safety/secrets/mask';
import type { Conversation } from './conversation';

type Raised = EventOf<'card_raised'>;

const EXPIRED: Closing = { choice: 'expired' };

/** Raises a conversation's cards and takes their answers. A card closes once, and no answer is never a yes. */
export class PendingCards implements Cards {
  /** Cards that waited when the background died. A call that is planned again and shows the same takes its card back. */
  private inherited: Raised[];
  private readonly closing = new Set<string>();

  constructor(private readonly conversation: Conversation) {
    this.inherited = waitingCards(conversation.events).filter(({ card }) => !isPause(card));
    conversation.follow((update) => {
      if (update.type === 'event' && movesOn(update.event)) void this.expireInherited(update.event.agent);
    });
  }

  async ask(journal: Journal, card: Card, signal: AbortSignal, call?: string): Promise<Closing> {
    if (signal.aborted) return EXPIRED;
    const id = this.takeInherited(card, call) ?? (await this.raise(journal, card, call));
    return this.answerTo(id, signal);
  }

  async raise(journal: Journal, card: Card, call?: string): Promise<string> {
    const id = crypto.randomUUID();
    await journal.append({ type: 'card_raised', id, call, card });
    return id;
  }

  /** Resolves once the answer is stored, or with `expired` when the signal aborts. */
  async answerTo(id: string, signal: AbortSignal): Promise<Closing> {
    const stored = eventsOf(this.conversation.events, 'card_closed').find((closed) => closed.id === id);
    if (stored) return stored.answer;
    return new Promise((resolve) => {
      const settle = (answer: Closing) => {
        unfollow();
        signal.removeEventListener('abort', expire);
        resolve(answer);
      };
      const expire = () => this.expire(id).then(() => settle(EXPIRED));
      const unfollow = this.conversation.follow((update) => {
        const event = update.type === 'event' ? update.event : undefined;
        if (event?.type === 'card_closed' && event.id === id) settle(event.answer);
      });
      signal.addEventListener('abort', expire);
      if (signal.aborted) void expire();
    });
  }

  /** Waits out a pause, if there is one. */
  async waitForHandBack(signal: AbortSignal): Promise<void> {
    const pause = this.waiting().find(({ card }) => isPause(card));
    if (pause) {
      this.conversation.setLive({ isPaused: true });
      await this.answerTo(pause.id, signal);
      this.conversation.setLive({ isPaused: undefined });
    }
    signal.throwIfAborted();
  }

  /** Returns the card that was answered. */
  async answer(id: string, answer: Answer): Promise<Card> {
    const card = this.waiting().find((raised) => raised.id === id)?.card;
    if (!card) throw new UserFailure(msg('cardGone'));
    if (!fits(answer, card)) throw new UserFailure(msg('cardNoOffer'));
    await this.close(id, answer);
    return card;
  }

  waiting(): Raised[] {
    return waitingCards(this.conversation.events).filter(({ id }) => !this.closing.has(id));
  }

  /** Never rejects: with a journal that cannot be written, nothing acts on the card anyway. */
  async expire(id: string): Promise<void> {
    if (this.waiting().some((raised) => raised.id === id)) await this.close(id, EXPIRED).catch(() => undefined);
  }

  async expireAll(): Promise<void> {
    await Promise.all(this.waiting().map(({ id }) => this.expire(id)));
  }

  private async close(id: string, answer: Closing): Promise<void> {
    this.closing.add(id);
    await this.conversation.append([{ type: 'card_closed', id, answer }]).finally(() => this.closing.delete(id));
  }

  private takeInherited(card: Card, call: string | undefined): string | undefined {
    const shown = canonical(maskFields(cardSchema, card, this.conversation.journal.mask));
    const same = this.inherited.find((raised) => raised.call === call && canonical(raised.card) === shown);
    this.inherited = this.inherited.filter((raised) => raised !== same);
    return same?.id;
  }

  private async expireInherited(agent: string): Promise<void> {
    const stale = this.inherited.filter((raised) => raised.agent === agent);
    this.inherited = this.inherited.filter((raised) => raised.agent !== agent);
    await Promise.all(stale.map(({ id }) => this.expire(id)));
  }
}

const movesOn = ({ type }: JournalEvent): boolean => ['reply', 'call_result', 'card_raised'].includes(type);

/** Parsing puts the properties in the schema's order. */
const canonical = (card: Card): string => JSON.stringify(cardSchema.parse(card));

function fits(answer: Answer, card: Card): boolean {
  if (answer.choice === 'deny') return true;
  if ((answer.choice === 'reply') !== (card.kind === 'question')) return false;
  if (answer.choice === 'reply') return true;
  const offers = card.kind === 'approval' ? card.offers : [];
  return (
    ((answer.count ?? 1) === 1 || offers.includes('count')) && (!answer.remember || offers.includes(answer.remember))
  );
}
