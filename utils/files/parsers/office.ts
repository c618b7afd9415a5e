// The parsers in this folder run in the offscreen page: they are too heavy for the background's start-up.
import { Failure } from '../../lib/failure';
import type { Sheet } from '../../protocol/offscreen';
import { pack, unpack } from './archive';

export async function readOfficeFile(bytes: Uint8Array): Promise<{ text?: string; sheets?: Sheet[] }> {
  const parts = unpack(bytes);
  const has = (folder: string) => Object.keys(parts).some((name) => name.startsWith(folder));
  if (has('xl/')) return { sheets: await (await import('./workbook')).readWorkbook(parts) };
  if (has('word/')) return { text: await (await import('./document')).readDocument(pack(parts), parts) };
  throw new Failure('It is an archive, and neither a workbook nor a Word document.');
}
