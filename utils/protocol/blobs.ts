import { z } from '../lib/zod';
import { verbatim } from './verbatim';

/** Points at bytes that are stored apart from the journal: a screenshot, an attachment, a saved file. */
export const blobRefSchema = z.object({
  id: verbatim,
  name: z.string(),
  type: verbatim,
  size: z.number(),
  /** The id of the file that this is a later version of. */
  replaces: verbatim.optional(),
});
export type BlobRef = z.infer<typeof blobRefSchema>;

export interface Blobs {
  put(name: string, blob: Blob): Promise<BlobRef>;
  get(id: string): Promise<File>;
}

export const MAX_FILE_BYTES = 10_000_000;
export const MAX_FILES = 10;

/** A file on its way between one of our pages and the background. */
export const fileSchema = z.object({
  name: z.string().max(255),
  type: z.string().max(255),
  base64: z.string().max(Math.ceil(MAX_FILE_BYTES / 3) * 4, 'fileTooLarge'),
});
export type SentFile = z.infer<typeof fileSchema>;
