// What a file holds, whatever its format. Nothing is masked here.
import { Failure, messageOf } from '../lib/failure';
import { parseJsonExactly } from '../lib/text';
import type { Sheet } from '../protocol/offscreen';
import { extensionOf } from './names';
import { callOffscreen } from './offscreen';
import { parseSeparated } from './separated';
import { isTabular, tableFrom } from './tables';
import { decodeText } from './text';

const READABLE = 'Errand reads text, CSV, JSON, xlsx, docx, PDF, and PNG, JPEG, GIF or WebP pictures.';
const PICTURES: [RegExp, string][] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8[79]a/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
];

/** With `text` and `sheets` both, the text is how the file reads best. */
export interface Content {
  text?: string;
  sheets?: Sheet[];
  /** Where a stray quote keeps a CSV from being read as a table. */
  faultyRow?: number;
  /** The media type of a picture. */
  picture?: string;
}

/** Goes by the first bytes, since servers name their files carelessly. */
export async function readContent(file: File, { separator }: { separator?: string } = {}): Promise<Content> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const picture = PICTURES.find(([signature]) => signature.test(start))?.[1];
  if (picture) return { picture };
  try {
    if (start.includes('%PDF-')) return { text: textOfPages(await callOffscreen('readPdf', { bytes })) };
    if (start.startsWith('PK\x03\x04')) return withoutEmptyRows(await callOffscreen('readOfficeFile', { bytes }));
    if (start.startsWith('\xd0\xcf\x11\xe0')) throw new Failure('It has a password, or is in an old Office format.');
    return contentOfText(file, bytes.length > 0 ? decodeText(bytes) : '', separator);
  } catch (error) {
    throw new Failure(`${file.name} cannot be read. ${messageOf(error)} ${READABLE}`);
  }
}

const withoutEmptyRows = ({ text, sheets }: Content): Content => ({
  text,
  sheets: sheets?.map((sheet) => ({ ...sheet, rows: sheet.rows.filter(({ length }) => length > 0) })),
});

const textOfPages = (pages: string[][]): string =>
  pages.flatMap((lines, index) => [`## Page ${index + 1} of ${pages.length}`, ...lines]).join('\n');

function contentOfText({ name, type }: File, text: string, separator?: string): Content {
  const extension = extensionOf(name);
  if (['csv', 'tsv'].includes(extension) || /csv|tab-separated/.test(type)) {
    const { rows, faultyRow } = parseSeparated(text, separator);
    return faultyRow ? { text, faultyRow } : { sheets: [{ name: '', rows }] };
  }
  const value = extension === 'json' || type.includes('json') ? parseJsonExactly(text) : undefined;
  return isTabular(value) ? { text, sheets: [{ name: '', rows: tableFrom(value) }] } : { text };
}
