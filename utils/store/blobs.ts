import { fromBase64 } from '../protocol/base64';
import type { BlobRef, Blobs, SentFile } from '../protocol/blobs';
import { Failure } from '../protocol/failure';
import type { Database } from './database';

export function blobsIn(database: Database): Blobs {
  return {
    async put(name, blob) {
      const id = crypto.randomUUID();
      await database.put('blobs', new File([blob], name, { type: blob.type }), id);
      return { id, name, type: blob.type, size: blob.size };
    },
    async get(id) {
      const blob = await database.get('blobs', id);
      if (!blob) throw new Failure('That file is no longer stored.');
      return blob;
    },
  };
}

export const keepFile = (blobs: Blobs, { name, type, base64 }: SentFile): Promise<BlobRef> =>
  blobs.put(name, fromBase64(base64, type));
