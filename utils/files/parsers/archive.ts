import { unzipSync, zipSync } from 'fflate';
import { Failure } from '../../lib/failure';

export type Parts = Record<string, Uint8Array>;

const MOST_UNPACKED_MB = 200;

/** Only the XML. No part grows past the size that the archive states for it. */
export function unpack(bytes: Uint8Array): Parts {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total > MOST_UNPACKED_MB * 1e6) throw new Failure(`It unpacks to over ${MOST_UNPACKED_MB} MB.`);
      return true;
    },
  });
}

/** Without compression, so that the libraries unpack nothing that was not measured here. */
export const pack = (parts: Parts): ArrayBuffer => zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
