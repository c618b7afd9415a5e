import type { Runtime } from 'webextension-polyfill';
import { inTurn } from '../agent/in-turn';
import { type Update, type Watch, watchSchema } from '../protocol/updates';
import { conversationOfWindow, setConversationOfWindow } from '../store/session';
import type { Seat, Seats } from './seats';

interface Viewer {
  port: Runtime.Port;
  watch: Watch;
  /** Held so that the conversation stays open. */
  seat?: Seat;
  unfollow?: () => void;
}

/** Sends journals to the panels, popups and launchers that follow them. */
export class Panels {
  private readonly viewers = new Set<Viewer>();
  private readonly turning = inTurn();

  constructor(private readonly seats: Seats) {}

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

  private async turn(viewer: Viewer, id: string | undefined): Promise<void> {
    viewer.seat = id ? await this.seats.open(id) : undefined;
    if (!this.viewers.has(viewer)) return;
    const conversation = viewer.seat?.conversation;
    const { events = [], live = { busy: false } } = conversation ?? {};
    viewer.unfollow?.();
    viewer.unfollow = conversation?.follow((update) => this.post(viewer, update));
    this.post(viewer, { type: 'opened', conversation: id, events, live });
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
