import { EventEmitter, once } from 'node:events';
import { waitingCards } from '../../utils/journal/cards';
import { Failure, messageOf } from '../../utils/lib/failure';
import type { Ending, EventOf, JournalEvent } from '../../utils/protocol/events';
import { type Live, liveAfter, type Update } from '../../utils/protocol/updates';

/** A copy of one conversation's journal, kept up to date. */
export class FollowedConversation extends EventEmitter<{ event: [JournalEvent]; change: [] }> {
  readonly events: JournalEvent[] = [];
  live: Live = { busy: true };
  readonly #closing = new AbortController();
  #failure: Failure | undefined;

  /** `updates` may begin anew with the whole journal at any time. It throws when no more can come. */
  constructor(
    readonly id: string,
    updates: (closed: AbortSignal) => AsyncIterable<Update>,
  ) {
    super();
    this.#follow(updates(this.#closing.signal)).catch((error) => {
      this.#failure =
        error instanceof Failure ? error : new Failure(`Lost touch with the browser: ${messageOf(error)}`);
      this.emit('change');
    });
  }

  /** How the latest run ended, once it has. */
  get ending(): Ending | undefined {
    const edge = this.events.findLast(({ type }) => type === 'run_started' || type === 'run_ended');
    return edge?.type === 'run_ended' ? edge.ending : undefined;
  }

  get openCards(): EventOf<'card_raised'>[] {
    return waitingCards(this.events);
  }

  /** Resolves with the first truthy value of `check`, which is tried again after every update. */
  async until<Value>(check: () => Value | undefined | false, signal?: AbortSignal): Promise<Value> {
    for (;;) {
      const value = check();
      if (value) return value;
      if (this.#failure) throw this.#failure;
      await once(this, 'change', { signal });
    }
  }

  /** Stops following. The run itself goes on. */
  close(): void {
    this.#closing.abort();
  }

  async #follow(updates: AsyncIterable<Update>): Promise<void> {
    for await (const update of updates) {
      this.live = liveAfter(this.live, update);
      if (update.type === 'event') this.#append(update.event);
      if (update.type === 'opened') for (const event of update.events) this.#append(event);
      this.emit('change');
    }
  }

  #append(event: JournalEvent): void {
    if (event.seq < this.events.length) return;
    this.events.push(event);
    this.emit('event', event);
  }
}
