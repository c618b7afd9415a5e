import { Failure } from '../lib/failure';
import { FILE_FORMATS, parseCsv } from './formats';
import { extensionOf } from './names';
import { callOffscreen } from './offscreen';
import type { Table } from './tables';

const WORKBOOK = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

export const isWritable = (name: string): boolean =>
  extensionOf(name) === 'xlsx' || FILE_FORMATS.has(extensionOf(name));

/** In the format that the name ends in. */
export async function writeTable(name: string, rows: Table): Promise<Blob> {
  const format = FILE_FORMATS.get(extensionOf(name));
  if (format) return new Blob([format.fromTable(rows)], { type: format.type });
  if (!isWritable(name)) throw new Failure(`${name} cannot hold a table.`);
  return new Blob([await callOffscreen('writeWorkbook', { rows })], { type: WORKBOOK });
}

/** A workbook's text is CSV. */
export async function writeText(name: string, text: string): Promise<Blob> {
  const format = FILE_FORMATS.get(extensionOf(name));
  return format ? new Blob([format.fromText(text)], { type: format.type }) : writeTable(name, parseCsv(text));
}
