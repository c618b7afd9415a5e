import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf } from '../../utils/lib/failure';
import type { Answer } from '../../utils/protocol/cards';
import type { Ending, EventOf, JournalEvent } from '../../utils/protocol/events';
import { type Live, liveAfter, type Update } from '../../utils/protocol/updates';
import type { Remote } from './remote';
import { readUpdates } from './updates';

const RECONNECT_MS = 100;

/** Follows one conversation's journal, also across restarts of the background. */
export class Conversation extends EventEmitter<{ event: [JournalEvent]; change: [] }> {
  readonly events: JournalEvent[] = [];
  live: Live = { busy: true };
  readonly #closing = new AbortController();
  #failure: Failure | undefined;

  constructor(
    private readonly remote: Remote,
    readonly id: string,
  ) {
    super();
    this.#follow().catch((error) => {
      this.#failure = new Failure(`Lost touch with the browser: ${messageOf(error)}`);
      this.emit('change');
    });
  }

  /** How the latest run ended, once it has. */
  get ending(): Ending | undefined {
    const edge = this.events.findLast(({ type }) => type === 'run_started' || type === 'run_ended');
    return edge?.type === 'run_ended' ? edge.ending : undefined;
  }

  get openCards(): EventOf<'card_raised'>[] {
    const closed = new Set(this.events.flatMap((event) => (event.type === 'card_closed' ? [event.id] : [])));
    return this.events.filter((event) => event.type === 'card_raised').filter(({ id }) => !closed.has(id));
  }

  /** Resolves with the first truthy value of `check`, which is tried again after every update. */
  async until<Value>(check: () => Value | undefined | false): Promise<Value> {
    for (;;) {
      const value = check();
      if (value) return value;
      if (this.#failure) throw this.#failure;
      await once(this, 'change');
    }
  }

  async answer(card: string, answer: Answer): Promise<void> {
    await this.remote.command('answer', { conversation: this.id, card, answer });
  }

  async stop(): Promise<void> {
    await this.remote.command('stop', { conversation: this.id });
  }

  /** Stops following. The run itself goes on. */
  close(): void {
    this.#closing.abort();
  }

  async #follow(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      for await (const update of readUpdates(this.remote.page, { conversation: this.id }, signal)) this.#apply(update);
      await sleep(RECONNECT_MS);
    }
  }

  #apply(update: Update): void {
    this.live = liveAfter(this.live, update);
    if (update.type === 'event') this.#append(update.event);
    if (update.type === 'opened') for (const event of update.events) this.#append(event);
    this.emit('change');
  }

  #append(event: JournalEvent): void {
    // A new port starts with the whole journal again.
    if (event.seq < this.events.length) return;
    this.events.push(event);
    this.emit('event', event);
  }
}
