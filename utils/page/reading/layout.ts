// How a box's layout turns into lines.

import type { CachedElement } from '../dom/cached-element';
import { enclose, isFigure } from '../dom/figures';
import { matches, nearest } from '../dom/members';
import { isSiteNavigation } from '../dom/regions';
import { controlRoleOf } from '../dom/roles';
import { HEADINGS } from '../dom/rows';
import { collapseSpaces } from '../dom/text';

/** A row with more text than this is part of the page's layout, and not a record. */
const LONGEST_TABLE_ROW = 1500;
const LONGEST_ROW = 300;
const TALLEST_ROW = 200;
const LOWEST_CARD = 80;
const MOST_CHILDREN_IN_ROW = 60;
const TALLEST_ITEM = 600;
const LEAST_COLUMNS = 3;
const LEAST_GRID_ITEMS = 4;
const MOST_GRID_ITEMS = 400;
const LONGEST_GRID_ITEM = 60;
const STRUCTURE = 'table, ul, ol, pre, iframe, [role=row], [role=list], [role=group]';
const STROKES = new Map(Object.entries({ del: '~~', s: '~~', strike: '~~', ins: '++' }));

export const isCell = (element: Element, role: string) =>
  /^(?:cell|gridcell|columnheader|rowheader)$/.test(role) || element.localName === 'td';

/** Whether all that is in a box belongs on one line. */
export function isRow(cached: CachedElement, role: string): boolean {
  const { element } = cached;
  const isTableRow = role === 'row' || cached.style.display === 'table-row';
  if (!isTableRow && role !== 'listitem' && !isSideBySide(cached)) return false;
  if (!isTableRow && cached.box.height > TALLEST_ROW) return false;
  const { childElementCount } = element;
  if (childElementCount === 0 || childElementCount > MOST_CHILDREN_IN_ROW) return false;
  if (element.querySelector(isTableRow ? 'table, iframe, pre' : STRUCTURE)) return false;
  const text = element.textContent;
  const longest = isTableRow ? LONGEST_TABLE_ROW : LONGEST_ROW;
  return text.length <= longest || collapseSpaces(text).length <= longest;
}

/** A number whose sign, digits and cents are boxes of their own. */
export const isFigureInBoxes = ({ element, style }: CachedElement): boolean =>
  style.display === 'inline-flex' && element.childElementCount > 1 && isFigure(element.textContent);

/** A CSS grid of small items in several rows, such as a calendar, a seat map or a table made of boxes. */
export function isGridOfItems(cached: CachedElement): boolean {
  const { element, style } = cached;
  const count = style.display.endsWith('grid') ? element.childElementCount : 0;
  if (count < 2 || count > MOST_GRID_ITEMS) return false;
  const items = gridItemsOf(cached);
  if (
    items.filter((item) => 'tag' in item).length < LEAST_GRID_ITEMS ||
    element.querySelector(`${STRUCTURE}, ${HEADINGS}`)
  )
    return false;
  return items.every((item) =>
    'tag' in item
      ? item.box.height <= TALLEST_ROW && collapseSpaces(item.element.textContent).length <= LONGEST_GRID_ITEM
      : !item.data.trim(),
  );
}

/** A row may be a wrapper that has no box, and leaves its cells to the grid. */
export const gridItemsOf = ({ contents }: CachedElement): CachedElement['contents'] =>
  contents.flatMap((item) =>
    'tag' in item && item.style.display === 'contents' && !controlRoleOf(item) ? gridItemsOf(item) : item,
  );

/** In a table made of boxes, a debit and a credit look alike unless the blank beside them shows. */
export function hasBlankCell({ element: row, cache }: CachedElement): boolean {
  const { childElementCount: count } = row;
  if (count < LEAST_COLUMNS || row.localName === 'tr') return false;
  const others = [row.previousElementSibling, row.nextElementSibling, row.parentElement?.firstElementChild].flatMap(
    (other) => (other?.childElementCount === count ? other : []),
  );
  const isWordedIn = (other: Element | undefined, { box }: CachedElement) =>
    other?.textContent.trim() && box.width > 0 && cache.at(other).box.left === box.left;
  return [...row.children].some(
    (cell, index) =>
      matches(cell, 'div, span') &&
      !cell.firstElementChild &&
      !cell.textContent.trim() &&
      others.some((other) => isWordedIn(other.children[index], cache.at(cell))),
  );
}

function isSideBySide(cached: CachedElement): boolean {
  const { display, all } = cached.style;
  if (display === 'grid')
    return cached.element.clientHeight < 80 && !(all.gridTemplateRows.includes(' ') && isGridOfItems(cached));
  return display === 'flex' && all.flexDirection.startsWith('row') && !holdsCards(cached);
}

/** On one line, nothing would tell where one card's words and buttons end and the next one's begin. */
function holdsCards({ element, box, cache }: CachedElement): boolean {
  const first = box.height >= LOWEST_CARD ? element.firstElementChild : null;
  const second = first?.nextElementSibling;
  if (!first || !second || first.localName !== second.localName || first.classList.value !== second.classList.value)
    return false;
  return [first, second].every((card) => card.childElementCount > 1 && cache.at(card).box.height >= LOWEST_CARD);
}

export function headingLevelOf(element: Element): number {
  const level = Number(element.getAttribute('aria-level') ?? element.localName[1]);
  return level >= 1 && level <= 6 ? Math.trunc(level) : 2;
}

export function isDataTable({ element, cache }: CachedElement, role: string): boolean {
  if (role !== 'table' && role !== 'grid' && role !== 'treegrid') return false;
  if (!(element instanceof HTMLTableElement)) return true;
  const first = element.querySelector('tr');
  return first !== null && element.rows.length > 1 && isRow(cache.at(first), 'row');
}

/** A list or a set of cards that is most of its page. It gets a ref, as a table does, so that it can be collected. */
export function isMainList(cached: CachedElement, role: string): boolean {
  if (role === 'feed') return true;
  const first = cached.element.firstElementChild;
  const third = first?.nextElementSibling?.nextElementSibling;
  // Not the second, since rows may be striped.
  if (!first || first.localName !== third?.localName || first.classList.value !== third.classList.value) return false;
  const isCard = first.firstElementChild && matches(first, 'article, [class]:not(p, section)');
  if (!(role === 'list' || (role === '' && isCard))) return false;
  const [{ box }, page, item] = [cached, cached.cache.at(document.body).box, cached.cache.at(first).box];
  const isLarge = box.height * 2 >= page.height && box.width * 2 >= page.width;
  return (
    isLarge && item.height > 0 && item.height <= TALLEST_ITEM && !controlRoleOf(cached) && !isSiteNavigation(cached)
  );
}

export const keepsBreaks = ({ style }: CachedElement) => /^(?:pre|break)/.test(style.all.whiteSpace);

export function bulletOf({ element: item, tag, style, cache }: CachedElement): string {
  const { listStyleType } = style.all;
  if (listStyleType === 'none' || tag !== 'li') return '';
  const list = listStyleType === 'decimal' && item.parentElement;
  return list instanceof HTMLOListElement ? `${cache.once(numbersIn, list).get(item)}.` : '•';
}

function numbersIn(list: HTMLOListElement): Map<Element, number> {
  const items = [...list.querySelectorAll<HTMLLIElement>(':scope > li:not([hidden])')];
  const step = list.reversed ? -1 : 1;
  let number = (list.reversed && !list.hasAttribute('start') ? items.length : list.start) - step;
  return new Map(
    items.map((item) => {
      number = item.hasAttribute('value') ? item.value : number + step;
      return [item, number];
    }),
  );
}

/** What stands on both sides of text that was struck out or put in, as an old price or a revision's change is. */
export function strokeOf({ tag, element }: CachedElement): string {
  const stroke = STROKES.get(tag);
  return stroke && element.textContent.trim() ? stroke : '';
}

/** An old price is as often struck out by a style. A run of digits may be part of a card's number, which must stay whole to be masked. */
export function withStroke(text: string, { element, style }: CachedElement): string {
  const isStruck =
    isFigure(text) &&
    !/^\P{Sc}*\d{4}\P{Sc}*$/u.test(text) &&
    style.all.textDecorationLine.includes('line-through') &&
    !nearest(element, 'del, s, strike');
  return isStruck ? enclose(text, '~~', '~~') : text;
}

/** A section that a page keeps transparent until it comes into view, and then fades in. */
export function awaitsScrolling({ element, style, box, floats }: CachedElement): boolean {
  if (style.display === 'none' || floats || style.all.opacity !== '0') return false;
  return box.top >= innerHeight && box.height > 0 && element.textContent.trim() !== '';
}
