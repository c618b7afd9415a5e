// What a file holds, whatever its format. Nothing is masked here.
import Papa from 'papaparse';
import { Failure, messageOf } from '../lib/failure';
import { parseJson } from '../lib/text';
import type { Sheet } from '../protocol/offscreen';
import { extensionOf } from './names';
import { callOffscreen } from './offscreen';
import { isTabular, type Table, tableFrom } from './tables';
import { decodeText } from './text';

const READABLE = 'Errand reads text, CSV, JSON, xlsx, docx, PDF, and PNG, JPEG, GIF or WebP pictures.';
const SEPARATORS = [',', ';', '\t', '|'];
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
    if (start.startsWith('PK\x03\x04')) return await callOffscreen('readOfficeFile', { bytes });
    if (start.startsWith('\xd0\xcf\x11\xe0')) throw new Failure('It has a password, or is in an old Office format.');
    return contentOfText(file, bytes.length > 0 ? decodeText(bytes) : '', separator);
  } catch (error) {
    throw new Failure(`${file.name} cannot be read. ${messageOf(error)} ${READABLE}`);
  }
}

const textOfPages = (pages: string[][]): string =>
  pages.flatMap((lines, index) => [`## Page ${index + 1} of ${pages.length}`, ...lines]).join('\n');

function contentOfText({ name, type }: File, text: string, separator?: string): Content {
  const extension = extensionOf(name);
  if (['csv', 'tsv'].includes(extension) || /csv|tab-separated/.test(type)) {
    const rows = parseSeparated(text, separator);
    return rows ? { sheets: [{ name: '', rows }] } : { text };
  }
  const value = extension === 'json' || type.includes('json') ? parseJson(withLongNumbersAsText(text)) : undefined;
  return isTabular(value) ? { text, sheets: [{ name: '', rows: tableFrom(value) }] } : { text };
}

/** An id of 16 digits or more would lose its last ones as a number. */
const withLongNumbersAsText = (json: string) =>
  json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d{16,}$/.test(token) ? `"${token}"` : token,
  );

/** Undefined if its quotes do not close. Excel may name the separator in a first line, such as `sep=;`. */
export function parseSeparated(text: string, separator?: string): Table | undefined {
  const [line = '', named] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const body = text.slice(line.length).replaceAll('\r\n', '\n');
  const { data, errors } = Papa.parse<string[]>(body, {
    delimiter: separator ?? named ?? separatorOf(body),
    skipEmptyLines: true,
  });
  return errors.some(({ code }) => code === 'MissingQuotes') ? undefined : data;
}

/** The one that splits the most lines alike. Decimal commas split the rows, but not their header. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const widths = Papa.parse<string[]>(text, { delimiter, preview: 50, skipEmptyLines: true }).data.map(
      (row) => row.length,
    );
    const alike = [...new Set(widths)].filter((width) => width > 1);
    return Math.max(0, ...alike.map((width) => widths.filter((each) => each === width).length + width / 1000));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
}
