// How a box's layout turns into lines.
import { type Glance, styleOf } from '../dom/glance';

/** A row with more text than this is part of the page's layout, and not a record. */
const LONGEST_TABLE_ROW = 1500;
const LONGEST_ROW = 300;
const MOST_CHILDREN_IN_ROW = 60;
const STRUCTURE = 'table, ul, ol, pre, iframe, [role=row], [role=list], [role=group]';
const LEAST_SCROLL = 8;
const LEAST_HIDDEN_SCROLL = 40;

export const isCell = (element: Element, role: string) =>
  /^(?:cell|gridcell|columnheader|rowheader)$/.test(role) || element.localName === 'td';

/** Whether all that is in a box belongs on one line. */
export function isRow(element: Element, role: string, display: string, glance: Glance): boolean {
  const isTableRow = role === 'row' || display === 'table-row';
  if (!isTableRow && role !== 'listitem' && !isSideBySide(element, display, glance)) return false;
  if (element.childElementCount === 0 || element.childElementCount > MOST_CHILDREN_IN_ROW) return false;
  if (element.querySelector(isTableRow ? 'table, iframe, pre' : STRUCTURE)) return false;
  const { length } = element.textContent.replace(/\s+/g, ' ');
  // A custom element may hold a whole application in its shadow root, which `textContent` does not count.
  return length <= (isTableRow ? LONGEST_TABLE_ROW : LONGEST_ROW) && (isTableRow || isLow(element));
}

const isLow = (element: Element) => element.clientHeight < 200;

function isSideBySide(element: Element, display: string, glance: Glance): boolean {
  if (display === 'grid') return element.clientHeight < 80;
  return display === 'flex' && styleOf(element, glance).flexDirection.startsWith('row');
}

export function headingLevelOf(element: Element): number {
  const level = Number(element.getAttribute('aria-level') ?? element.localName[1]);
  return level >= 1 && level <= 6 ? Math.trunc(level) : 2;
}

/** Whether a box that clips its content has more of it to scroll to, if only by a script of its own. */
export function hasMoreToScroll(element: Element, style: CSSStyleDeclaration): boolean {
  const down = element.scrollHeight - element.clientHeight;
  if (scrolls(style.overflowY) && down > LEAST_SCROLL) return true;
  if (scrolls(style.overflowX) && element.scrollWidth - element.clientWidth > LEAST_SCROLL) return true;
  return down > LEAST_HIDDEN_SCROLL && element.clientHeight > 2 * LEAST_HIDDEN_SCROLL && element.childElementCount > 0;
}

export const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';

/** The overflow of these two is the window's, unless both set one. */
export function scrollsWithWindow(element: Element, glance: Glance): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && styleOf(root, glance).overflow === 'visible');
}

export function isDataTable(element: Element, role: string, glance: Glance): boolean {
  if (role !== 'table' && role !== 'grid' && role !== 'treegrid') return false;
  if (!(element instanceof HTMLTableElement)) return true;
  const first = element.querySelector('tr');
  return first !== null && element.rows.length > 1 && isRow(first, 'row', 'table-row', glance);
}
