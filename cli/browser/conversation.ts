import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../../utils/protocol/cards';
import { FollowedConversation } from '../common/followed-conversation';
import type { Remote } from './remote';
import { readUpdates } from './updates';

const RECONNECT_MS = 100;

/** A conversation in a browser that we launched. It is followed across restarts of the background. */
export class Conversation extends FollowedConversation {
  constructor(
    private readonly remote: Remote,
    id: string,
  ) {
    super(id, async function* (closed) {
      while (!closed.aborted) {
        yield* readUpdates(remote.page, { conversation: id }, closed);
        await sleep(RECONNECT_MS);
      }
    });
  }

  async answer(card: string, answer: Answer): Promise<void> {
    await this.remote.command('answer', { conversation: this.id, card, answer });
  }

  async stop(): Promise<void> {
    await this.remote.command('stop', { conversation: this.id });
  }
}
