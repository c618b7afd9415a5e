import type { Box } from '../../protocol/page-reading';
import { intersect } from '../dom/boxes';
import { CachedElement } from '../dom/cached-element';
import { clipsContent, isScrollArea } from '../dom/clipping';
import type { DomCache } from '../dom/dom-cache';
import { holds, matches } from '../dom/members';
import { controlRoleOf, markupRoleOf } from '../dom/roles';
import { isDialog } from '../dom/rows';
import { noteSecretsIn } from '../dom/secrets';
import { OPAQUE_TAGS, seamAfter, seamBefore } from '../dom/text';
import { childListOf } from '../dom/tree';
import { conceals, isVisible } from '../dom/visibility';
import { accentOf } from './accents';
import { addElement, addText, noteHover } from './entries';
import {
  awaitsScrolling,
  bulletOf,
  gridItemsOf,
  hasBlankCell,
  headingLevelOf,
  isCell,
  isDataTable,
  isFigureInBoxes,
  isGridOfItems,
  isMainList,
  isRow,
  strokeOf,
} from './layout';
import { type Line, Lines } from './lines';
import { fillersOf } from './merged-cells';
import { enterBox, isBeyondView, type Place, startingPlace, withoutFarRuns } from './place';
import { placedCellsOf, placedRowsOf } from './placed';

const UNDRAWN = new Set(['head', 'script', 'style', 'noscript', 'template', 'link', 'meta', 'defs']);
/** Most are strokes of an icon or a grid, but one may be a region of a map or a wire. */
const STROKES = new Set(['path', 'line']);
const TELLING_PATH = '[role], [tabindex], [onclick], [aria-label], :has(title)';
const TALLEST_ICON = 64;
const UNREVEALED = '(More may appear here when it is scrolled to.)';
const INLINE = /^(?:inline|contents|ruby|math)/;
const DEEPEST = 600;
export const MOST_ELEMENTS = 400_000;
/** How many elements beyond the view are searched for one that is pinned inside it. */
const MOST_SEARCHED = 8000;

function isTellingPath({ element, tag, cache }: CachedElement): boolean {
  const drawing = tag === 'path' && (element as SVGElement).ownerSVGElement;
  if (drawing && cache.at(drawing).box.height > TALLEST_ICON && cache.at(element).cursor !== 'auto') return true;
  return matches(element, TELLING_PATH);
}

/** Each node and each wire gets a line. */
const isPartOfDiagram = (cached: CachedElement) =>
  (cached.tag === 'g' && controlRoleOf(cached) === 'draggable') ||
  (cached.tag === 'path' && controlRoleOf(cached) === 'wire');

interface Reach {
  /** The part of the viewport that counts as in view. */
  clip: Box;
  /** After this many elements, what lies beyond the view is skipped. */
  thoroughFor: number;
}

/** One pass over what is drawn, in reading order. */
export class Walk {
  /** False once anything was skipped for being beyond the view. */
  isWhole = true;
  /** The page is larger or deeper than can be read. */
  isCut = false;
  private readonly dialogs: Lines[] = [];
  private readonly page = new Lines();
  private out = this.page;
  private visits = 0;
  private searched = 0;
  private rowWithBlanks?: CachedElement;

  constructor(
    root: Element,
    private readonly reach: Reach,
    private readonly cache: DomCache,
  ) {
    this.visit(cache.at(root), startingPlace(root, reach.clip));
  }

  /** The lines of open dialogs, the latest first, and those of the rest of the page. */
  get lines(): { dialogs: Line[]; page: Line[] } {
    return { dialogs: this.dialogs.toReversed().flatMap((dialog) => dialog.all), page: this.page.all };
  }

  get allLines(): Line[] {
    const { dialogs, page } = this.lines;
    return dialogs.concat(page);
  }

  private visit(cached: CachedElement, around: Place): void {
    if (UNDRAWN.has(cached.tag) || (STROKES.has(cached.tag) && !isTellingPath(cached))) return;
    if (around.depth > DEEPEST || this.visits > MOST_ELEMENTS) {
      this.isCut = true;
      return;
    }
    if (this.visits >= this.reach.thoroughFor && isBeyondView(cached, around, this.reach.clip)) {
      this.skip(cached, around);
      return;
    }
    this.visits++;
    if (conceals(cached)) {
      if (!around.inRow && awaitsScrolling(cached)) this.noteUnrevealed(around);
      noteHover(this.out, cached, around);
      return;
    }
    const place = enterBox(cached, around, this.reach.clip);
    if (!place.inDialog && isDialog(cached)) this.visitDialog(cached, place);
    else this.visitBox(cached, place);
  }

  private skip({ element, tag }: CachedElement, around: Place): void {
    this.isWhole = false;
    this.out.end();
    if (this.searched > MOST_SEARCHED || tag === 'tr' || !element.firstElementChild) return;
    let pinned: Element | undefined;
    for (const inner of element.querySelectorAll('*')) {
      if (this.searched++ > MOST_SEARCHED) return;
      if (holds(pinned, inner) || getComputedStyle(inner).position !== 'fixed') continue;
      pinned = inner;
      if (isVisible(inner, this.cache)) this.visit(this.cache.at(inner), around);
    }
  }

  private noteUnrevealed({ block }: Place): void {
    if (this.out.all.at(-1)?.parts[0] !== UNREVEALED) this.out.addAlone(UNREVEALED, block, false);
  }

  private visitDialog(dialog: CachedElement, place: Place): void {
    const { element } = dialog;
    const outer = this.out;
    const own = new Lines();
    this.out = own;
    const inner = { ...place, inDialog: true, inRow: false, isMuted: false, level: 0, block: element };
    own.addAlone({ element, kind: 'dialog' }, element, true);
    this.visitContent(dialog, inner);
    this.out = outer;
    if (own.all.length > 1) this.dialogs.push(own);
  }

  private visitBox(cached: CachedElement, place: Place): void {
    const { out } = this;
    const { element } = cached;
    const { display } = cached.style;
    const role = markupRoleOf(cached);
    const isBlock = display === 'block' || !INLINE.test(display) || cached.tag === 'br' || isPartOfDiagram(cached);
    const { inRow } = place;
    const hasOwnLines = isBlock && !inRow;
    const isSpaced = !hasOwnLines && (isBlock || display.startsWith('inline-'));
    if (hasOwnLines) {
      out.end();
      place.block = element;
      if (display === 'list-item') out.bullet = bulletOf(cached);
    } else if (isSpaced) out.space();
    else if (out.isOpen && !place.isMuted) out.add(seamBefore(cached), place, false);

    const isInCells = inRow && (isCell(element, role) || cached.parent === this.rowWithBlanks);
    const fillers = isInCells ? fillersOf(element, this.cache) : undefined;
    if (inRow) {
      if (isInCells && element.previousElementSibling) out.add(' | ', place, false);
      if (fillers?.before) out.add(fillers.before, place, false);
    } else {
      if (role === 'heading') place.level = headingLevelOf(element);
      if (isDataTable(cached, role)) out.addAlone({ element, kind: 'table' }, element, place.inView);
      else if (isBlock && isMainList(cached, role)) out.addAlone({ element, kind: 'list' }, element, place.inView);
      place.inRow =
        role === 'heading' || cached.tag === 'math' || (isBlock ? isRow(cached, role) : isFigureInBoxes(cached));
      if (place.inRow && isBlock && hasBlankCell(cached)) this.rowWithBlanks = cached;
    }
    const accent = place.inRow && !place.isMuted && accentOf(cached, role);
    const stroke = place.isMuted ? '' : strokeOf(cached);
    if (stroke) out.add(stroke, place, false);
    if (addElement(out, cached, place)) this.visitContent(cached, place);
    if (stroke) out.add(stroke, place, false);
    if (accent && out.isOpen) out.add(` (${accent}) `, place, false);
    if (fillers?.after) out.add(fillers.after, place, false);

    if (hasOwnLines) out.end();
    else if (isSpaced || (!place.isMuted && seamAfter(cached))) out.space();
    if (display === 'list-item') out.bullet = '';
  }

  private visitContent(cached: CachedElement, place: Place): void {
    if (OPAQUE_TAGS.has(cached.tag)) return;
    const { shadowRoot } = cached;
    if (shadowRoot) noteSecretsIn(shadowRoot, this.cache);
    if (clipsContent(cached)) this.enterClipper(cached, place);
    if (!place.inRow && !place.isMuted && isGridOfItems(cached)) {
      this.visitGrid(cached, place);
      return;
    }
    const cells = !place.inRow && !place.isMuted && placedCellsOf(cached);
    if (cells) {
      this.visitCells(cells, place);
      return;
    }
    const near = this.visits >= this.reach.thoroughFor ? withoutFarRuns(cached, place) : undefined;
    if (near) this.isWhole = false;
    for (const child of near ?? (place.inRow ? undefined : placedRowsOf(cached)) ?? cached.contents) {
      if (child instanceof CachedElement) this.visit(child, place);
      else if (!place.isMuted) addText(this.out, child, cached, place);
    }
  }

  private visitGrid(grid: CachedElement, place: Place): void {
    let bottom = Number.NEGATIVE_INFINITY;
    for (const item of gridItemsOf(grid)) {
      if (!(item instanceof CachedElement)) continue;
      if (item.box.width > 0 && item.style.position !== 'absolute') {
        const isBeside = item.box.top < bottom - 1;
        if (isBeside) this.out.add(' | ', place, false);
        else this.out.end();
        bottom = isBeside ? Math.min(bottom, item.box.bottom) : item.box.bottom;
      } else if (item.style.display === 'contents') this.out.end();
      this.visit(item, { ...place, inRow: true });
    }
    this.out.end();
  }

  private visitCells(cells: CachedElement[], place: Place): void {
    for (const cell of cells) {
      if (cell !== cells[0]) this.out.add(' | ', place, false);
      this.visit(cell, { ...place, inRow: true });
    }
  }

  private enterClipper(clipper: CachedElement, place: Place): void {
    const { element } = clipper;
    if (childListOf(element, clipper.shadowRoot).length === 0) return;
    const isScrollable = isScrollArea(clipper);
    if (isScrollable && place.inRow) this.out.add({ element, kind: 'scrollable' }, place, place.inView);
    else if (isScrollable) this.out.addAlone({ element, kind: 'scrollable' }, element, place.inView);
    place.clip = intersect(place.clip, clipper.box);
    place.isTall ||= isScrollable;
  }
}
