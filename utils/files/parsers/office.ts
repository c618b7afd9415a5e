// The parsers in this folder run in the offscreen page: they are too heavy for the background's start-up.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Failure } from '../../lib/failure';
import type { Sheet } from '../../protocol/offscreen';

const MOST_UNPACKED_MB = 200;

export async function readOfficeFile(bytes: Uint8Array): Promise<{ text?: string; sheets?: Sheet[] }> {
  const parts = unpack(bytes);
  const widths = paddedWidthsIn(strFromU8(parts['xl/styles.xml'] ?? new Uint8Array()));
  for (const [name, xml] of Object.entries(parts))
    if (name.startsWith('xl/worksheets/')) parts[name] = strToU8(withCellsAsShown(strFromU8(xml), widths));
  // Stored without compression, so that the libraries unpack nothing that was not measured here.
  const archive = zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
  const has = (folder: string) => Object.keys(parts).some((name) => name.startsWith(folder));
  if (has('xl/')) return { sheets: await (await import('./workbook')).readWorkbook(archive) };
  if (has('word/')) return { text: await (await import('./document')).readDocument(archive, parts) };
  throw new Failure('It is an archive, and neither a workbook nor a Word document.');
}

/** By style: how many digits a format such as 00000 pads a number to, or else 0. */
function paddedWidthsIn(styles: string): number[] {
  const idOf = (tag: string) => /numFmtId="(\d+)"/.exec(tag)?.[1];
  const formats = [...styles.matchAll(/<numFmt\s[^<>]*formatCode="(0+)"[^<>]*/g)];
  const widths = new Map(formats.map(([tag, zeros = '']) => [idOf(tag), zeros.length]));
  const cellStyles = styles.split(/<\/?cellXfs\b/)[1]?.match(/<xf\b[^<>]*/g) ?? [];
  return cellStyles.map((tag) => widths.get(idOf(tag)) ?? 0);
}

/** The library drops the zeros before a postcode, and reads an error such as #N/A as an empty cell. */
function withCellsAsShown(sheet: string, widths: number[]): string {
  const padded = (cell: string, start: string, style: string, digits: string) =>
    widths[Number(style)]
      ? `${start.replace(' t="n"', '')} t="str"><v>${digits.padStart(widths[Number(style)] ?? 0, '0')}<`
      : cell;
  return sheet
    .replace(/(<(?:\w+:)?c\s[^<>]*\bt=")e"/g, '$1str"')
    .replace(/(<c(?![^<>]*\st="[^n])\s[^<>]*\bs="(\d+)"[^<>]*)><v>(\d+)</g, padded);
}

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
