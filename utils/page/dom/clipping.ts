// Boxes that clip what overflows them.
import { overlaps } from './boxes';
import { boxAround, boxOf, type Glance, styleOf } from './glance';

export const SPECK = 2;
const MOST_SEARCHED = 40;
const LEAST_SCROLL = 8;
/** A box that hides less than this, or is less than twice as high, is cropping and not scrolling. */
const LEAST_HIDDEN_SCROLL = 40;

export const clipsContent = (element: Element, glance: Glance) => glance.once(isClipper, element);

function isClipper(element: Element, glance: Glance): boolean {
  const { display, all } = styleOf(element, glance);
  if (display === 'inline' || display === 'contents' || all.overflowY === 'visible') return false;
  return element instanceof HTMLElement && !scrollsWithWindow(element, glance);
}

/** The overflow of these two is the window's, unless both set one. */
export function scrollsWithWindow(element: Element, glance: Glance): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && styleOf(root, glance).all.overflow === 'visible');
}

/** Whether a box that clips its content has more of it to scroll to, if only by a script of its own. */
export function hasMoreToScroll(element: Element, glance: Glance): boolean {
  const { overflowX, overflowY } = styleOf(element, glance).all;
  const down = element.scrollHeight - element.clientHeight;
  if (scrolls(overflowY) && down > LEAST_SCROLL) return true;
  if (scrolls(overflowX) && element.scrollWidth - element.clientWidth > LEAST_SCROLL) return true;
  return down > LEAST_HIDDEN_SCROLL && element.clientHeight > 2 * LEAST_HIDDEN_SCROLL && element.childElementCount > 0;
}

const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';

/** The nearest box that clips an element. One that is positioned against an outer box escapes those between. */
export function clipperOf(element: Element, glance: Glance): Element | undefined {
  const { position } = styleOf(element, glance);
  if (position === 'fixed') return undefined;
  const parent = boxAround(element, glance);
  let clipper = parent ? glance.once(clipperFrom, parent) : undefined;
  const anchor = clipper && position === 'absolute' ? anchorOf(element, glance) : null;
  while (clipper && anchor && anchor !== clipper && anchor.contains(clipper)) clipper = clipperOf(clipper, glance);
  return clipper;
}

/** `offsetParent` names the body also for an element that is positioned against the page. */
function anchorOf(element: Element, glance: Glance): Element | null {
  const anchor = element instanceof HTMLElement ? element.offsetParent : null;
  return anchor === document.body && styleOf(anchor, glance).position === 'static' ? document.documentElement : anchor;
}

const clipperFrom = (box: Element, glance: Glance) => (clipsContent(box, glance) ? box : clipperOf(box, glance));

/** Clips its content to nothing, or to the speck in which pages keep text for screen readers. */
export function isShut(element: Element, glance: Glance): boolean {
  const { width, height } = boxOf(element, glance);
  return (width <= SPECK || height <= SPECK) && clipsContent(element, glance);
}

/** Wholly outside a box that no scrolling opens further. A box as large as a page is taken to scroll. */
export function isCutOff(element: Element, glance: Glance): boolean {
  const clipper = clipperOf(element, glance);
  if (!clipper) return false;
  if (isShut(clipper, glance)) return true;
  const [box, bounds] = [boxOf(element, glance), boxOf(clipper, glance)];
  if (box.width === 0 || box.height === 0 || overlaps(box, bounds)) return false;
  return bounds.height <= innerHeight / 2 && !glance.once(hasMoreToScroll, clipper);
}

/** Whether something in the element is positioned out of the reach of the box that hides the element's content. */
export function holdsEscapee(element: Element, glance: Glance): boolean {
  const hider = isShut(element, glance) ? element : clipperOf(element, glance);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT);
  for (let searched = 0; searched < MOST_SEARCHED && walker.nextNode(); searched++) {
    const inner = walker.currentNode as Element;
    const clipper = clipperOf(inner, glance);
    if (hider && !(clipper && hider.contains(clipper))) return true;
  }
  return false;
}
