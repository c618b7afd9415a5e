import { eventSchema, type JournalEvent } from '../protocol/events';
import { z } from '../protocol/zod';
import type { Database } from './database';

/** An index over a conversation's events, and what its agents know of their tabs. */
const headSchema = z.object({
  id: z.string(),
  state: z.enum(['running', 'idle']).default('idle'),
  /** Tab ids mean something only within the browser session that they came from. */
  browserSession: z.string().optional(),
  /** By agent id. */
  workspaces: z.record(z.string(), z.unknown()).default({}),
});
export type Head = z.infer<typeof headSchema>;

export class Conversations {
  constructor(private readonly database: Database) {}

  async events(id: string): Promise<JournalEvent[]> {
    const stored = await this.database.getAll('events', IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]));
    return z.array(eventSchema).parse(stored);
  }

  /** Stores the events all together or not at all. */
  async append(events: JournalEvent[]): Promise<void> {
    const transaction = this.database.transaction(['events', 'conversations'], 'readwrite');
    const heads = transaction.objectStore('conversations');
    const write = async (event: JournalEvent) => {
      await transaction.objectStore('events').add(event);
      if (event.type !== 'run_started' && event.type !== 'run_ended') return;
      const head = toHead(event.conversation, await heads.get(event.conversation));
      await heads.put({ ...head, state: event.type === 'run_started' ? 'running' : 'idle' });
    };
    await Promise.all([...events.map(write), transaction.done]);
  }

  async head(id: string): Promise<Head> {
    return toHead(id, await this.database.get('conversations', id));
  }

  async updateHead(id: string, change: (head: Head) => Head): Promise<void> {
    const { store, done } = this.database.transaction('conversations', 'readwrite');
    await Promise.all([store.put(change(toHead(id, await store.get(id)))), done]);
  }

  async running(): Promise<Head[]> {
    return z.array(headSchema).parse(await this.database.getAllFromIndex('conversations', 'state', 'running'));
  }
}

const toHead = (id: string, stored: unknown): Head => headSchema.parse(stored ?? { id });
