// How a box's layout turns into lines.
import { boxOf, type Glance, styleOf } from '../dom/glance';

/** A row with more text than this is part of the page's layout, and not a record. */
const LONGEST_TABLE_ROW = 1500;
const LONGEST_ROW = 300;
const TALLEST_ROW = 200;
const MOST_CHILDREN_IN_ROW = 60;
const STRUCTURE = 'table, ul, ol, pre, iframe, [role=row], [role=list], [role=group]';

export const isCell = (element: Element, role: string) =>
  /^(?:cell|gridcell|columnheader|rowheader)$/.test(role) || element.localName === 'td';

/** Whether all that is in a box belongs on one line. */
export function isRow(element: Element, role: string, display: string, glance: Glance): boolean {
  const isTableRow = role === 'row' || display === 'table-row';
  if (!isTableRow && role !== 'listitem' && !isSideBySide(element, display, glance)) return false;
  if (!isTableRow && boxOf(element, glance).height > TALLEST_ROW) return false;
  if (element.childElementCount === 0 || element.childElementCount > MOST_CHILDREN_IN_ROW) return false;
  if (element.querySelector(isTableRow ? 'table, iframe, pre' : STRUCTURE)) return false;
  const { length } = element.textContent.replace(/\s+/g, ' ');
  return length <= (isTableRow ? LONGEST_TABLE_ROW : LONGEST_ROW);
}

function isSideBySide(element: Element, display: string, glance: Glance): boolean {
  if (display === 'grid') return element.clientHeight < 80;
  return display === 'flex' && styleOf(element, glance).all.flexDirection.startsWith('row');
}

export function headingLevelOf(element: Element): number {
  const level = Number(element.getAttribute('aria-level') ?? element.localName[1]);
  return level >= 1 && level <= 6 ? Math.trunc(level) : 2;
}

export function isDataTable(element: Element, role: string, glance: Glance): boolean {
  if (role !== 'table' && role !== 'grid' && role !== 'treegrid') return false;
  if (!(element instanceof HTMLTableElement)) return true;
  const first = element.querySelector('tr');
  return first !== null && element.rows.length > 1 && isRow(first, 'row', 'table-row', glance);
}

export const keepsBreaks = (element: Element, glance: Glance) =>
  /^(?:pre|break)/.test(styleOf(element, glance).all.whiteSpace);

export function bulletOf(item: Element, glance: Glance): string {
  const { listStyleType } = styleOf(item, glance).all;
  if (listStyleType === 'none' || item.localName !== 'li') return '';
  const list = listStyleType === 'decimal' && item.parentElement;
  return list instanceof HTMLOListElement ? `${glance.once(numbersIn, list).get(item)}.` : '•';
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
