import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { waitingCards } from '../../utils/journal/cards';
import { isRunning } from '../../utils/journal/runs';
import { type Block, timelineOf } from '../../utils/journal/timeline';
import type { EventOf, JournalEvent } from '../../utils/protocol/events';
import { type Live, UPDATES_PORT, type Update, updateSchema, type Watch } from '../../utils/protocol/updates';

const RECONNECT_MS = 300;

/** The conversation that a window is turned to, kept up to date. */
export interface Conversation {
  /** False until the background has first answered. */
  loaded: ReadonlySignal<boolean>;
  id: ReadonlySignal<string | undefined>;
  events: ReadonlySignal<JournalEvent[]>;
  live: ReadonlySignal<Live>;
  running: ReadonlySignal<boolean>;
  cards: ReadonlySignal<EventOf<'card_raised'>[]>;
  timeline: ReadonlySignal<Block[]>;
}

export function followConversation(watch: Watch): Conversation {
  const loaded = signal(false);
  const id = signal<string | undefined>(undefined);
  const events = signal<JournalEvent[]>([]);
  const live = signal<Live>({ busy: false });

  function apply(update: Update): void {
    if (update.type === 'event') {
      events.value = [...events.value, update.event];
      return;
    }
    live.value = update.live;
    if (update.type === 'live') return;
    // A reconnection usually brings what is already shown.
    if (update.conversation !== id.value || update.events.length !== events.value.length) events.value = update.events;
    id.value = update.conversation;
    loaded.value = true;
  }

  function connect(): void {
    const port = browser.runtime.connect({ name: UPDATES_PORT });
    port.onMessage.addListener((message) => batch(() => apply(updateSchema.parse(message))));
    port.onDisconnect.addListener(() => setTimeout(connect, RECONNECT_MS));
    port.postMessage(watch);
  }

  connect();
  return {
    loaded,
    id,
    events,
    live,
    running: computed(() => isRunning(events.value)),
    cards: computed(() => waitingCards(events.value)),
    timeline: computed(() => timelineOf(events.value)),
  };
}
