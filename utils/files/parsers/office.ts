// The parsers in this folder run in the offscreen page: they are too heavy for the background's start-up.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Failure } from '../../lib/failure';
import type { Sheet } from '../../protocol/offscreen';

const MOST_UNPACKED_MB = 200;

export async function readOfficeFile(bytes: Uint8Array): Promise<{ text?: string; sheets?: Sheet[] }> {
  const parts = unpack(bytes);
  for (const [name, xml] of Object.entries(parts))
    if (name.startsWith('xl/worksheets/')) parts[name] = withErrorsAsText(xml);
  // Stored without compression, so that the libraries unpack nothing that was not measured here.
  const archive = zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
  const has = (folder: string) => Object.keys(parts).some((name) => name.startsWith(folder));
  if (has('xl/')) return { sheets: await (await import('./workbook')).readWorkbook(archive) };
  if (has('word/')) return { text: await (await import('./document')).readDocument(archive) };
  throw new Failure('It is an archive, and neither a workbook nor a Word document.');
}

/** The library reads an error such as #N/A as an empty cell, which would pass for a value. */
const withErrorsAsText = (xml: Uint8Array) =>
  strToU8(strFromU8(xml).replace(/(<(?:\w+:)?c\s[^<>]*\bt=")e"/g, '$1str"'));

/** Only the XML. No part grows past the size that the archive states for it. */
function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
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
