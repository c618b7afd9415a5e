import type { Box } from '../../protocol/page-reading';
import { intersect } from '../dom/boxes';
import { clipsContent, hasMoreToScroll } from '../dom/clipping';
import { boxOf, contentsOf, type Glance, styleOf } from '../dom/glance';
import { declaredRoleOf } from '../dom/roles';
import { isDialog } from '../dom/rows';
import { noteSecretsIn } from '../dom/secrets';
import { OPAQUE_TAGS } from '../dom/text';
import { isElement, isText, shadowRootOf } from '../dom/tree';
import { conceals, isVisible } from '../dom/visibility';
import { addElement, addText } from './entries';
import { bulletOf, headingLevelOf, isCell, isDataTable, isRow } from './layout';
import { type Line, Lines } from './lines';
import { enterBox, isBeyondView, type Place, startingPlace, withoutFarRuns } from './place';

const UNDRAWN = new Set(['head', 'script', 'style', 'noscript', 'template', 'link', 'meta', 'defs', 'path']);
const DEEPEST = 600;
export const MOST_ELEMENTS = 400_000;
/** How many elements beyond the view are searched for one that is pinned inside it. */
const MOST_SEARCHED = 8000;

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
    if (this.searched > MOST_SEARCHED || !element.firstElementChild || element.localName === 'tr') return;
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
    own.addAlone({ element: dialog, kind: 'dialog' }, dialog, true);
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
    if (display === 'list-item' && !inRow) this.out.bullet = bulletOf(element, this.glance);
    if (role === 'heading' && !inRow) place.level = headingLevelOf(element);
    if (inRow && isCell(element, role) && element.previousElementSibling) this.out.add(' | ', place, false);
    if (!inRow && isDataTable(element, role, this.glance))
      this.out.addAlone({ element, kind: 'table' }, element, place.inView);
    place.inRow ||= role === 'heading' || (isBlock && isRow(element, role, display, this.glance));
    if (addElement(this.out, element, place, this.glance)) this.visitContent(element, place);
    separate();
    if (display === 'list-item') this.out.bullet = '';
  }

  private visitContent(element: Element, place: Place): void {
    if (OPAQUE_TAGS.has(element.localName)) return;
    const root = this.glance.once(shadowRootOf, element);
    if (root) noteSecretsIn(root, this.glance);
    const children = contentsOf(element, this.glance);
    if (children.length > 0 && clipsContent(element, this.glance)) {
      const isScrollable = this.glance.once(hasMoreToScroll, element);
      if (isScrollable && place.inRow) this.out.add({ element, kind: 'scrollable' }, place, place.inView);
      else if (isScrollable) this.out.addAlone({ element, kind: 'scrollable' }, element, place.inView);
      place.clip = intersect(place.clip, boxOf(element, this.glance));
      place.isTall ||= isScrollable;
    }
    const isSkipping = this.visits >= this.reach.thoroughFor;
    const near = isSkipping ? withoutFarRuns(children, place, this.glance) : children;
    this.isWhole &&= near === children;
    for (const child of near) {
      if (isElement(child)) this.visit(child, place);
      else if (isText(child) && !place.isMuted) addText(this.out, child, element, place, this.glance);
    }
  }
}
