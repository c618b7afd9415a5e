import { msg, UserFailure } from '../i18n/messages';
import { fromBase64 } from '../lib/base64';
import type { BlobRef, Blobs, SentFile } from '../protocol/blobs';
import type { Database } from './database';

export interface StoredBlobs extends Blobs {
  /** Deletes those that are not `used` and were stored before a time. */
  sweep(used: Set<string>, before: number): Promise<void>;
}

export function blobsIn(database: Database): StoredBlobs {
  return {
    async put(name, blob) {
      const id = crypto.randomUUID();
      await database.put('blobs', new File([blob], name, { type: blob.type }), id);
      return { id, name, type: blob.type, size: blob.size };
    },
    async get(id) {
      const blob = await database.get('blobs', id);
      if (!blob) throw new UserFailure(msg('fileGone'));
      return blob;
    },
    async sweep(used, before) {
      for (const id of await database.getAllKeys('blobs')) {
        const file = !used.has(id) && (await database.get('blobs', id));
        if (file && file.lastModified < before) await database.delete('blobs', id);
      }
    },
  };
}

export const keepFile = (blobs: Blobs, { name, type, base64 }: SentFile): Promise<BlobRef> =>
  blobs.put(name, fromBase64(base64, type));
