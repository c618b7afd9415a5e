// One pass over a list, from its top to its end, scrolling to whatever it draws only when in view.
import type { Batch, Cell, ListMark, Row } from '../../protocol/page-collecting';
import { DomCache } from '../dom/dom-cache';
import { saysOnlyLoading } from '../dom/loading';
import { matches } from '../dom/members';
import { ancestorsOf, parentOf } from '../dom/tree';
import { type PlaceCell, type Reader, type Reading, statedColumnOf } from './cells';
import { boxOf } from './items';
import { findList, isTable, linesOf, markOf } from './lists';
import { PaneReader } from './panes';
import { type Drawn, matchByPosition } from './places';
import { positionIn, statedAround, totalIn } from './totals';

const BATCH_MS = 1000;
const DRAWING_PATIENCE_MS = 250;
/** For rows that the list has made room for, or shows a placeholder of. */
const LOADING_PATIENCE_MS = 3000;
const PLACEHOLDERS = '[aria-busy=true], [class*=skeleton i], [class*=row-loading i]';
/** The share of the view that stays in it after a step, so that a pinned header or column hides nothing. */
const OVERLAP = 0.3;
const MOST_REDRAWN = 200;
const LEAST_HIDDEN_ROOM = 40;
const FAR = 1e7;

interface Seen extends Drawn {
  element: Element;
  place?: number;
}

export class Sweep {
  private readonly id = String(Math.random());
  private readonly reader: Reader;
  private readonly mark: ListMark;
  private readonly rows = new Map<number, Row>();
  private readonly changed = new Set<Row>();
  private readonly headerIndexes = new Set<string>();
  private view: Seen[] = [];
  private nextPlace = 0;
  private hasBegun = false;
  /** Each folder or group counts its own items, so their positions tell no rows apart. */
  private hasSeveralSets = false;

  /** `draw` resolves once the page has had a frame to draw in. */
  constructor(
    public list: Element,
    private readonly draw: () => Promise<void>,
  ) {
    this.reader = new PaneReader(list);
    this.mark = markOf(list);
  }

  /** The rows in view that are no headers or placeholders. */
  private get records(): Seen[] {
    return this.view.filter(({ place }) => place !== undefined);
  }

  /** False once the list shows other rows in place of those that were read last. */
  private get isIntact(): boolean {
    const { records } = this;
    if (!records.every(({ element }) => element.isConnected && boxOf(element).height > 0)) return false;
    // A few cells may change by themselves, as a clock does.
    return records.filter(({ element, text }) => element.textContent !== text).length * 2 < Math.max(records.length, 1);
  }

  /** Undefined if, as `mayBeReplaced` warns, the list has come to show other rows. Those need a new sweep. */
  async gather(mayBeReplaced: boolean): Promise<Omit<Batch, 'url'> | undefined> {
    const deadline = performance.now() + BATCH_MS;
    if (!this.hasBegun) await this.rewind();
    let isAtEnd = false;
    while (!isAtEnd && performance.now() < deadline) {
      await this.until(() => !hasPlaceholders(linesOf(this.list)), LOADING_PATIENCE_MS);
      if (mayBeReplaced && this.changed.size === 0 && !this.isIntact) return undefined;
      await this.readAcross();
      isAtEnd = !(await this.scrollOn()) && !(await this.turnWheel(this.list.clientHeight * OVERLAP));
    }
    const rows = [...this.changed];
    this.changed.clear();
    const stated = isAtEnd && { statedTotal: this.statedTotal(), position: statedAround(this.list, positionIn) };
    return { pass: this.id, columns: this.reader.columns(), rows, isAtEnd, ...stated };
  }

  /** That of a row in the middle, since the first and last may be pinned outside it. */
  private scroller(axis: 'x' | 'y'): Element {
    const elements = linesOf(this.list);
    const inner = [elements[elements.length >> 1], elements.at(-1), elements[0]].flatMap((row) =>
      row ? [...ancestorsOf(row)].slice(1) : [],
    );
    const page = document.scrollingElement ?? document.documentElement;
    const overflows = (box: Element, how: RegExp, least: number) => {
      if (box === document.documentElement || (box === document.body && page.scrollHeight > innerHeight)) return false;
      const room = axis === 'y' ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth;
      return room > least && how.test(getComputedStyle(box)[axis === 'y' ? 'overflowY' : 'overflowX']);
    };
    const scroller = inner.find((box) => overflows(box, /auto|scroll/, 2)) ?? page;
    if (axis === 'x' || this.list.contains(scroller)) return scroller;
    // A list with a scroll bar of its own making hides the browser's.
    const own = inner.filter((box) => this.list.contains(box) || box === parentOf(this.list));
    return own.find((box) => overflows(box, /hidden/, LEAST_HIDDEN_ROOM)) ?? scroller;
  }

  private async rewind(): Promise<void> {
    this.hasBegun = true;
    const vertical = this.scroller('y');
    if (vertical.scrollTop) await this.scroll(vertical, { top: 0 });
    const horizontal = this.scroller('x');
    if (horizontal.scrollLeft) await this.scroll(horizontal, { left: 0 });
    await this.turnWheel(-FAR);
  }

  /** Resolves with whether the list has drawn anything new. */
  private async scroll(scroller: Element, to: ScrollToOptions, patience = DRAWING_PATIENCE_MS): Promise<boolean> {
    const before = this.outline();
    scroller.scrollTo({ ...to, behavior: 'instant' });
    // A hidden tab sends no scroll events of its own.
    const isPage = scroller === document.scrollingElement;
    if (document.hidden) (isPage ? document : scroller).dispatchEvent(new Event('scroll', { bubbles: isPage }));
    return this.drawnSince(before, patience);
  }

  /** A list that moves only on the wheel cancels it. */
  private async turnWheel(deltaY: number): Promise<boolean> {
    if (this.list.contains(this.scroller('y'))) return false;
    const before = this.outline();
    const wheel = new WheelEvent('wheel', { deltaY, bubbles: true, cancelable: true, composed: true });
    return linesOf(this.list).at(-1)?.dispatchEvent(wheel) === false && this.drawnSince(before, DRAWING_PATIENCE_MS);
  }

  private async drawnSince(before: string, patience: number): Promise<boolean> {
    await this.draw();
    if (!(await this.until(() => this.outline() !== before, patience))) return false;
    // Some grids fill their cells over several frames.
    let last: string | undefined;
    await this.until(() => {
      const earlier = last;
      last = this.outline();
      return earlier === last;
    }, DRAWING_PATIENCE_MS);
    return true;
  }

  /** A page may draw the whole table anew as it is scrolled. */
  private followList(): void {
    if (!this.list.isConnected) this.list = findList(this.mark) ?? this.list;
  }

  private outline(): string {
    this.followList();
    const elements = linesOf(this.list);
    const tail = elements.slice(-100).map((row) => `${row.getAttribute('aria-rowindex')}${row.textContent}`);
    const lastTop = (elements.at(-1)?.getBoundingClientRect().top ?? 0) - originOf(this.scroller('y')).top;
    return `${elements.length} ${Math.round(lastTop)} ${tail}`;
  }

  private async until(condition: () => boolean, patience: number): Promise<boolean> {
    const deadline = performance.now() + patience;
    while (!condition()) {
      if (performance.now() > deadline) return false;
      await this.draw();
    }
    return true;
  }

  /** Brings the last row that is drawn near the top of the view. False if that shows nothing more. */
  private async scrollOn(): Promise<boolean> {
    const scroller = this.scroller('y');
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const last = this.records.at(-1);
    const end = scrollHeight - clientHeight;
    if (!last || scrollTop >= end - 1) return false;
    const bottom = last.top + last.element.getBoundingClientRect().height;
    const listBottom = this.list.getBoundingClientRect().bottom - originOf(scroller).top;
    const hasRoom = (this.list.contains(scroller) ? scrollHeight : listBottom) - bottom > clientHeight / 2;
    const top = Math.max(last.top - clientHeight * OVERLAP, scrollTop + clientHeight * OVERLAP);
    if (await this.scroll(scroller, { top }, hasRoom ? LOADING_PATIENCE_MS : DRAWING_PATIENCE_MS)) return true;
    // An endless list may load more only at the very end.
    return !hasRoom && scroller.scrollTop < end - 1 && this.scroll(scroller, { top: end });
  }

  /** Reads the rows that are drawn, with the columns that are drawn only once they are scrolled to. */
  private async readAcross(): Promise<void> {
    const scroller = this.scroller('x');
    if (!this.hidesColumns(scroller)) return this.read();
    const { clientWidth, scrollWidth } = scroller;
    const direction = getComputedStyle(scroller).direction === 'rtl' ? -1 : 1;
    for (let left = Number.NaN; left !== scroller.scrollLeft; ) {
      this.read(this.placerFor(scroller));
      left = scroller.scrollLeft;
      const edge = scroller.getBoundingClientRect();
      const boxes = this.cellsIn(scroller).map((cell) => cell.getBoundingClientRect());
      const drawn = Math.max(...boxes.map((box) => (direction > 0 ? box.right - edge.left : edge.right - box.left)));
      if (Math.abs(left) + Math.max(drawn, clientWidth) >= scrollWidth - 2) break;
      const step = Math.max(drawn - clientWidth * OVERLAP, clientWidth * OVERLAP);
      await this.scroll(scroller, { left: left + step * direction });
    }
    await this.scroll(scroller, { left: 0 });
  }

  private placerFor(scroller: Element): PlaceCell {
    const start = originOf(scroller).left;
    const leftOf = (cell: Element) => cell.getBoundingClientRect().left - start;
    const placeOf = (cell: Element) => statedColumnOf(cell) ?? Math.round(leftOf(cell) / 2);
    const cells = this.cellsIn(scroller);
    return (cell, isHeader) => {
      // Some grids number their headings as they are drawn, so the cell under a heading knows better.
      const under = isHeader ? cells.filter((each) => Math.abs(leftOf(each) - leftOf(cell)) < 2).map(placeOf) : [];
      return under.includes(placeOf(cell)) ? placeOf(cell) : (under[0] ?? placeOf(cell));
    };
  }

  /** Those that are drawn of one of its rows. */
  private cellsIn(scroller: Element): Element[] {
    const row = linesOf(this.list).findLast((each) => scroller.contains(each));
    return [...(row?.querySelectorAll('td, th, [role$=cell], [role$=header]') ?? [])];
  }

  private hidesColumns(scroller: Element): boolean {
    if (!isTable(this.list) || scroller.scrollWidth <= scroller.clientWidth + 2) return false;
    if (this.list.localName === 'table' && !this.list.hasAttribute('aria-colcount')) return false;
    const cells = this.cellsIn(scroller);
    const stated = Number(this.list.getAttribute('aria-colcount'));
    if (stated > 0) return cells.length < stated;
    return cells.reduce((width, cell) => width + cell.getBoundingClientRect().width, 0) < scroller.scrollWidth * 0.9;
  }

  private read(placeOfCell?: PlaceCell): void {
    const cache = Object.assign(new DomCache(), { readsPastSides: true });
    const origin = originOf(this.scroller('y'));
    const now = linesOf(this.list).flatMap((element): Seen[] => {
      const { top, left, height } = boxOf(element);
      if (height === 0 && element.parentElement?.localName !== 'thead') return [];
      return [{ element, text: element.textContent, top: top - origin.top, left: isTable(this.list) ? 0 : left }];
    });
    // Grids that reuse their rows keep them in any order. Cards may stand in columns, in the order of the markup.
    if (isTable(this.list) || now.some(({ element }) => cache.at(element).style.position === 'absolute'))
      now.sort((one, other) => one.top - other.top);

    const positions = now.flatMap(({ element }) => element.ariaPosInSet ?? []);
    this.hasSeveralSets ||= new Set(positions).size < positions.length;
    const earlier = this.earlierOf(now);
    const firstKnown = earlier.findIndex((each) => each?.place !== undefined);
    now.forEach((seen, index) => {
      const before = earlier[index];
      const stated =
        seen.element.getAttribute('aria-rowindex') ?? (this.hasSeveralSets ? null : seen.element.ariaPosInSet);
      const isSame = before?.element === seen.element && before.text === seen.text && before.place !== undefined;
      if (isSame && !placeOfCell && (!stated || Number(stated) === before.place)) {
        seen.place = before.place;
        return;
      }
      if (saysOnlyLoading(seen.text)) return;
      const reading = this.reader.read(seen.element, cache, placeOfCell);
      if (stated && !reading) this.headerIndexes.add(stated);
      if (!reading?.cells.some(({ text, link }) => text || link)) return;
      const redrawn = index < firstKnown ? this.placeAbove(earlier[firstKnown]?.place ?? 0, reading) : undefined;
      seen.place = stated ? Number(stated) : (before?.place ?? redrawn ?? this.nextPlace++);
      this.keep(seen.place, reading);
    });
    this.view = now;
  }

  /** While a list keeps its elements, they tell its rows apart. Once it redraws or reuses them, positions do. */
  private earlierOf(now: Seen[]): (Seen | undefined)[] {
    const byElement = new Map(this.view.map((seen) => [seen.element, seen]));
    const kept = now.filter(({ element, text }) => byElement.get(element)?.text === text);
    // A list may grow and reuse its first rows too, which then move to its end.
    const known = now.filter(({ element }) => byElement.has(element));
    const hasGrown =
      now.length > this.view.length && this.view.every(({ element }, at) => known[at]?.element === element);
    // A picture that loads late moves the rows under it, and no row has left.
    const isStill = kept.length === this.view.length && new Set(kept.map(({ text }) => text)).size > 1;
    const keepsElements = isStill || (hasGrown && kept.length * 2 >= this.view.length);
    if (keepsElements) return now.map(({ element }) => byElement.get(element));
    // A pinned header lies over one row after another.
    return matchByPosition(this.records, now);
  }

  /** At its end a list may draw again some rows that it had dropped, above those that are known. */
  private placeAbove(known: number, { cells }: Reading): number | undefined {
    const isSame = (row?: Row) => cells.every(({ text }, index) => row?.cells[index]?.text === text);
    for (let place = known - 1; place >= Math.max(0, known - MOST_REDRAWN); place--) {
      if (isSame(this.rows.get(place))) return place;
    }
    return undefined;
  }

  private keep(place: number, { cells, masked }: Reading): void {
    const row = this.rows.get(place) ?? { place, cells: [], masked: 0 };
    const merged = new Map<number, Cell>(row.cells.map((cell) => [cell.column, cell]));
    for (const cell of cells) if (cell.text || !merged.has(cell.column)) merged.set(cell.column, cell);
    Object.assign(row, { cells: [...merged.values()], masked: Math.max(row.masked, masked) });
    this.rows.set(place, row);
    this.changed.add(row);
  }

  private statedTotal(): number | undefined {
    const headers = this.headerIndexes.size || this.view.length - this.records.length;
    const rowCount = Number(this.list.getAttribute('aria-rowcount')) - headers;
    const setSize = this.hasSeveralSets ? 0 : Number(this.view.at(-1)?.element.getAttribute('aria-setsize'));
    const totals = [rowCount, setSize, statedAround(this.list, totalIn) ?? 0];
    return Math.max(0, ...totals.filter(Number.isSafeInteger)) || undefined;
  }
}

/** A single line that says so may be the end of an endless list, and always there. */
const hasPlaceholders = (rows: Element[]) =>
  rows.some(isPlaceholder) || rows.filter((row) => saysOnlyLoading(row.textContent)).length > 1;

const isPlaceholder = (row: Element) =>
  matches(row, PLACEHOLDERS) || (!row.textContent.trim() && row.querySelector(PLACEHOLDERS) !== null);

/** Where the start of a scroller's content lies in the viewport. */
function originOf(scroller: Element): { top: number; left: number } {
  const { top, left } = scroller === document.scrollingElement ? { top: 0, left: 0 } : scroller.getBoundingClientRect();
  return { top: top - scroller.scrollTop, left: left - scroller.scrollLeft };
}
