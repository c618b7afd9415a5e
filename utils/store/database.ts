// Everything is kept in IndexedDB, which content scripts cannot open. They can read and write `storage.local`.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

/** Values are `unknown` until a schema has checked them. */
export interface Stores extends DBSchema {
  events: { key: [conversation: string, seq: number]; value: unknown };
  conversations: { key: string; value: unknown; indexes: { state: string } };
  records: { key: 'settings' | 'keys' | 'secrets' | 'spend' | 'routines' | 'clients' | 'installId'; value: unknown };
  blobs: { key: string; value: File };
}

export type Database = IDBPDatabase<Stores>;

const DATABASE_VERSION = 1;

export function openDatabase(): Promise<Database> {
  return openDB<Stores>('errand', DATABASE_VERSION, {
    upgrade(database) {
      database.createObjectStore('events', { keyPath: ['conversation', 'seq'] });
      database.createObjectStore('conversations', { keyPath: 'id' }).createIndex('state', 'state');
      database.createObjectStore('records');
      database.createObjectStore('blobs');
    },
  });
}
