import { isRunning } from '../../journal/runs';
import { serialQueue } from '../../lib/serial-queue';
import type { Store } from '../../store';
import { lostHolds } from '../runs/holds';
import type { HostedRun } from '../runs/hosted-run';
import { Conversation } from './conversation';
import { PendingCards } from './pending-cards';

/** A conversation that is open in this background. */
export interface Seat {
  conversation: Conversation;
  desk: PendingCards;
  /** Its active run. */
  run?: HostedRun;
  /** Keeps messages, starts and endings from overlapping, across all conversations. */
  exclusively: ReturnType<typeof serialQueue>;
}

/** Opens each conversation once, and lets go of it when no run and no panel holds it. */
export class Seats {
  readonly exclusively = serialQueue();

  private readonly seats = new Map<string, WeakRef<Seat>>();
  private readonly opening = serialQueue();

  constructor(private readonly store: Store) {}

  open(id: string): Promise<Seat> {
    return this.opening(async () => {
      const seat = this.seats.get(id)?.deref() ?? (await this.load(id));
      this.seats.set(id, new WeakRef(seat));
      return seat;
    });
  }

  isOpen(id: string): boolean {
    return this.seats.get(id)?.deref() !== undefined;
  }

  /** For conversations that were deleted or restored. Whoever still holds one of their seats finds it empty. */
  forget(ids: string[]): void {
    for (const id of ids) {
      this.seats.get(id)?.deref()?.conversation.events.splice(0);
      this.seats.delete(id);
    }
  }

  private async load(id: string): Promise<Seat> {
    const conversation = new Conversation(id, await this.store.conversations.events(id), this.store);
    const desk = new PendingCards(conversation);
    const ofHolds = desk.waiting().filter(({ card }) => card.kind === 'approval' && card.intent.kind === 'request');
    await Promise.all(ofHolds.map((raised) => desk.expire(raised.id)));
    if (!isRunning(conversation.events)) await desk.expireAll();
    const lost = lostHolds(conversation.events);
    if (lost.length > 0) await conversation.append(lost);
    return { conversation, desk, exclusively: this.exclusively };
  }
}
