import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { messageOf } from '../../utils/lib/failure';
import { serialQueue } from '../../utils/lib/serial-queue';
import type { Client } from '../clients/client';
import { textResult } from './results';

/** Clients give up on a request after about 60 s. */
const PATIENCE_MS = 45_000;

export const GET_RESULT = {
  name: 'get_result',
  description: 'Keep waiting for a call that has not ended.',
  parameters: { type: 'object', properties: {} },
  onlyReads: true,
};

export interface Work {
  /** The same for two calls of one tool with equal arguments. */
  identity: unknown;
  start(cancelled: AbortSignal): Promise<CallToolResult>;
}

interface Pending {
  identity: unknown;
  result: Promise<CallToolResult>;
  hasEnded: boolean;
  withdrawal: AbortController;
}

/** Runs a client's calls one at a time. One that outlasts its request goes on, and is never started a second time. */
export class Calls {
  /** The latest call, until the client has its result. */
  #pending: Pending | undefined;
  readonly #inTurn = serialQueue();

  constructor(
    private readonly client: Pick<Client, 'isWaitingForUser' | 'cancel'>,
    private readonly patienceMs = PATIENCE_MS,
  ) {}

  /** Without `work`, waits on for the pending call. So does the same call, sent again. */
  answer(work: Work | undefined, cancelled: AbortSignal): Promise<CallToolResult> {
    const deadline = Date.now() + this.patienceMs;
    return this.#inTurn(async () => {
      cancelled.throwIfAborted();
      const earlier = this.#pending;
      if (!work) return earlier ? this.#await(earlier, deadline, cancelled) : textResult('No call is under way.', true);
      if (earlier && isDeepStrictEqual(earlier.identity, work.identity))
        return this.#await(earlier, deadline, cancelled);
      if (earlier && !earlier.hasEnded)
        return textResult(`This call was not run. An earlier one comes first. ${this.#state()}`, true);
      const missed = await earlier?.result;
      const result = await this.#await(this.#start(work), deadline, cancelled);
      if (!missed) return result;
      // No answer goes to a cancelled request, so the earlier result is still to be told.
      if (cancelled.aborted) this.#pending = earlier;
      const parts = [textResult('Your earlier call has ended:'), missed, textResult('This call:'), result];
      return { ...result, content: parts.flatMap(({ content }) => content) };
    });
  }

  #start({ identity, start }: Work): Pending {
    const withdrawal = new AbortController();
    const result = start(withdrawal.signal)
      .catch((error) => textResult(messageOf(error), true))
      .finally(() => {
        pending.hasEnded = true;
      });
    const pending: Pending = { identity, result, hasEnded: false, withdrawal };
    this.#pending = pending;
    return pending;
  }

  async #await(pending: Pending, deadline: number, cancelled: AbortSignal): Promise<CallToolResult> {
    const over = new AbortController();
    const timeUp = sleep(deadline - Date.now(), undefined, { signal: AbortSignal.any([cancelled, over.signal]) });
    const result = await Promise.race([pending.result, timeUp.catch(() => undefined)]);
    over.abort();
    if (cancelled.aborted) await this.#withdraw(pending);
    if (result || cancelled.aborted) this.#pending = undefined;
    return result ?? textResult(this.#state());
  }

  async #withdraw({ withdrawal, result }: Pending): Promise<void> {
    withdrawal.abort();
    // A request that was already on its way must have arrived before it can be withdrawn.
    await result;
    await this.client.cancel().catch(console.error);
  }

  #state(): string {
    const state = this.client.isWaitingForUser
      ? "Not done yet: waiting for the user, who has a card to answer in Errand's panel. Only they can answer it."
      : 'Not done yet: still working.';
    return `${state} Call ${GET_RESULT.name} to keep waiting.`;
  }
}
