import { type Zippable, zipSync } from 'fflate';

/**
 * Stands in for write-excel-file's own (see wxt.config.ts), which packs large files in workers made from blobs.
 * An extension may not start those.
 */
export default async function zipToArrayBuffer(files: Zippable): Promise<ArrayBufferLike> {
  return zipSync(files).buffer;
}
