import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { isPause, waitingCards } from '../../utils/journal/cards';
import { isRunning } from '../../utils/journal/runs';
import { type Block, timelineOf } from '../../utils/journal/timeline';
import type { EventOf, JournalEvent } from '../../utils/protocol/events';
import {
  type ActiveRun,
  type Live,
  liveAfter,
  UPDATES_PORT,
  type Update,
  updateSchema,
  type Watch,
} from '../../utils/protocol/updates';
import { readEvents } from './history';

const RECONNECT_MS = 300;

const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** The conversation that a window is turned to, kept up to date. */
export interface Conversation {
  /** False until the background has first answered. */
  loaded: ReadonlySignal<boolean>;
  id: ReadonlySignal<string | undefined>;
  /** A long journal's end comes first, so that it is shown at once. */
  events: ReadonlySignal<JournalEvent[]>;
  isWhole: ReadonlySignal<boolean>;
  live: ReadonlySignal<Live>;
  running: ReadonlySignal<boolean>;
  cards: ReadonlySignal<EventOf<'card_raised'>[]>;
  /** A pause was asked for, and the step under way has not ended yet. */
  isPausing: ReadonlySignal<boolean>;
  timeline: ReadonlySignal<Block[]>;
  /** Of every conversation, this one included. */
  activeRuns: ReadonlySignal<ActiveRun[]>;
}

export function followConversation(watch: Watch): Conversation {
  const loaded = signal(false);
  const id = signal<string | undefined>(undefined);
  const events = signal<JournalEvent[]>([]);
  const live = signal<Live>({ busy: false });
  const activeRuns = signal<ActiveRun[]>([]);
  const cards = computed(() => waitingCards(events.value));
  const isWhole = computed(() => !events.value[0]?.seq);
  let readingBackFrom: JournalEvent | undefined;

  function apply(update: Update): void {
    if (update.type === 'event') {
      events.value = [...events.value, update.event];
      return;
    }
    if (update.type === 'runs') activeRuns.value = update.runs;
    live.value = liveAfter(live.value, update);
    if (update.type !== 'opened') return;
    const [first] = update.events;
    const next = (events.value.at(-1)?.seq ?? -1) + 1;
    // A reconnection usually brings what is already shown.
    const joinsUp = first !== undefined && update.conversation === id.value && first.seq <= next;
    const news = joinsUp ? update.events.slice(next - first.seq) : update.events;
    if (news.length > 0 || !joinsUp) events.value = joinsUp ? [...events.value, ...news] : news;
    id.value = update.conversation;
    loaded.value = true;
  }

  /** If the background goes away meanwhile, the reconnection tries again. */
  async function readBack(): Promise<void> {
    const [first] = events.value;
    if (!first?.seq || first === readingBackFrom) return;
    readingBackFrom = first;
    await afterPaint();
    const earlier = await readEvents(first.conversation, first.seq).catch(() => []);
    if (readingBackFrom === first) readingBackFrom = undefined;
    if (events.value[0] === first) events.value = [...earlier, ...events.value];
  }

  function connect(): void {
    const port = browser.runtime.connect({ name: UPDATES_PORT });
    port.onMessage.addListener((message) => {
      batch(() => apply(updateSchema.parse(message)));
      void readBack();
    });
    port.onDisconnect.addListener(() => setTimeout(connect, RECONNECT_MS));
    port.postMessage(watch);
  }

  connect();
  return {
    loaded,
    id,
    events,
    isWhole,
    live,
    activeRuns,
    running: computed(() => isRunning(events.value)),
    cards,
    isPausing: computed(() => cards.value.slice(0, 1).some(({ card }) => isPause(card)) && !live.value.isPaused),
    timeline: computed(() => timelineOf(events.value)),
  };
}
