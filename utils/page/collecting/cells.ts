// Turns the rows of a table into cells under named columns.
import { shorten } from '../../lib/text';
import { TOTAL_LABEL } from '../../lib/total-label';
import type { Cell, Column } from '../../protocol/page-collecting';
import type { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { declaredRoleOf } from '../dom/roles';
import { redact } from '../dom/secrets';
import { gatherText, tidy } from '../dom/text';
import { closest, descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { isCell } from '../reading/layout';
import { outermost, readCell, spanOf } from '../reading/table';
import { elementsOf } from './items';
import { withoutRange } from './totals';

const TICK_BOXES = 'input[type=checkbox], [role=checkbox]';
const COLUMN_HEADERS = '[role=columnheader]';
const FOOTER_ROWS = '[class*=footer i], [role=rowgroup][class*=footer i] > *';
const BOLD = 600;
const LONGEST_UNSEEN_NAME = 60;
const FILTERS = 'input:not([type=checkbox], [type=hidden]), select, [role=combobox], [role=searchbox]';

export interface Reading {
  cells: Cell[];
  masked: number;
}

/** Gives a cell's column, where only some columns are drawn. */
export type PlaceCell = (cell: Element, isHeader: boolean) => number;

export function statedColumnOf(cell: Element): number | undefined {
  const stated = Number(cell.getAttribute('aria-colindex'));
  return stated > 0 ? stated - 1 : undefined;
}

export interface Reader {
  columns(): Column[];
  /** Undefined for what is no record, such as a heading or a footer. Rows must come in their order. */
  read(row: Element, cache: DomCache, place?: PlaceCell): Reading | undefined;
}

export function linkIn(element: Element, cache: DomCache, isOwn = (_: Element) => true): string | undefined {
  const isLink = (each: Element): each is HTMLAnchorElement =>
    each instanceof HTMLAnchorElement &&
    /^https?:/.test(each.href) &&
    !each.getAttribute('href')?.startsWith('#') &&
    isVisible(each, cache) &&
    isOwn(each);
  const link = isLink(element) ? element : descendantsOf(element).find(isLink);
  return link && redact(link.href, cache, { presume: false });
}

export class TableReader implements Reader {
  /** By column: the heading's text in each header row. */
  private readonly headings = new Map<number, { texts: Map<unknown, string>; selects: boolean }>();
  /** By row: the cells that reach down into it from above. */
  private readonly spanned = new WeakMap<Element, Cell[]>();
  private readonly filterRows = new WeakSet<Element>();
  private hasRecords = false;
  private namesRecords = false;

  columns(): Column[] {
    return [...this.headings].map(([column, { texts, selects }]) => ({
      column,
      name: [...new Set(texts.values())].filter(Boolean).join(' / '),
      selects,
    }));
  }

  read(row: Element, cache: DomCache, place?: PlaceCell): Reading | undefined {
    if (closest(row, (box) => box.localName === 'tfoot' || box.localName === 'table')?.localName === 'tfoot') return;
    const isInHead = row.parentElement?.localName === 'thead';
    const sources = cellsOf(row, cache);
    if (sources.length === 0 || (isInHead && isToolbar(sources))) return;
    const isHeader = isInHead || this.isHeader(sources) || isBoldHeading(row, cache);
    // A heading across the table that follows the columns' own is a group's.
    const isLate = this.hasRecords || (sources.length === 1 && this.headings.size > 1 && !this.spanned.has(row));
    if (isHeader && !isInHead && isLate && !sources.some((cell) => matches(cell, COLUMN_HEADERS))) return;

    const cells = [...(this.spanned.get(row) ?? [])];
    let masked = 0;
    let column = 0;
    for (const source of sources) {
      while (cells.some((cell) => cell.column === column)) column++;
      column = place?.(source, isHeader) ?? statedColumnOf(source) ?? column;
      const { text, isMasked } = isHeader
        ? { text: headingIn(source, cache), isMasked: false }
        : readCell(source, cache);
      const link = isHeader ? undefined : linkIn(source, cache);
      const own = Array.from({ length: spanOf(source, 'colspan') }, () => ({ column: column++, text, link }));
      cells.push(...(this.isRowNumber(source, own) ? own.map((cell) => ({ ...cell, text: '' })) : own));
      this.spanDown(row, source, own);
      if (isMasked) masked++;
      if (isHeader) for (const cell of own) this.noteHeading(row, source, cell);
    }
    if (isHeader || this.isAside(row, sources, cells, cache)) return;
    this.hasRecords = true;
    this.namesRecords ||= sources[0]?.localName === 'th';
    return { cells, masked };
  }

  private isHeader(sources: Element[]): boolean {
    if (sources.some((cell) => matches(cell, COLUMN_HEADERS))) return true;
    const isHeading = (cell: Element) => matches(cell, 'th:not([scope=row], [role=rowheader])');
    // A record may have no more than its tick box and its name.
    if (this.headings.size > 0 && sources.some((cell) => cell.localName === 'td' && cell.querySelector(TICK_BOXES)))
      return false;
    const others = sources.filter((cell) => !isHeading(cell));
    // Or its name in a heading, and then a field, a picture or nothing.
    const hasValue = this.headings.size > 0 && others.some((cell) => cell.querySelector('input, img, svg'));
    if (hasValue || (this.namesRecords && others.length > 0)) return false;
    return others.length < sources.length && others.every((cell) => !cell.textContent.trim());
  }

  /** As a spreadsheet draws them, under no heading. */
  private isRowNumber(source: Element, [cell]: Cell[]): boolean {
    const isUnnamed = cell !== undefined && this.headings.get(cell.column)?.texts.size === 0;
    return isUnnamed && /^\d+$/.test(cell.text) && matches(source, '[role=rowheader]');
  }

  /** A row of filters, a line across the whole table, or a total. */
  private isAside(row: Element, sources: Element[], cells: Cell[], cache: DomCache): boolean {
    const isAcross = sources.length === 1 && cells.length >= this.headings.size && !this.spanned.has(row);
    const isAlone = !row.previousElementSibling && !row.nextElementSibling;
    if (isAcross && cells.length > (isAlone || this.headings.size > 1 ? 1 : 2)) return true;
    if (isAcross && row.nextElementSibling && isBoldHeading(row.nextElementSibling, cache)) return true;
    const hasFilter = sources.some((cell) => cell.querySelector(FILTERS));
    const mayFilter = hasFilter && (!this.hasRecords || this.filterRows.has(row));
    if (mayFilter && sources.every((cell) => isUnset(cell, cache))) {
      this.filterRows.add(row);
      return true;
    }
    if (matches(row, FOOTER_ROWS) || this.repeatsHead(cells)) return true;
    const label = cells.find(({ text }) => text)?.text.replace(/ ?\(.*\)/, '') ?? '';
    const isSetApart =
      sources.length < cells.length ||
      cells.some(({ text }) => !text) ||
      matches(row, '[class*=total i], :has(th, b, strong)');
    // Among the records, only a row that is plainly made for a sum is one.
    const isSum = !this.spanned.has(row) && (sources.length < cells.length || matches(row, '[class*=total i]'));
    return TOTAL_LABEL.test(label) && (row.nextElementSibling ? isSum : isSetApart);
  }

  /** A long report names its columns again every so many rows. */
  private repeatsHead(cells: Cell[]): boolean {
    const isHeading = ({ column, text }: Cell) => [...(this.headings.get(column)?.texts.values() ?? [])].includes(text);
    const filled = cells.filter(({ text }) => text);
    return filled.length > 1 && filled.every(isHeading);
  }

  private spanDown(row: Element, source: Element, cells: Cell[]): void {
    let left = spanOf(source, 'rowspan') - 1;
    for (let below = row.nextElementSibling; below && left > 0; below = below.nextElementSibling, left--) {
      const others = this.spanned.get(below)?.filter(({ column }) => !cells.some((cell) => cell.column === column));
      this.spanned.set(below, [...(others ?? []), ...cells]);
    }
  }

  private noteHeading(row: Element, source: Element, { column, text }: Cell): void {
    const heading = this.headings.get(column) ?? { texts: new Map(), selects: false };
    if (text) heading.texts.set(row.getAttribute('aria-rowindex') ?? row, text);
    heading.selects ||= source.querySelector(TICK_BOXES)?.checkVisibility() ?? false;
    this.headings.set(column, heading);
  }
}

/** A head may be folded away behind a copy. */
function cellsOf(row: Element, cache: DomCache): Element[] {
  if (row.parentElement?.localName === 'thead') return elementsOf(row).filter((cell) => cell.checkVisibility());
  // A script can make links of a row's cells.
  const isLinkCell = (part: Element) => part.parentElement === row && cache.at(part).style.display === 'table-cell';
  return outermost(row, (part) => isCell(part, declaredRoleOf(part)) || isLinkCell(part), cache);
}

/** A pager, or a bar of commands, that runs across the table. */
const isToolbar = ([cell, another]: Element[]): boolean =>
  cell !== undefined && !another && spanOf(cell, 'colspan') > 1 && cell.querySelector('a[href], button') !== null;

/** Older pages name their columns in plain cells, set in bold. */
function isBoldHeading(row: Element, cache: DomCache): boolean {
  const isBold = (cell: Element) =>
    Number(cache.at(cell).style.all.fontWeight) >= BOLD ||
    cell.textContent.trim() === (cell.querySelector('b, strong')?.textContent.trim() ?? '');
  const isAllBold = (each: Element) => elementsOf(each).every(isBold);
  // A title or a pager may run across the table above it.
  const isBelowBar =
    row.previousElementSibling?.childElementCount === 1 && row.childElementCount > 1 && !/\d/.test(row.textContent);
  const isFirst = row instanceof HTMLTableRowElement && row.rowIndex === (isBelowBar ? 1 : 0);
  const next = row.nextElementSibling;
  if (!isFirst || !next || !isAllBold(row) || isAllBold(next)) return false;
  // An unread mail is bold too, and has a date or a sum like the one below it.
  const patternOf = (cell?: Element) =>
    tidy(cell?.textContent ?? '')
      .replace(/\p{L}+/gu, 'a')
      .replace(/\d+/g, '9');
  const isValue = (cell: Element, at: number) =>
    /9\D+9|\p{Sc}|9 a a/u.test(patternOf(cell)) && patternOf(cell) === patternOf(next.children[at]);
  return !elementsOf(row).some(isValue) && !matches(row, '[class*=unread i], :has(> td > [role=checkbox])');
}

/** It shows no value, whatever its buttons say. */
function isUnset(cell: Element, cache: DomCache): boolean {
  const words = gatherText(cell, 200, cache, (part) => (matches(part, 'button, [role=button]') ? '' : undefined));
  const typed = cell.querySelector<HTMLInputElement>('input:not([type=checkbox], [type=hidden])')?.value;
  return !words && !typed && !cell.querySelector('select')?.selectedIndex;
}

/** Without its filter, and without the arrow that shows the order. */
export function headingIn(cell: Element, cache: DomCache): string {
  const isFolded = cache.at(cell).box.height < 2 || !isVisible(cell, cache);
  const shown = isFolded ? tidy(cell.textContent) : gatherText(cell, 200, cache) || unseenNameOf(cell);
  return redact(withoutRange(shown), cache)
    .replace(/\s*[▲▼△▽▴▾↑↓⇅↕]+\s*/g, ' ')
    .trim();
}

/** The name of a heading that shows only an icon. A field's label is not the column's. */
const unseenNameOf = (cell: Element) =>
  cell.querySelector(`${FILTERS}, ${TICK_BOXES}`) ? '' : shorten(tidy(cell.textContent), LONGEST_UNSEEN_NAME);
