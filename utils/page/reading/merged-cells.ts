// A merged cell leaves gaps in the rows that it reaches into, and the values after them would slide under other headers.

import type { DomCache } from '../dom/dom-cache';
import { TABLES } from '../dom/rows';
import { searchIn } from '../dom/searches';
import { textOf } from '../dom/text';
import { spanOf } from './table';

const MERGED = '[rowspan], [colspan], [aria-rowspan], [aria-colspan]';
const HEADERS = ':scope > * > tr > th, :scope > thead, :scope[role] [role=columnheader]';
const LONGEST_REPEAT = 40;
const MOST_COLUMNS = 100;

/** The columns beside a cell that have no cell of their own in its row: for each, the cell above that covers it, if any. */
interface Gaps {
  before: (Element | undefined)[];
  after: (Element | undefined)[];
}

/** What to write before and after a cell. A cell that reaches down is repeated, and one that reaches across leaves blanks. */
export function fillersOf(cell: Element, cache: DomCache): { before: string; after: string } | undefined {
  const table = cell.closest(TABLES);
  const gaps = table ? cache.once(gapsIn, table).get(cell) : undefined;
  const wordsOf = (cover: Element | undefined) => (cover ? textOf(cover, LONGEST_REPEAT, cache) : '');
  return (
    gaps && {
      before: gaps.before.map((cover) => `${wordsOf(cover)} | `).join(''),
      after: gaps.after.map((cover) => ` | ${wordsOf(cover)}`).join(''),
    }
  );
}

function gapsIn(table: Element): Map<Element, Gaps> {
  const gaps = new Map<Element, Gaps>();
  // A table without headers only lays a page out.
  if (searchIn(table, MERGED).length === 0 || !table.querySelector(HEADERS)) return gaps;
  const rows = table instanceof HTMLTableElement ? table.rows : table.querySelectorAll('[role=row]');
  let covers: { cell: Element; lastRow: number }[] = [];
  for (const [index, row] of [...rows].entries()) {
    if (!row.previousElementSibling) covers = [];
    const coverAt = (column: number) => ((covers[column]?.lastRow ?? -1) >= index ? covers[column]?.cell : undefined);
    const cells = [...row.querySelectorAll<HTMLElement>(':scope > :is(td, th, [role$=cell], [role$=header])')].filter(
      (cell) => !cell.hidden && cell.style.display !== 'none',
    );
    let [column, blanks] = [0, 0];
    for (const cell of cells) {
      const before: Gaps['before'] = Array(blanks).fill(undefined);
      while (coverAt(column)) before.push(coverAt(column++));
      blanks = Math.min(spanOf(cell, 'colspan'), MOST_COLUMNS) - 1;
      const lastRow = index + spanOf(cell, 'rowspan') - 1;
      for (const end = column + blanks; column <= end; column++) covers[column] = { cell, lastRow };
      const rest =
        cell === cells.at(-1) ? Array.from(covers.slice(column), (_, offset) => coverAt(column + offset)) : [];
      const after = rest.some(Boolean)
        ? [...Array(blanks).fill(undefined), ...rest.slice(0, rest.findLastIndex(Boolean) + 1)]
        : [];
      if (before.length + after.length > 0) gaps.set(cell, { before, after });
    }
  }
  return gaps;
}
