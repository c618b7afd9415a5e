import { z } from '../lib/zod';
import { eventSchema, JOURNAL_VERSION, type JournalEvent, MAIN_AGENT } from '../protocol/events';
import { EVENTS_PER_PAGE, type ExportedConversation, MAX_TITLE_LENGTH } from '../protocol/history';
import type { Database } from './database';
import { changesHead, type Head, headAfter, headSchema } from './heads';

const END = Number.POSITIVE_INFINITY;

export class Conversations {
  constructor(private readonly database: Database) {}

  /** Read a page at a time, since in Firefox the panel shares the background's thread. */
  async events(id: string): Promise<JournalEvent[]> {
    const events: JournalEvent[] = [];
    for (;;) {
      const page = await this.pageFrom(id, events.length, END);
      events.push(...page);
      if (page.length < EVENTS_PER_PAGE) return events;
    }
  }

  async pageBefore(id: string, before = END): Promise<JournalEvent[]> {
    const last = await this.database.transaction('events').store.openKeyCursor(between(id, 0, before), 'prev');
    return last ? this.pageFrom(id, last.key[1] + 1 - EVENTS_PER_PAGE, before) : [];
  }

  /** Stores the events, which are of one conversation, all together or not at all. */
  async append(events: JournalEvent[]): Promise<void> {
    const transaction = this.database.transaction(['events', 'conversations'], 'readwrite');
    const heads = transaction.objectStore('conversations');
    const telling = events.filter(changesHead);
    const index = async (id: string) => heads.put(telling.reduce(headAfter, toHead(id, await heads.get(id))));
    await Promise.all([
      ...events.map((event) => transaction.objectStore('events').add(event)),
      telling[0] && index(telling[0].conversation),
      transaction.done,
    ]);
  }

  /** Replaces stored events of one conversation by copies without a secret, and takes that out of its head too. */
  async rewrite(events: JournalEvent[], mask: (text: string) => string): Promise<void> {
    const id = events[0]?.conversation;
    if (id === undefined) return;
    const { store, done } = this.database.transaction('events', 'readwrite');
    await Promise.all([...events.map((event) => store.put(event)), done]);
    const fresh = (await this.events(id)).filter(changesHead).reduce(headAfter, toHead(id, undefined));
    // A title that was cut short may end in part of the secret.
    const isAutomatic = (title: string) =>
      events.some((event) => event.type === 'user_message') && title.length >= MAX_TITLE_LENGTH;
    const titleOf = ({ title }: Head) => (isAutomatic(title) ? fresh.title : mask(title).slice(0, MAX_TITLE_LENGTH));
    await this.updateHead(id, (head) => ({ ...head, title: titleOf(head), words: fresh.words }));
  }

  /** Stores whole conversations, which are not here yet, with their files: all together or not at all. */
  async add(conversations: ExportedConversation[], files: Map<string, File>): Promise<void> {
    const transaction = this.database.transaction(['events', 'conversations', 'blobs'], 'readwrite');
    const writes = conversations.flatMap(({ title, events }) => {
      const head = events
        .filter(changesHead)
        .reduce(headAfter, headSchema.parse({ id: events[0]?.conversation, title }));
      return [
        transaction.objectStore('conversations').add(head),
        ...events.map((event) => transaction.objectStore('events').add(event)),
      ];
    });
    const fileWrites = [...files].map(([id, file]) => transaction.objectStore('blobs').put(file, id));
    await Promise.all([...writes, ...fileWrites, transaction.done]);
  }

  /** Their files go too. */
  async delete(heads: Head[]): Promise<void> {
    const transaction = this.database.transaction(['events', 'conversations', 'blobs'], 'readwrite');
    const deletions = heads.flatMap(({ id, files }) => [
      transaction.objectStore('conversations').delete(id),
      transaction.objectStore('events').delete(between(id, 0, END)),
      ...files.map((file) => transaction.objectStore('blobs').delete(file)),
    ]);
    await Promise.all([...deletions, transaction.done]);
  }

  async head(id: string): Promise<Head> {
    return toHead(id, await this.database.get('conversations', id));
  }

  async updateHead(id: string, change: (head: Head) => Head): Promise<void> {
    const { store, done } = this.database.transaction('conversations', 'readwrite');
    await Promise.all([store.put(change(toHead(id, await store.get(id)))), done]);
  }

  /** Of the conversations that have events, the latest first. */
  async heads(): Promise<Head[]> {
    const heads = readableHeads(await this.database.getAll('conversations'));
    return heads.filter(({ title }) => title).sort((one, other) => other.updatedAt - one.updatedAt);
  }

  async running(): Promise<Head[]> {
    return readableHeads(await this.database.getAllFromIndex('conversations', 'state', 'running'));
  }

  private async pageFrom(id: string, from: number, before: number): Promise<JournalEvent[]> {
    const stored = await this.database.getAll('events', between(id, from, before), EVENTS_PER_PAGE);
    return stored.map((event) => eventSchema.safeParse(event).data ?? standInFor(event));
  }
}

const between = (id: string, from: number, before: number) => IDBKeyRange.bound([id, from], [id, before], false, true);
const readableHeads = (stored: unknown[]): Head[] => stored.flatMap((head) => headSchema.safeParse(head).data ?? []);

/** The database's key vouches for `conversation` and `seq`. */
function standInFor(stored: unknown): JournalEvent {
  const place = z.object({ conversation: z.string(), seq: z.int(), at: z.number().catch(0) }).parse(stored);
  return { v: JOURNAL_VERSION, ...place, agent: MAIN_AGENT, type: 'unreadable' };
}

const toHead = (id: string, stored: unknown): Head => headSchema.parse(stored ?? { id });
