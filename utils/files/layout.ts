// Where the records are in a sheet that a person or a bank has laid out: under a title, beside a margin, over a total.
import { TOTAL_LABEL } from '../lib/total-label';
import type { Table } from './tables';

const MOST_TITLE_ROWS = 20;
/** As in "Account,1234". */
const MOST_TITLE_CELLS = 2;

const filledIn = (row: string[]) => row.filter((cell) => cell.trim());

/** The first row, unless short lines stand over a row that names every column. */
export function headerIndexOf(rows: Table): number {
  const top = rows.slice(0, MOST_TITLE_ROWS + 2).map(filledIn);
  const width = Math.max(0, ...top.map((cells) => cells.length));
  const index = top.findIndex((cells) => cells.length > Math.min(MOST_TITLE_CELLS, width - 1));
  const isNames = top[index]?.every((cell) => /\p{L}/u.test(cell) || /^\s*(?:#|20\d\d)\s*$/.test(cell));
  // A header may leave its corner empty, and a title does not.
  const start = rows[index]?.findIndex((cell) => cell.trim()) ?? 0;
  const areTitles = rows.slice(0, index).every((row, line) => !top[line]?.[1] || row[start]?.trim());
  return isNames && areTitles && index < rows.length - 1 ? index : 0;
}

/** `table` has no empty row or column, and no space around a cell. `aside` has the titles and the total. */
export function splitRecords(rows: Table): { table: Table; aside: Table } {
  const trimmed = rows.map((row) => row.map((cell) => cell.trim())).filter((row) => row.some(Boolean));
  const table = trimmed.slice(headerIndexOf(trimmed));
  const aside = trimmed.slice(0, trimmed.length - table.length);
  const last = filledIn(table.at(-1) ?? []);
  const hasOnlyFigures = last.slice(1).every((cell) => /\d/.test(cell));
  if (table.length > 2 && TOTAL_LABEL.test(last[0] ?? '') && hasOnlyFigures) aside.push(...table.splice(-1));
  const width = table.reduce((widest, row) => Math.max(widest, row.length), 0);
  const used = Array.from({ length: width }, (_, column) => column).filter((column) =>
    table.some((row) => row[column]),
  );
  return { table: table.map((row) => used.map((column) => row[column] ?? '')), aside };
}
