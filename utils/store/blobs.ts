import type { Blobs } from '../protocol/blobs';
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
