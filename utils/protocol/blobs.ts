import { z } from './zod';

/** Points at bytes that are stored apart from the journal: a screenshot, an attachment, a saved file. */
export const blobRefSchema = z.object({ id: z.string(), name: z.string(), type: z.string(), size: z.number() });
export type BlobRef = z.infer<typeof blobRefSchema>;

export interface Blobs {
  put(name: string, blob: Blob): Promise<BlobRef>;
  get(id: string): Promise<File>;
}
