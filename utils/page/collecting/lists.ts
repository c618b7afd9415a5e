// Which table or list a ref means, and which elements are its rows.
import { Failure } from '../../lib/failure';
import type { ListMark } from '../../protocol/page-collecting';
import { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { declaredRoleOf } from '../dom/roles';
import { HEADINGS } from '../dom/rows';
import { ancestorsOf, closest, descendantsOf, parentOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { boxOf, coreOf, elementsOf, itemsOf, LISTS, MOST_WRAPPERS, ownItemsOf, shapeOf } from './items';
import { seriesAt } from './series';

const GRIDS = '[role=table], [role=grid], [role=treegrid]';
const TABLES = `table:not([role=presentation], [role=none]), ${GRIDS}`;
const LONGEST_HEADING = 40;
/** In pixels, for borders and padding. */
const SLACK = 12;

export const isTable = (element: Element) => matches(element, TABLES);
/** The ancestor that many levels up, or else the root. */
export const boxAround = (element: Element, levels: number): Element =>
  [...ancestorsOf(element).take(levels + 1)].at(-1) ?? element;

/** The table or list that an element is, holds or is part of. */
export function listAt(element: Element): Element {
  if (isTable(element)) return bodyUnder(element);
  if (matches(element, LISTS)) return element;
  const table = closest(element, TABLES) ?? descendantsOf(element).find(isTable);
  const list = table ? bodyUnder(withoutCellLayout(table)) : seriesAt(element);
  if (list) return list;
  throw new Failure(
    'That ref is not a table or a list, or in one.',
    'Use find to get the ref of some text in its rows.',
  );
}

/** Older pages lay a cell out with a table of one row. */
function withoutCellLayout(table: Element): Element {
  const outer = rowsOf(table).length === 1 && closest(parentOf(table) ?? table, TABLES);
  return outer && outer !== table && headingOf(outer) ? outer : table;
}

/** The box that names the columns of a table made of boxes: the first in it, or one that stands over it. */
export function headRowOf(list: Element): Element | undefined {
  const last = itemsOf(list).at(-1) ?? list;
  const cells = elementsOf(coreOf(last));
  const width = cells.length;
  // With no class to say so, a head has only short words, each over its column.
  const standsOver = (name: Element, at: number) =>
    name.textContent.length < LONGEST_HEADING && Math.abs(boxOf(name).left - boxOf(cells[at] ?? name).left) <= SLACK;
  const isLikeItems = (box: Element) =>
    parentOf(box) === list && (box.className === last.className || box.querySelector('a[href], img') !== null);
  const namesColumns = (box: Element) =>
    width > 2 &&
    new Set(cells.map((cell) => boxOf(cell).left)).size === width &&
    !isLikeItems(box) &&
    !/\d/.test(box.textContent) &&
    elementsOf(box).every(standsOver);
  const isHead = (box: Element | null): box is Element =>
    width > 1 &&
    box?.childElementCount === width &&
    (matches(box, '[class*=head i]') || namesColumns(box)) &&
    !box.querySelector(`${HEADINGS}, ${LISTS}, nav`);
  const isAbove = (box: Element) => box.compareDocumentPosition(list) === Node.DOCUMENT_POSITION_FOLLOWING;
  return (
    [list.firstElementChild, list.previousElementSibling].find(isHead) ??
    neighboursOf(list, isHead).findLast((box) => isAbove(box) && areAligned(box, list) && isClose(box, list))
  );
}

/** What passes `test` in the few boxes around a list, and is not in the list itself. */
export function neighboursOf(list: Element, test: (element: Element) => boolean): Element[] {
  const within = (box: Element): Element[] =>
    box === list ? [] : test(box) && !box.contains(list) ? [box] : elementsOf(box).flatMap(within);
  return within(boxAround(list, MOST_WRAPPERS + 1));
}

/** From where to where it can be seen, however far it is scrolled sideways. */
export function shownSpanOf(element: Element): { left: number; right: number } {
  const clippers = ancestorsOf(element)
    .take(MOST_WRAPPERS)
    .filter((box) => box === element || getComputedStyle(box).overflowX !== 'visible');
  const boxes = clippers.map((box) => box.getBoundingClientRect()).toArray();
  return { left: Math.max(...boxes.map(({ left }) => left)), right: Math.min(...boxes.map(({ right }) => right)) };
}

const areAligned = (one: Element, other: Element) => Math.abs(shownSpanOf(one).left - shownSpanOf(other).left) <= SLACK;

/** A list that is scrolled begins above its head. */
const isClose = (head: Element, list: Element) => boxOf(list).top - boxOf(head).bottom <= SLACK;

/** A table's rows, or a list's items. */
export const linesOf = (list: Element): Element[] => (isTable(list) ? rowsOf(list) : itemsOf(list));

/** Not those of a table inside one of its cells. */
export function rowsOf(table: Element): Element[] {
  return elementsOf(table).flatMap((child) => (declaredRoleOf(child) === 'row' ? [child] : rowsOf(child)));
}

const isHeadOnly = (table: Element) =>
  table instanceof HTMLTableElement && table.rows.length === table.tHead?.rows.length;

/** A table whose body scrolls may be two: one with the head, and the next with the rows. */
function otherHalf(table: Element, step: 1 | -1): Element | undefined {
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const others = neighboursOf(table, isTable).filter((other) => table.compareDocumentPosition(other) === side);
  const nearest = step > 0 ? others : others.reverse();
  // Pinned columns have a head and a body of their own, which come between.
  return nearest.find((other) => areAligned(other, table)) ?? nearest[0];
}

function bodyUnder(table: Element): Element {
  const next = isHeadOnly(table) ? otherHalf(table, 1) : undefined;
  return next && (headOver(next) === table || headingOf(next) === headingOf(table)) ? next : table;
}

/** The separate table that names this one's columns. */
export function headOver(table: Element): Element | undefined {
  const hasOwn = !(table instanceof HTMLTableElement) || table.querySelector('thead th, thead td');
  const before = hasOwn ? undefined : otherHalf(table, -1);
  return before && (isHeadOnly(before) || namesColumnsOf(before, table)) ? before : undefined;
}

/** It is one row of headings, as many as the other table has columns and lacks headings for. */
function namesColumnsOf(head: Element, table: Element): boolean {
  const [[row, another], [first]] = [rowsOf(head), rowsOf(table)];
  const count = row && !another ? row.querySelectorAll(':scope > th').length : 0;
  return count > 1 && count === row?.childElementCount && count === first?.childElementCount && !headingOf(table);
}

/** Without its numbers, since a head may count the rows that it shows. */
function headingOf(list: Element): string {
  const first = isTable(list) ? rowsOf(list)[0] : undefined;
  return first?.querySelector('th, [role=columnheader]') ? first.textContent.replace(/[\s\d]+/g, '').slice(0, 200) : '';
}

function partsOf(list: Element): string {
  const [first] = isTable(list) ? [] : ownItemsOf(list);
  return first ? elementsOf(first).map(shapeOf).join() : '';
}

/** One that shares a part with a class is the same list, with a badge more or less. */
function withParts(parts: string, lists: (Element | undefined)[]): Element | undefined {
  const named = parts.split(',').filter((part) => !part.endsWith('.'));
  const isLike = (own: string) => own === parts || own.split(',').some((part) => named.includes(part));
  return lists.find((list) => list && isLike(partsOf(list)));
}

function withShape(shape: string): Element[] {
  const cache = new DomCache();
  return [...descendantsOf(document.documentElement)].filter(
    (each) => shapeOf(each) === shape && isVisible(each, cache),
  );
}

export function markOf(list: Element): ListMark {
  const shape = shapeOf(list);
  return {
    shape,
    id: list.getAttribute('id') ?? '',
    heading: headingOf(list),
    parts: partsOf(list),
    index: withShape(shape).indexOf(list),
  };
}

export function findList({ shape, id, heading, parts, index }: ListMark): Element | undefined {
  const alike = withShape(shape);
  const named = id ? alike.find((each) => each.getAttribute('id') === id) : undefined;
  const inPlace = alike[index];
  // A breadcrumb or a menu may have come before it.
  if (named || !heading) return named ?? withParts(parts, [inPlace, ...alike]) ?? inPlace;
  // Under other headings it is another table, such as one that lays out an error page.
  return [inPlace, ...alike].find((each) => each && headingOf(each) === heading);
}
