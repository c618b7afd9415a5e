import { isRunning } from '../../journal/runs';
import { serialQueue } from '../../lib/serial-queue';
import { ignore } from '../../lib/waiting';
import type { Store } from '../../store';
import { isMarkedEnded } from '../../store/ended-runs';
import { browserSessionId } from '../../store/session';
import { lostHolds } from '../runs/held-writes';
import { Conversation } from './conversation';
import { mainWorkspaceOf } from './main-workspace';

/** Loads each conversation once, and lets go of it when no run and no panel holds it. */
export class OpenConversations {
  /** Keeps messages, starts, endings and deletions from overlapping, across all conversations. */
  readonly exclusively = serialQueue();

  private readonly loaded = new Map<string, WeakRef<Conversation>>();
  private readonly opening = serialQueue();

  constructor(private readonly store: Store) {}

  open(id: string): Promise<Conversation> {
    return this.opening(async () => {
      const conversation = this.loaded.get(id)?.deref() ?? (await this.load(id));
      this.loaded.set(id, new WeakRef(conversation));
      return conversation;
    });
  }

  isOpen(id: string): boolean {
    return this.loaded.get(id)?.deref() !== undefined;
  }

  /** For conversations that were deleted or restored. Whoever still holds one finds it empty. */
  forget(ids: string[]): void {
    for (const id of ids) {
      this.loaded.get(id)?.deref()?.events.splice(0);
      this.loaded.delete(id);
    }
  }

  /** Closes what an earlier background left open and cannot be taken up again. */
  private async load(id: string): Promise<Conversation> {
    const conversation = new Conversation(id, await this.store.conversations.events(id), this.store);
    const { cards, events } = conversation;
    if (isRunning(events) && (await isMarkedEnded(id, events))) await conversation.endRun({ reason: 'stopped' });
    const ofHolds = cards.waiting().filter(({ card }) => card.kind === 'approval' && card.intent.kind === 'request');
    await Promise.all(ofHolds.map((raised) => cards.expire(raised.id)));
    if (!isRunning(events)) await cards.expireAll();
    const lost = lostHolds(events);
    // With storage full, the conversation must still open.
    if (lost.length > 0) await conversation.append(lost).catch(ignore);
    conversation.setLive({ tab: await this.lastTabOf(id) });
    return conversation;
  }

  /** Where a follow-up goes on. A tab's id means nothing once the browser has restarted. */
  private async lastTabOf(id: string): Promise<number | undefined> {
    const head = await this.store.conversations.head(id);
    const tab = mainWorkspaceOf(head)?.current;
    return tab !== undefined && head.browserSession === (await browserSessionId()) ? tab : undefined;
  }
}
