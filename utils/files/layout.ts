// Where the records are in a sheet that a person or a bank has laid out: under a title, beside a margin, over a total.
import { TOTAL_LABEL } from '../lib/total-label';
import type { Table } from './tables';

const MOST_TITLE_ROWS = 20;
/** As in "Account,1234". */
const MOST_TITLE_CELLS = 2;

const filledIn = (row: string[]) => row.filter((cell) => cell.trim());
const isName = (cell: string) => (/\p{L}/u.test(cell) && !/\w@\w/.test(cell)) || /^\s*(?:#|20\d\d)\s*$/.test(cell);

/** The first row, unless short lines stand over a row that names every column. */
export function headerIndexOf(rows: Table): number {
  const top = rows.slice(0, MOST_TITLE_ROWS + 2).map(filledIn);
  const width = Math.max(0, ...top.map((cells) => cells.length));
  const longestTitle = Math.min(MOST_TITLE_CELLS, width - 1);
  const index = top.findIndex((cells) => cells.length > longestTitle);
  if (!top[index]?.every(isName) || index === rows.length - 1) return 0;

  // A header may leave its corner empty, and a title does not.
  const start = rows[index]?.findIndex((cell) => cell.trim()) ?? 0;
  const hasEmptyCorner = rows.slice(0, index).some((row) => filledIn(row).length > 1 && !row[start]?.trim());
  // Nor need it name a column of remarks. Only figures under a row of words show that this row is the header.
  const [first = []] = top;
  const isShortHeader = first.length > 1 && !/[\d:：]/.test(first.join()) && top.slice(index).flat().every(isName);
  return hasEmptyCorner || isShortHeader ? 0 : index;
}

/** `table` has no empty row or column, and no space around a cell. `aside` has the titles, the totals and any footnotes. */
export function splitRecords(rows: Table): { table: Table; aside: Table } {
  const trimmed = rows.map((row) => row.map((cell) => cell.trim())).filter((row) => row.some(Boolean));
  const headerAt = headerIndexOf(trimmed);
  const sums = sumsIn(trimmed.slice(headerAt + 1));
  const table = trimmed.slice(headerAt).filter((row) => !sums.has(row));
  const width = table.reduce((widest, row) => Math.max(widest, row.length), 0);
  const used = Array.from({ length: width }, (_, column) => column).filter((column) =>
    table.some((row) => row[column]),
  );
  const aside = [...trimmed.slice(0, headerAt), ...sums];
  return { table: table.map((row) => used.map((column) => row[column] ?? '')), aside };
}

/** The rows that add up others, and the notes under the last. */
function sumsIn(rows: Table): Set<string[]> {
  const labelled = new Set(rows.filter((row) => TOTAL_LABEL.test(filledIn(row)[0] ?? '')));
  const records = rows.filter((row) => !labelled.has(row) && filledIn(row).length > 1);
  if (records.length === 0) return new Set();
  // A total may repeat the unit that every record has.
  const isFigure = (cell: string, column: number) => /\d/.test(cell) || records.every((row) => row[column] === cell);
  const lastRecord = rows.indexOf(records.at(-1) ?? []);
  const fewestCells = records.reduce((fewest, row) => Math.min(fewest, filledIn(row).length), Infinity);
  const sums = new Set<string[]>();
  for (const [index, row] of rows.entries()) {
    const [label = '', ...cells] = filledIn(row);
    const isFigures =
      labelled.has(row) && row.every((cell, column) => !cell || cell === label || isFigure(cell, column));
    // Among the records, a firm may be called Total. A subtotal says so, or leaves cells empty.
    const isSetApart =
      index > lastRecord || cells.length + 1 < fewestCells || /^(sub|sous|zwischen|小|소)/i.test(label);
    const isFootnote = index > lastRecord && cells.length === 0 && sums.has(rows[index - 1] ?? []);
    if ((isFigures && isSetApart) || isFootnote) sums.add(row);
  }
  return sums;
}
