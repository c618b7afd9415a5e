import browser, { type Runtime } from 'webextension-polyfill';
import { isRunning } from '../journal/runs';
import { taskOf } from '../journal/task';
import { serialQueue } from '../lib/serial-queue';
import { EVENTS_PER_PAGE } from '../protocol/history';
import { type ActiveRun, type Live, type Update, type Watch, watchSchema } from '../protocol/updates';
import type { Store } from '../store';
import { conversationOfWindow, hasUnsentText, setConversationOfWindow } from '../store/session';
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
  private runs: ActiveRun[] = [];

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
      if ('windowId' in watch) this.post(viewer, { type: 'runs', runs: this.runs });
    });
  }

  /** Turns a window to a conversation, or to none. */
  show(windowId: number, conversation: string | undefined): Promise<void> {
    return this.turning(async () => {
      if ((await conversationOfWindow(windowId)) === conversation) return;
      await setConversationOfWindow(windowId, conversation);
      await Promise.all(this.inWindow(windowId).map((viewer) => this.turn(viewer, conversation)));
    });
  }

  /** Like `show`, unless the user is writing a message there, which would then go to the wrong conversation. */
  async suggest(windowId: number, conversation: string): Promise<void> {
    if (!(await hasUnsentText(windowId))) await this.show(windowId, conversation);
  }

  /** Tells every window which of these conversations are running or waiting. */
  listRuns(busy: Conversation[]): void {
    this.runs = [...new Set(busy)].flatMap(({ id, events, cards }) => {
      const isWaiting = cards.waiting().length > 0;
      return isWaiting || isRunning(events) ? { conversation: id, task: taskOf(events), isWaiting } : [];
    });
    for (const viewer of this.viewers)
      if ('windowId' in viewer.watch) this.post(viewer, { type: 'runs', runs: this.runs });
  }

  /** The conversation of each panel or popup that the user has in front of them. One that shows none gives `undefined`. */
  async inSight(): Promise<(string | undefined)[]> {
    const focused = (await browser.windows.getAll()).find((window) => window.focused);
    return this.inWindow(focused?.id).map(({ conversation }) => conversation?.id);
  }

  async turnAwayFrom(conversations: string[]): Promise<void> {
    for (const { watch, conversation } of [...this.viewers]) {
      if ('windowId' in watch && conversation && conversations.includes(conversation.id))
        await this.show(watch.windowId, undefined);
    }
  }

  private inWindow(windowId: number | undefined): Viewer[] {
    return [...this.viewers].filter(({ watch }) => 'windowId' in watch && watch.windowId === windowId);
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
