import { waitingCards } from '../../journal/cards';
import { eventsOf } from '../../journal/runs';
import type { Client } from '../../protocol/events';
import type { Store } from '../../store';
import type { Conversation } from '../conversations/conversation';
import type { CallConversation } from './call-conversation';

/** Asks the user before a client's first work, and again after they have stopped it. */
export class Admission {
  private asked: { conversation: Conversation; card: string } | undefined;

  constructor(
    private readonly client: Client,
    private readonly allowed: Store['clients'],
    private readonly calls: CallConversation,
  ) {}

  get isAllowed(): boolean {
    return this.client.isLaunched || this.allowed.current.includes(this.client.name);
  }

  get isAsking(): boolean {
    // The card is gone, with its answer, if the user has deleted the conversation.
    return waitingCards(this.asked?.conversation.events ?? []).some(({ id }) => id === this.asked?.card);
  }

  /** Gives the card that the client must wait for, unless it may go ahead. `wasStopped` is about its other runs. */
  async ask(wasStopped: boolean): Promise<{ conversation: string; card: string } | undefined> {
    if (!this.isAsking) {
      const wasRefused = this.asked !== undefined && this.answer !== 'approve';
      if (this.asked && !wasRefused) await this.remember();
      this.asked = undefined;
      if (wasRefused) await this.calls.end({ reason: 'stopped' });
      if (wasRefused || wasStopped || !this.isAllowed || this.calls.wasRefused) await this.raise();
    }
    return this.asked && { conversation: this.asked.conversation.id, card: this.asked.card };
  }

  private get answer(): string | undefined {
    const closed = eventsOf(this.asked?.conversation.events ?? [], 'card_closed');
    return closed.find(({ id }) => id === this.asked?.card)?.answer.choice;
  }

  private async raise(): Promise<void> {
    const conversation = await this.calls.open();
    const card = { kind: 'handover', cause: 'client', need: this.client.name } as const;
    this.asked = { conversation, card: await conversation.cards.raise(conversation.journal, card) };
  }

  private async remember(): Promise<void> {
    if (!this.isAllowed) await this.allowed.update((names) => [...new Set([...names, this.client.name])]);
  }
}
