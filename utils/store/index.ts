import { z } from '../lib/zod';
import { savedRoutineSchema } from '../protocol/routines';
import { secretSchema, settingsSchema } from '../protocol/settings';
import { blobsIn } from './blobs';
import { Conversations } from './conversations';
import { openDatabase } from './database';
import { Keys, keysSchema } from './keys';
import { StoredRecord } from './record';
import { DailySpend, spendSchema } from './spend';

export const MAX_ROUTINES = 500;

export type Store = Awaited<ReturnType<typeof openStore>>;

export async function openStore() {
  const database = await openDatabase();
  return {
    conversations: new Conversations(database),
    settings: await StoredRecord.open(database, 'settings', settingsSchema.prefault({})),
    secrets: await StoredRecord.open(database, 'secrets', z.array(secretSchema).default([])),
    routines: await StoredRecord.open(database, 'routines', z.array(savedRoutineSchema).max(MAX_ROUTINES).default([])),
    /** The outside clients that the user has let in, by name. No backup holds them. */
    clients: await StoredRecord.open(database, 'clients', z.array(z.string()).default([])),
    /** Tells this browser profile from others, for a client that connects again. Made when it is first needed. */
    installId: await StoredRecord.open(database, 'installId', z.string().default('')),
    keys: new Keys(await StoredRecord.open(database, 'keys', keysSchema)),
    spend: new DailySpend(await StoredRecord.open(database, 'spend', spendSchema)),
    blobs: blobsIn(database),
  };
}
