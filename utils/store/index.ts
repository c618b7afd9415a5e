import { z } from '../lib/zod';
import { type SavedRoutine, savedRoutineSchema } from '../protocol/routines';
import { type Secret, type Settings, secretSchema, settingsSchema } from '../protocol/settings';
import { blobsIn, type StoredBlobs } from './blobs';
import { Conversations } from './conversations';
import { openDatabase } from './database';
import { Keys, keysSchema } from './keys';
import { StoredRecord } from './record';
import { DailySpend, spendSchema } from './spend';

export const MAX_ROUTINES = 500;

export interface Store {
  conversations: Conversations;
  settings: StoredRecord<Settings>;
  secrets: StoredRecord<Secret[]>;
  routines: StoredRecord<SavedRoutine[]>;
  /** The outside clients that the user has let in, by name. No backup holds them. */
  clients: StoredRecord<string[]>;
  keys: Keys;
  spend: DailySpend;
  blobs: StoredBlobs;
}

export async function openStore(): Promise<Store> {
  const database = await openDatabase();
  return {
    conversations: new Conversations(database),
    settings: await StoredRecord.open(database, 'settings', settingsSchema.prefault({})),
    secrets: await StoredRecord.open(database, 'secrets', z.array(secretSchema).default([])),
    routines: await StoredRecord.open(database, 'routines', z.array(savedRoutineSchema).max(MAX_ROUTINES).default([])),
    clients: await StoredRecord.open(database, 'clients', z.array(z.string()).default([])),
    keys: new Keys(await StoredRecord.open(database, 'keys', keysSchema)),
    spend: new DailySpend(await StoredRecord.open(database, 'spend', spendSchema)),
    blobs: blobsIn(database),
  };
}
