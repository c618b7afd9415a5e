import { strFromU8, strToU8 } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import writeXlsxFile, { type Cell } from 'write-excel-file/universal';
import { Failure } from '../../lib/failure';
import type { Sheet } from '../../protocol/offscreen';
import type { Table } from '../tables';
import { type Parts, pack } from './archive';
import { formatterOf } from './cell-formats';
import { tagsIn } from './tags';

/** With no leading zero, and short enough for a spreadsheet to show every digit. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,10})(?:\.(\d{1,4}))?$/;
const LONGEST_CELL = 32_767;
/** A spreadsheet shows 15 digits, and stores 0.3 as 0.30000000000000004. */
const DECIMAL = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });

/** Each row is at its own number, so an empty one is there with no cells. */
export async function readWorkbook(parts: Parts): Promise<Sheet[]> {
  const xmlOf = (name: string) => strFromU8(parts[name] ?? new Uint8Array());
  const withFormats = formatterOf(xmlOf('xl/styles.xml'), xmlOf('xl/workbook.xml'));
  const links = tagsIn(xmlOf('xl/_rels/workbook.xml.rels'), 'Relationship');
  const formatted = { ...parts };
  const layouts = tagsIn(xmlOf('xl/workbook.xml'), 'sheet').map(({ id, state = 'visible' }) => {
    const name = `xl/${links.find(({ Id }) => Id === id)?.Target?.replace(/^\/xl\//, '')}`;
    const xml = xmlOf(name);
    formatted[name] = strToU8(withFormats(xml));
    return { xml, isHidden: state !== 'visible' || undefined };
  });
  const sheets = await readXlsxFile(pack(formatted), { parseNumber, trim: false });
  return sheets.flatMap(({ sheet, data }, index) => {
    // A chart has a sheet, and no cells.
    if (!data) return [];
    const { xml = '', isHidden } = layouts[index] ?? {};
    const rows = data.map((row) => (row.some((cell) => cell !== null) ? row.map((cell) => String(cell ?? '')) : []));
    fillMergedCells(rows, xml);
    const hidden = tagsIn(xml, 'row').flatMap(({ r, hidden = '' }) => (/1|true/.test(hidden) ? Number(r) : []));
    const hiddenRows = hidden.filter((row) => rows[row - 1]?.length);
    return { name: sheet, rows, isHidden, hiddenRows: hiddenRows.length > 0 ? hiddenRows : undefined };
  });
}

const parseNumber = (digits: string): string => (/^-?\d+$/.test(digits) ? digits : DECIMAL.format(Number(digits)));

/** A cell that is merged down holds for each of its rows. One that is merged across is a title or a heading. */
function fillMergedCells(rows: Table, xml: string): void {
  for (const { ref = '' } of tagsIn(xml, 'mergeCell')) {
    const [, letters = '', top = 0, bottom = 0] = /^([A-Z]{1,3})(\d+):[A-Z]+(\d+)$/.exec(ref) ?? [];
    const column = [...letters].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0) - 1;
    const value = rows[Number(top) - 1]?.[column];
    for (const row of rows.slice(Number(top), Number(bottom))) if (value && column < row.length) row[column] = value;
  }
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
