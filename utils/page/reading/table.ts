import { Failure } from '../../lib/failure';
import { MASK } from '../../safety/secrets/recognise';
import type { DomCache } from '../dom/dom-cache';
import { drawingOf } from '../dom/drawings';
import { fieldOf } from '../dom/labels';
import { matches } from '../dom/members';
import { declaredRoleOf } from '../dom/roles';
import { TABLES } from '../dom/rows';
import { redact, secretKindOfField } from '../dom/secrets';
import { checkedOf, rawValueOf } from '../dom/state';
import { gatherText } from '../dom/text';
import { childrenOf, closest, isElement } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { isCell } from './layout';

const MOST_CELLS = 1_000_000;

/** The cells that a person can see in the table at or around an element. A merged cell is repeated. */
export function readTable(
  element: Element,
  cache: DomCache,
): { rows: string[][]; declaredRows: number; masked: number } {
  const table = closest(element, TABLES);
  if (!table) throw new Failure('That ref is not a table or in one.', 'Use find with role "table", or pass content.');
  const sources = outermost(table, (part) => declaredRoleOf(part) === 'row', cache);
  const rows = sources.map((): string[] => []);
  let cells = 0;
  let masked = 0;
  sources.forEach((source, top) => {
    let left = 0;
    for (const cell of outermost(source, (part) => isCell(part, declaredRoleOf(part)), cache)) {
      while (rows[top]?.[left] !== undefined) left++;
      const { text, isMasked } = readCell(cell, cache);
      if (isMasked) masked++;
      const width = spanOf(cell, 'colspan');
      for (const row of rows.slice(top, top + spanOf(cell, 'rowspan'))) {
        for (let column = left; column < left + width; column++) row[column] = text;
        cells += width;
      }
      if (cells > MOST_CELLS)
        throw new Failure(`The table has over ${MOST_CELLS} cells.`, 'Filter it on the page first.');
    }
  });
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const filled = rows
    .filter((row) => row.length > 0)
    .map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ''));
  return { rows: filled, declaredRows: Number(table.getAttribute('aria-rowcount')) || 0, masked };
}

export function outermost(root: Element, test: (element: Element) => boolean, cache: DomCache): Element[] {
  return childrenOf(root).flatMap((child) => {
    if (!isElement(child) || !isVisible(child, cache)) return [];
    return test(child) ? [child] : outermost(child, test, cache);
  });
}

export function spanOf(cell: Element, attribute: 'colspan' | 'rowspan'): number {
  const span = Number(cell.getAttribute(attribute) ?? cell.getAttribute(`aria-${attribute}`));
  // https://html.spec.whatwg.org/#attr-tdth-rowspan: zero spans the rest of the group.
  if (attribute === 'rowspan' && cell.getAttribute(attribute) === '0') return Number.POSITIVE_INFINITY;
  return span > 1 ? Math.min(Math.trunc(span), 1000) : 1;
}

/** The table goes to the user and not to the model, so only what is known to be secret is masked. */
export function readCell(cell: Element, cache: DomCache): { text: string; isMasked: boolean } {
  let hasSecretField = false;
  const ticks = new Set<Element>();
  const shown = gatherText(cell, Number.POSITIVE_INFINITY, cache, (part) => {
    // An old price must not run into the new one, or pass for it.
    if (part !== cell && matches(part, 'del, s, strike') && part.textContent.trim() !== cell.textContent.trim())
      return ` ~~${gatherText(part, Number.POSITIVE_INFINITY, cache)}~~ `;
    const tick = checkedOf(part)?.toString();
    // A box and the label that draws it are one.
    if (tick && ticks.has(fieldOf(part))) return '';
    if (tick) ticks.add(fieldOf(part));
    const value = tick ?? rawValueOf(fieldOf(part), cache);
    if (!value || !secretKindOfField(part, cache)) return value ?? wordsOfDrawing(part, cell, cache);
    hasSecretField = true;
    return MASK;
  });
  const text = redact(shown, cache, { holder: cell, presume: false });
  return { text, isMasked: hasSecretField || text !== shown };
}

/** Beside words, a picture that is labelled with its name in an icon set says nothing more. */
function wordsOfDrawing(part: Element, cell: Element, cache: DomCache): string | undefined {
  const words = drawingOf(cache.at(part))?.words;
  const isIcon = part.role === 'img' && /^[a-z]+([_-][a-z]+)*$/.test(part.ariaLabel ?? '');
  // It offers to fill a cell that is empty.
  if (words === 'plus' && part.closest('a, button') && !cell.textContent.trim()) return '';
  return words && isIcon && /\p{L}/u.test(cell.textContent) ? '' : words;
}
