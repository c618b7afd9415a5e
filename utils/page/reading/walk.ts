import type { Box } from '../../protocol/page-reading';
import { clipsContent, hasMoreToScroll } from '../dom/clipping';
import { boxOf, contentsOf, type Glance, styleOf } from '../dom/glance';
import { fieldOf, isSeenField } from '../dom/labels';
import { nameOf } from '../dom/names';
import { controlRoleOf, declaredRoleOf } from '../dom/roles';
import { isDialog } from '../dom/rows';
import { noteSecretsIn } from '../dom/secrets';
import { OPAQUE_TAGS } from '../dom/text';
import { isElement, isText, shadowRootOf } from '../dom/tree';
import { conceals, isVisible, showsText } from '../dom/visibility';
import { boxOfText, intersect, overlaps, sliceOf } from './boxes';
import { type Listing, listingOf, saysNoMoreThan } from './controls';
import { headingLevelOf, isCell, isDataTable, isRow, keepsBreaks } from './layout';
import { type Line, Lines, type Mark } from './lines';
import { enterBox, isBeyondView, type Place, startingPlace } from './place';

const UNDRAWN = new Set(['head', 'script', 'style', 'noscript', 'template', 'link', 'meta', 'defs', 'path']);
const DEEPEST = 600;
export const MOST_ELEMENTS = 400_000;
/** How many elements beyond the view are searched for one that is pinned inside it. */
const MOST_SEARCHED = 8000;
const LONGEST_ALT = 80;

export interface Reach {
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

  constructor(
    root: Element,
    private readonly reach: Reach,
    private readonly glance: Glance,
  ) {
    this.visit(root, startingPlace(root, reach.clip));
  }

  /** The lines of open dialogs, the latest first, and those of the rest of the page. */
  get lines(): { dialogs: Line[]; page: Line[] } {
    return { dialogs: this.dialogs.toReversed().flatMap((dialog) => dialog.all), page: this.page.all };
  }

  get allLines(): Line[] {
    const { dialogs, page } = this.lines;
    return dialogs.concat(page);
  }

  private visit(element: Element, around: Place): void {
    if (UNDRAWN.has(element.localName)) return;
    if (around.depth > DEEPEST || this.visits > MOST_ELEMENTS) {
      this.isCut = true;
      return;
    }
    if (this.visits >= this.reach.thoroughFor && isBeyondView(element, around, this.reach.clip, this.glance)) {
      this.skip(element, around);
      return;
    }
    this.visits++;
    if (conceals(element, this.glance)) return;
    const place = enterBox(element, around, this.reach.clip, this.glance);
    if (isDialog(element, this.glance) && !place.inDialog) this.visitDialog(element, place);
    else this.visitBox(element, place);
  }

  private skip(element: Element, around: Place): void {
    this.isWhole = false;
    this.out.end();
    if (this.searched > MOST_SEARCHED || !element.firstElementChild) return;
    let pinned: Element | undefined;
    for (const inner of element.querySelectorAll('*')) {
      if (this.searched++ > MOST_SEARCHED) return;
      if (pinned?.contains(inner) || getComputedStyle(inner).position !== 'fixed') continue;
      pinned = inner;
      if (isVisible(inner, this.glance)) this.visit(inner, around);
    }
  }

  private visitDialog(dialog: Element, place: Place): void {
    const outer = this.out;
    const own = new Lines();
    this.out = own;
    const inner = { ...place, inDialog: true, inRow: false, isMuted: false, level: 0, block: dialog };
    this.markLine({ element: dialog, kind: 'dialog' }, inner);
    this.visitContent(dialog, inner);
    this.out = outer;
    if (own.all.length > 1) this.dialogs.push(own);
  }

  private visitBox(element: Element, place: Place): void {
    const { display } = styleOf(element, this.glance);
    const role = this.glance.once(declaredRoleOf, element);
    const isBlock = !/^(?:inline|contents|ruby|math)/.test(display) || element.localName === 'br';
    const { inRow } = place;
    const separate = () => {
      if (isBlock && !inRow) this.out.end();
      else if (isBlock || display.startsWith('inline-')) this.out.space();
    };
    separate();
    if (isBlock && !inRow) place.block = element;
    if (role === 'heading' && !inRow) place.level = headingLevelOf(element);
    if (inRow && isCell(element, role) && element.previousElementSibling) this.out.add(' | ', place, false);
    if (!inRow && isDataTable(element, role, this.glance)) this.markLine({ element, kind: 'table' }, place);
    place.inRow ||= role === 'heading' || (isBlock && isRow(element, role, display, this.glance));
    if (this.list(element, place) !== 'alone') this.visitContent(element, place);
    separate();
  }

  /** Lists the element itself, if it is more than a box. */
  private list(element: Element, place: Place): Listing | undefined {
    if (!styleOf(element, this.glance).isVisible) return undefined;
    const tag = element.localName;
    if (tag === 'iframe' || tag === 'frame') return this.listFrame(element, place);
    if (tag === 'canvas') {
      this.out.add({ element, kind: 'canvas' }, place, place.inView);
      return 'alone';
    }
    const role = controlRoleOf(element, this.glance);
    if (role) return this.listControl(element, role, place);
    const alt = tag === 'img' && !place.isMuted && element.getAttribute('alt')?.trim();
    if (alt && boxOf(element, this.glance).width > 8)
      this.out.add(` (image: ${alt.slice(0, LONGEST_ALT)}) `, place, place.inView);
    if (tag === 'label') place.isMuted ||= this.isSaidByField(element);
    return undefined;
  }

  private listControl(element: Element, role: string, place: Place): Listing | undefined {
    const listing = listingOf(element, role, place.isMuted, this.glance);
    if (!listing) return undefined;
    this.out.add({ element, kind: listing === 'container' ? 'container' : 'control' }, place, place.inView);
    place.isMuted = listing === 'muted';
    // Its content goes on the same line, unless it is a list or a card.
    place.inRow ||= listing !== 'container';
    return listing;
  }

  private listFrame(element: Element, place: Place): Listing {
    const { width, height } = boxOf(element, this.glance);
    if (width <= 8 || height <= 8) return 'alone';
    this.out.end();
    this.out.add('', { block: element, level: 0 }, place.inView).frame = { element, clip: place.clip };
    this.out.end();
    return 'alone';
  }

  private isSaidByField(label: Element): boolean {
    const field = fieldOf(label);
    if (field === label || !controlRoleOf(field, this.glance) || !isSeenField(field, this.glance)) return false;
    return saysNoMoreThan(label, nameOf(field, this.glance), this.glance);
  }

  private visitContent(element: Element, place: Place): void {
    if (OPAQUE_TAGS.has(element.localName)) return;
    const root = this.glance.once(shadowRootOf, element);
    if (root) noteSecretsIn(root, this.glance);
    const children = contentsOf(element, this.glance);
    if (children.length > 0 && clipsContent(element, this.glance)) {
      const isScrollable = this.glance.once(hasMoreToScroll, element);
      if (isScrollable && !place.inRow) this.markLine({ element, kind: 'scrollable' }, place);
      place.clip = intersect(place.clip, boxOf(element, this.glance));
      place.isTall ||= isScrollable;
    }
    for (const child of children) {
      if (isElement(child)) this.visit(child, place);
      else if (isText(child) && !place.isMuted) this.visitText(child, element, place);
    }
  }

  private visitText(text: Text, parent: Element, place: Place): void {
    const { data } = text;
    const isBlank = !/\S/.test(data);
    if (isBlank && !this.out.isOpen) return;
    const isBroken = !place.inRow && data.includes('\n') && this.glance.once(keepsBreaks, parent);
    if (isBlank && !isBroken) this.out.space();
    else if (this.glance.once(showsText, parent)) this.addRows(isBroken ? data.split('\n') : [data], text, place);
  }

  private addRows(rows: string[], text: Text, place: Place): void {
    // In a box that runs far past the view, such as a log, each line is placed by itself.
    const box = place.isTall && place.inView ? boxOfText(text) : undefined;
    for (const [index, row] of rows.entries()) {
      if (index > 0) this.out.end();
      if (row) this.out.add(row, place, box ? overlaps(sliceOf(box, index, rows.length), place.clip) : place.inView);
    }
  }

  private markLine(mark: Mark, place: Place): void {
    this.out.end();
    this.out.add(mark, { block: mark.element, level: 0 }, place.inView);
    this.out.end();
  }
}
