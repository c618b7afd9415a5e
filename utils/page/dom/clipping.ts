// Boxes that clip what overflows them.

import { overlaps } from './boxes';
import type { CachedElement } from './cached-element';
import { holds } from './members';

export const SPECK = 2;
const MOST_SEARCHED = 40;
const LEAST_SCROLL = 8;
/** A box that hides less than this, or is less than twice as high, is cropping and not scrolling. */
const LEAST_HIDDEN_SCROLL = 40;

export function clipsContent(cached: CachedElement): boolean {
  if (cached.clips !== undefined) return cached.clips;
  const { display, all } = cached.style;
  const hasOverflow = display !== 'inline' && display !== 'contents' && all.overflowY !== 'visible';
  cached.clips = hasOverflow && cached.element instanceof HTMLElement && !scrollsWithWindow(cached);
  return cached.clips;
}

/** The overflow of these two is the window's, unless both set one. */
export function scrollsWithWindow({ element, parent }: CachedElement): boolean {
  return (
    element === document.documentElement || (element === document.body && parent?.style.all.overflow === 'visible')
  );
}

export const isScrollArea = (cached: CachedElement): boolean =>
  clipsContent(cached) && cached.cache.once(hasMoreToScroll, cached);

/** Whether a box that clips its content has more of it to scroll to, if only by a script of its own. */
function hasMoreToScroll({ element, style }: CachedElement): boolean {
  const down = element.scrollHeight - element.clientHeight;
  if (down > LEAST_SCROLL && scrolls(style.all.overflowY)) return true;
  if (scrolls(style.all.overflowX) && element.scrollWidth - element.clientWidth > LEAST_SCROLL) return true;
  return down > LEAST_HIDDEN_SCROLL && element.clientHeight > 2 * LEAST_HIDDEN_SCROLL && element.childElementCount > 0;
}

const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';

/** The nearest box that clips an element. One that is positioned against an outer box escapes those between. */
export function clipperOf(cached: CachedElement): CachedElement | null {
  const { parent, style } = cached;
  if (!parent || style.position === 'fixed') return null;
  if (parent.clipperOfContent === undefined)
    parent.clipperOfContent = clipsContent(parent) ? parent : clipperOf(parent);
  let clipper = parent.clipperOfContent;
  const anchor = clipper && style.position === 'absolute' ? anchorOf(cached) : null;
  while (clipper && anchor && anchor !== clipper.element && holds(anchor, clipper.element)) {
    clipper = clipperOf(clipper);
  }
  return clipper;
}

/** `offsetParent` names the body also for an element that is positioned against the page. */
function anchorOf({ element, cache }: CachedElement): Element | null {
  const anchor = element instanceof HTMLElement ? element.offsetParent : null;
  return anchor === document.body && cache.at(anchor).style.position === 'static' ? document.documentElement : anchor;
}

/** Clips its content to nothing, or to the speck in which pages keep text for screen readers. */
function isShut(cached: CachedElement): boolean {
  const { width, height } = cached.box;
  return (width <= SPECK || height <= SPECK) && clipsContent(cached);
}

/** Shut, or wholly outside a box that no scrolling opens further. A box as large as a page is taken to scroll. */
export function isClippedAway(cached: CachedElement): boolean {
  if (isShut(cached)) return true;
  const clipper = clipperOf(cached);
  if (!clipper) return false;
  if (isShut(clipper)) return true;
  const { box } = cached;
  if (box.width === 0 || box.height === 0 || overlaps(box, clipper.box)) return false;
  if (cached.cache.readsPastSides && box.top < clipper.box.bottom && box.bottom > clipper.box.top) return false;
  return clipper.box.height <= innerHeight / 2 && !isScrollArea(clipper);
}

/** Whether something in the element is positioned out of the reach of the box that hides the element's content. */
export function holdsEscapee(cached: CachedElement): boolean {
  const hider = isShut(cached) ? cached : clipperOf(cached);
  const walker = document.createTreeWalker(cached.element, NodeFilter.SHOW_ELEMENT);
  for (let searched = 0; searched < MOST_SEARCHED && walker.nextNode(); searched++) {
    const clipper = clipperOf(cached.cache.at(walker.currentNode as Element));
    if (hider && !(clipper && holds(hider.element, clipper.element))) return true;
  }
  return false;
}
