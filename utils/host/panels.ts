import type { Runtime } from 'webextension-polyfill';
import { serialQueue } from '../lib/serial-queue';
import { EVENTS_PER_PAGE } from '../protocol/history';
import { type Live, type Update, type Watch, watchSchema } from '../protocol/updates';
import type { Store } from '../store';
import { conversationOfWindow, setConversationOfWindow } from '../store/session';
import type { Conversation } from './conversations/conversation';
import type { OpenConversations } from './conversations/open-conversations';

const IDLE: Live = { busy: false };

interface Viewer {
  port: Runtime.Port;
  watch: Watch;
  /** Held so that the conversation stays open. */
  conversation?: Conversation;
  unfollow?: () => void;
}

/** Sends journals to the panels, popups and launchers that follow them. */
export class Panels {
  private readonly viewers = new Set<Viewer>();
  private readonly turning = serialQueue();

  constructor(
    private readonly conversations: OpenConversations,
    private readonly stored: Store['conversations'],
  ) {}

  watch(port: Runtime.Port, message: unknown): Promise<void> {
    const viewer: Viewer = { port, watch: watchSchema.parse(message) };
    this.viewers.add(viewer);
    port.onDisconnect.addListener(() => this.drop(viewer));
    return this.turning(async () => {
      const { watch } = viewer;
      await this.turn(viewer, 'windowId' in watch ? await conversationOfWindow(watch.windowId) : watch.conversation);
    });
  }

  /** Turns a window to a conversation, or to none. */
  show(windowId: number, conversation: string | undefined): Promise<void> {
    return this.turning(async () => {
      if ((await conversationOfWindow(windowId)) === conversation) return;
      await setConversationOfWindow(windowId, conversation);
      const inWindow = [...this.viewers].filter(({ watch }) => 'windowId' in watch && watch.windowId === windowId);
      await Promise.all(inWindow.map((viewer) => this.turn(viewer, conversation)));
    });
  }

  async turnAwayFrom(conversations: string[]): Promise<void> {
    for (const { watch, conversation } of [...this.viewers]) {
      if ('windowId' in watch && conversation && conversations.includes(conversation.id))
        await this.show(watch.windowId, undefined);
    }
  }

  private async turn(viewer: Viewer, id: string | undefined): Promise<void> {
    const isWindow = 'windowId' in viewer.watch;
    viewer.unfollow?.();
    if (id && isWindow && !this.conversations.isOpen(id)) await this.preview(viewer, id);
    viewer.conversation = id ? await this.conversations.open(id) : undefined;
    if (!this.viewers.has(viewer)) return;
    const { conversation } = viewer;
    const { events: all = [], live = IDLE } = conversation ?? {};
    const events = isWindow ? all.slice(-EVENTS_PER_PAGE) : all;
    viewer.unfollow = conversation?.follow((update) => this.post(viewer, update));
    // A closed panel is not told when its conversation is deleted.
    this.post(viewer, { type: 'opened', conversation: isWindow && events.length === 0 ? undefined : id, events, live });
  }

  /** A long journal takes a while to open, so its end is shown meanwhile. */
  private async preview(viewer: Viewer, id: string): Promise<void> {
    const events = await this.stored.pageBefore(id);
    if (events[0]?.seq) this.post(viewer, { type: 'opened', conversation: id, events, live: IDLE });
  }

  private post(viewer: Viewer, update: Update): void {
    try {
      viewer.port.postMessage(update);
    } catch {
      // The page closed, and its disconnection has not been reported yet.
      this.drop(viewer);
    }
  }

  private drop(viewer: Viewer): void {
    viewer.unfollow?.();
    this.viewers.delete(viewer);
  }
}
