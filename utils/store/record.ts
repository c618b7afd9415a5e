import type { StoreKey } from 'idb';
import { describeRefusal, IN_PLAIN_WORDS } from '../i18n/faults';
import { UserFailure } from '../i18n/messages';
import type { z } from '../lib/zod';
import { SETTINGS_CHANNEL } from '../protocol/updates';
import type { Database, Stores } from './database';

type RecordName = StoreKey<Stores, 'records'>;

/** One stored value, kept in memory too so that the gate can read it without waiting. */
export class StoredRecord<Value> {
  private constructor(
    private readonly database: Database,
    private readonly name: RecordName,
    private readonly schema: z.ZodType<Value>,
    public current: Value,
  ) {}

  /** `schema` gives the value to start with as its default. */
  static async open<Value>(database: Database, name: RecordName, schema: z.ZodType<Value>) {
    return new StoredRecord(database, name, schema, schema.parse(await database.get('records', name)));
  }

  /** A change that fails the schema throws and stores nothing. */
  async update(change: (value: Value) => unknown): Promise<void> {
    const transaction = this.database.transaction('records', 'readwrite');
    const parsed = this.schema.safeParse(
      change(this.schema.parse(await transaction.store.get(this.name))),
      IN_PLAIN_WORDS,
    );
    if (!parsed.success) throw new UserFailure(describeRefusal(parsed.error));
    await Promise.all([transaction.store.put(parsed.data, this.name), transaction.done]);
    this.current = parsed.data;
    if (this.name !== 'spend') announceChange();
  }
}

export function announceChange(): void {
  const channel = new BroadcastChannel(SETTINGS_CHANNEL);
  channel.postMessage('changed');
  channel.close();
}
