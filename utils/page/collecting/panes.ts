// A grid may keep its pinned columns in a table or a list of their own, beside the one that scrolls.
import type { Column } from '../../protocol/page-collecting';
import { DomCache } from '../dom/dom-cache';
import { CardReader } from './cards';
import { type PlaceCell, type Reader, type Reading, TableReader } from './cells';
import { boxOf, shapeOf } from './items';
import { headOver, headRowOf, isTable, linesOf, neighboursOf, rowsOf, shownSpanOf } from './lists';

/** Wider than a border, and narrower than what parts two tables that have nothing in common. */
const WIDEST_SEAM = 4;
/** Keeps one pane's column numbers clear of the next one's. */
const COLUMNS_A_PANE = 1e6;

const topOf = (row: Element) => Math.round(boxOf(row).top);

/** The list, and those that touch its sides and have their rows at the same heights, from left to right. */
function panesOf(list: Element): Element[] {
  const own = shownSpanOf(list);
  const tops = (pane: Element) => linesOf(pane).slice(0, 3).map(topOf).join();
  const sides = neighboursOf(list, (other) => shapeOf(other) === shapeOf(list)).filter((other) => {
    const { left, right } = shownSpanOf(other);
    const seam = Math.min(Math.abs(own.left - right), Math.abs(left - own.right));
    return right > left && seam <= WIDEST_SEAM && linesOf(other).length > 1 && tops(other) === tops(list);
  });
  return [list, ...sides].sort((one, other) => shownSpanOf(one).left - shownSpanOf(other).left);
}

/** The widest is the one that scrolls. */
export function mainPaneOf(list: Element): Element {
  const widthOf = (pane: Element) => shownSpanOf(pane).right - shownSpanOf(pane).left;
  return panesOf(list).reduce((widest, pane) => (widthOf(pane) > widthOf(widest) ? pane : widest), list);
}

function readerOf(pane: Element): Reader {
  if (!isTable(pane)) return new CardReader(pane, headRowOf(pane));
  const [reader, head] = [new TableReader(), headOver(pane)];
  for (const row of head ? rowsOf(head) : []) reader.read(row, new DomCache());
  return reader;
}

/** Reads a list's row together with what the other panes have at its height. */
export class PaneReader implements Reader {
  private readonly panes: { element: Element; reader: Reader; rows: WeakMap<DomCache, Map<number, Element>> }[];

  constructor(private readonly list: Element) {
    this.panes = panesOf(list).map((element) => ({ element, reader: readerOf(element), rows: new WeakMap() }));
  }

  columns(): Column[] {
    return this.panes.flatMap(({ reader }, at) => reader.columns().map((column) => inPane(at, column)));
  }

  read(row: Element, cache: DomCache, place?: PlaceCell): Reading | undefined {
    const readings = this.panes.map(({ element, reader, rows }) => {
      if (element === this.list) return reader.read(row, cache, place);
      // A cache lasts for one look at the page.
      if (!rows.has(cache)) rows.set(cache, new Map(linesOf(element).map((each) => [topOf(each), each])));
      const twin = rows.get(cache)?.get(topOf(row));
      return twin && reader.read(twin, cache);
    });
    if (!readings[this.panes.findIndex(({ element }) => element === this.list)]) return undefined;
    return {
      cells: readings.flatMap((reading, at) => reading?.cells.map((cell) => inPane(at, cell)) ?? []),
      masked: readings.reduce((sum, reading) => sum + (reading?.masked ?? 0), 0),
    };
  }
}

const inPane = <Placed extends { column: number }>(pane: number, placed: Placed): Placed =>
  pane === 0 ? placed : { ...placed, column: placed.column + pane * COLUMNS_A_PANE };
