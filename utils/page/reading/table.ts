import { Failure } from '../../lib/failure';
import type { DomCache } from '../dom/dom-cache';
import { drawingOf } from '../dom/drawings';
import { declaredRoleOf } from '../dom/roles';
import { redact } from '../dom/secrets';
import { checkedOf, valueOfField } from '../dom/state';
import { gatherText } from '../dom/text';
import { childrenOf, closest, isElement } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { isCell } from './layout';

const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
const MOST_CELLS = 1_000_000;

/** The cells that a person can see in the table at or around an element. A merged cell is repeated. */
export function readTable(element: Element, cache: DomCache): { rows: string[][]; declaredRows: number } {
  const table = closest(element, TABLES);
  if (!table) throw new Failure('That ref is not a table or in one. Use find with role "table", or pass content.');
  const sources = outermost(table, (part) => declaredRoleOf(part) === 'row', cache);
  const rows = sources.map((): string[] => []);
  let cells = 0;
  sources.forEach((source, top) => {
    let left = 0;
    for (const cell of outermost(source, (part) => isCell(part, declaredRoleOf(part)), cache)) {
      while (rows[top]?.[left] !== undefined) left++;
      const text = textOfCell(cell, cache);
      const width = spanOf(cell, 'colspan');
      for (const row of rows.slice(top, top + spanOf(cell, 'rowspan'))) {
        for (let column = left; column < left + width; column++) row[column] = text;
        cells += width;
      }
      if (cells > MOST_CELLS) throw new Failure(`The table has over ${MOST_CELLS} cells. Filter it on the page first.`);
    }
  });
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const filled = rows
    .filter((row) => row.length > 0)
    .map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ''));
  return { rows: filled, declaredRows: Number(table.getAttribute('aria-rowcount')) || 0 };
}

function outermost(root: Element, test: (element: Element) => boolean, cache: DomCache): Element[] {
  return childrenOf(root).flatMap((child) => {
    if (!isElement(child) || !isVisible(child, cache)) return [];
    return test(child) ? [child] : outermost(child, test, cache);
  });
}

function spanOf(cell: Element, attribute: 'colspan' | 'rowspan'): number {
  const span = Number(cell.getAttribute(attribute) ?? cell.getAttribute(`aria-${attribute}`));
  return span > 1 ? Math.min(Math.trunc(span), 1000) : 1;
}

function textOfCell(cell: Element, cache: DomCache): string {
  const text = gatherText(cell, Number.POSITIVE_INFINITY, cache, (part) => {
    return checkedOf(part)?.toString() ?? valueOfField(part, cache) ?? drawingOf(cache.at(part))?.words;
  });
  return redact(text, cache);
}
