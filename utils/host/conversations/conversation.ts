import type { Journal } from '../../agent/journal';
import { msg, sentences, UserFailure } from '../../i18n/messages';
import { messageOf } from '../../lib/failure';
import { serialQueue } from '../../lib/serial-queue';
import { z } from '../../lib/zod';
import {
  type Ending,
  entrySchema,
  JOURNAL_VERSION,
  type JournalEntry,
  type JournalEvent,
  MAIN_AGENT,
} from '../../protocol/events';
import { type Live, liveSchema, type Update } from '../../protocol/updates';
import { maskCardNumbers } from '../../safety/secrets/card-numbers';
import { maskStated } from '../../safety/secrets/in-messages';
import { type Mask, maskFields, secretMask } from '../../safety/secrets/mask';
import { maskParameters } from '../../safety/secrets/recognise';
import type { Store } from '../../store';
import { markEnded } from '../../store/ended-runs';
import { Passwords } from './passwords';
import { PendingCards } from './pending-cards';

/** What the user or the model wrote. */
const TYPED: JournalEntry['type'][] = ['user_message', 'card_closed', 'reply'];
const ADDRESSES = ['url', 'href'];
/** A token stays, since the gate knows by it that a link acts. */
const PASSWORD = /pass|pwd/i;
const LIVE_FIELDS = liveSchema.keyof().options;

type Author = Pick<JournalEvent, 'agent' | 'parent'>;

/** A draft that has only grown is sent as what is new. */
function updateBetween(before: Live, live: Live): Update | undefined {
  const changed = LIVE_FIELDS.filter((field) => before[field] !== live[field]);
  if (changed.length === 0) return undefined;
  const [shown = '', draft = ''] = [before.draft, live.draft];
  const hasGrown = changed.every((field) => field === 'draft') && shown && draft.startsWith(shown);
  return hasGrown ? { type: 'draft', added: draft.slice(shown.length) } : { type: 'live', live };
}

/** A conversation's journal in memory, and whoever follows it. An event is seen only once it is stored. */
export class Conversation {
  live: Live = { busy: false };
  readonly journal: Journal;
  readonly cards: PendingCards;
  readonly passwords: Passwords;

  private readonly followers = new Set<(update: Update) => void>();
  /** What runs is what was proposed, so masked events are also kept as they were, in memory alone. */
  private readonly originals = new WeakMap<JournalEvent, JournalEvent>();
  private readonly writing = serialQueue();
  /** Events that took effect though they could not be stored. They go first in the next write. */
  private unsaved: JournalEvent[] = [];

  constructor(
    readonly id: string,
    readonly events: JournalEvent[],
    private readonly store: Pick<Store, 'conversations' | 'secrets' | 'spend'>,
  ) {
    this.passwords = new Passwords(events, store);
    this.journal = this.journalFor({ agent: MAIN_AGENT });
    this.cards = new PendingCards(this);
  }

  /** Stores the entries all together or not at all. */
  append(entries: JournalEntry[], author: Author = { agent: MAIN_AGENT }): Promise<void> {
    return this.writing(async () => {
      const events = entries.map((entry, index) => this.toEvent(entry, author, index));
      try {
        await this.store.conversations.append(
          [...this.unsaved, ...events].map((event) => this.passwords.toStore(event)),
        );
        this.unsaved = [];
      } catch (error) {
        throw new UserFailure(sentences(msg('noJournal'), `(${messageOf(error)})`));
      }
      const dollars = events.reduce((sum, event) => sum + (('usage' in event && event.usage?.dollars) || 0), 0);
      try {
        // First, so that a limit never sees the event without its part of the day's total.
        if (dollars > 0) await this.store.spend.add(dollars);
      } finally {
        for (const event of events) this.publish(event);
      }
    });
  }

  /** Ends the latest run even if the journal cannot be written, so that it never comes back. */
  async endRun(ending: Ending): Promise<void> {
    const entry: JournalEntry = { type: 'run_ended', ending };
    await this.append([entry]).catch(() =>
      this.writing(async () => {
        await markEnded(this.id, this.events);
        const event = this.toEvent(entry, { agent: MAIN_AGENT }, 0);
        this.unsaved.push(event);
        this.publish(event);
      }),
    );
  }

  setLive(changes: Partial<Live>): void {
    const before = this.live;
    this.live = { ...before, ...changes };
    const update = updateBetween(before, this.live);
    if (update) this.notify(update);
  }

  /** Returns a function that stops following. */
  follow(follower: (update: Update) => void): () => void {
    this.followers.add(follower);
    return () => this.followers.delete(follower);
  }

  /** A page's text has had its card numbers judged there, where its fields and columns are known. */
  private mask(isTyped = false): Mask {
    const secrets = this.passwords.all;
    const maskSecrets = secretMask(secrets);
    return (text, field = '') => {
      const masked = isTyped ? maskStated(maskSecrets(text), secrets) : maskSecrets(text);
      const isAddress = ADDRESSES.includes(field);
      return maskCardNumbers(isAddress ? maskParameters(masked, PASSWORD) : masked, { presume: isTyped || isAddress });
    };
  }

  /** Throws for an entry that could not be read back. */
  private toEvent(entry: JournalEntry, author: Author, offset: number): JournalEvent {
    const checked = entrySchema.safeParse(entry);
    if (!checked.success)
      throw new Error(`Errand made an invalid ${entry.type} event. ${z.prettifyError(checked.error)}`);
    const envelope = {
      v: JOURNAL_VERSION,
      conversation: this.id,
      seq: this.events.length + offset,
      at: Date.now(),
      ...author,
    } as const;
    const masked = maskFields(entrySchema, entry, this.mask(TYPED.includes(entry.type)));
    if (masked === entry) return { ...envelope, ...entry };
    const event = { ...envelope, masked: true, ...masked };
    this.originals.set(event, { ...envelope, ...entry });
    return event;
  }

  private publish(event: JournalEvent): void {
    this.events.push(event);
    this.notify({ type: 'event', event });
  }

  private notify(update: Update): void {
    for (const follower of [...this.followers]) follower(update);
  }

  private journalFor(author: Author): Journal {
    return {
      agent: author.agent,
      events: this.events,
      append: (entry) => this.append([entry], author),
      original: (event) => (event.masked ? (this.originals.get(event) as typeof event | undefined) : event),
      mask: (text, field) => this.mask()(text, field),
      secrets: () => this.passwords.all,
      conceal: (value, url) => this.writing(() => this.passwords.conceal(value, url)),
      child: (agent) => this.journalFor({ agent, parent: author.agent }),
    };
  }
}
