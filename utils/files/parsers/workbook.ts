import readXlsxFile from 'read-excel-file/universal';
import writeXlsxFile, { type Cell } from 'write-excel-file/universal';
import { Failure } from '../../lib/failure';
import type { Sheet } from '../../protocol/offscreen';
import type { Table } from '../tables';

/** With no leading zero, and short enough for a spreadsheet to show every digit. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,10})(?:\.(\d{1,4}))?$/;
const LONGEST_CELL = 32_767;
/** A spreadsheet shows 15 digits, and stores 0.3 as 0.30000000000000004. */
const DIGITS = 15;
const DAY_ZERO = Date.parse('1899-12-30');
/** The reader tells no duration from a date, and few tables have dates in 1900. */
const LONGEST_DURATION_HOURS = 365 * 24;

export async function readWorkbook(archive: ArrayBuffer): Promise<Sheet[]> {
  const parseNumber = (digits: string) =>
    /^-?\d+$/.test(digits) ? digits : String(Number(Number(digits).toPrecision(DIGITS)));
  const sheets = await readXlsxFile(archive, { parseNumber, trim: false });
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((row) => row.map(textOf)).filter((row) => row.some(Boolean)),
  }));
}

function textOf(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? '');
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
  const [day = '', time = ''] = moment.slice(0, -'.000Z'.length).split('T');
  // A time of day or a duration is stored as a moment after the calendar's day zero, which a Mac may put in 1904.
  if (day === '1904-01-01') return time;
  const hours = (Date.parse(`${day}T${time.slice(0, 2)}:00Z`) - DAY_ZERO) / 3_600_000;
  if (hours >= 0 && hours < LONGEST_DURATION_HOURS) return String(hours).padStart(2, '0') + time.slice(2);
  return time === '00:00:00' ? day : `${day} ${time}`;
}

/** A column becomes numbers only if every cell of it is plainly one. All else is text, which never runs. */
export async function writeWorkbook([header = [], ...rows]: Table): Promise<Uint8Array<ArrayBuffer>> {
  const isNumeric = header.map((_, column) => rows.every((row) => !row[column] || PLAIN_NUMBER.test(row[column])));
  function cellOf(text: string, column: number): Cell {
    if (text.length > LONGEST_CELL)
      throw new Failure(`A workbook's cell holds ${LONGEST_CELL} characters.`, 'Use .csv.');
    if (!text) return null;
    if (!isNumeric[column]) return { type: String, value: text, format: '@' };
    const decimals = PLAIN_NUMBER.exec(text)?.[1]?.length;
    return { type: Number, value: Number(text), format: decimals ? `0.${'0'.repeat(decimals)}` : undefined };
  }
  const titles = header.map((value): Cell => ({ type: String, value, fontWeight: 'bold' }));
  const blob = await writeXlsxFile([titles, ...rows.map((row) => row.map(cellOf))], { stickyRowsCount: 1 }).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}
