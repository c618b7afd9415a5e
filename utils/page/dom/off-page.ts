// Boxes that are placed where no scrolling leads.

import type { CachedElement } from './cached-element';
import { matches } from './members';

const FAR_RIGHT = 5000;

export function isOffPage(cached: CachedElement): boolean {
  const { element, box, style, cache } = cached;
  if (box.width === 0 && box.height === 0) return false;
  if (isPinnedAway(cached)) return true;
  if (!liesBefore(cached) || matches(element, 'html, body')) return false;
  const scrolled = cache.once(scrollAround, cached);
  if (box.bottom + scrolled.y <= 0 && box.height > 0) return !scrolled.reversed;
  return box.right + scrolled.x <= 0 && box.width > 0 && (style.all.direction !== 'rtl' || box.right < -2 * innerWidth);
}

/** Pinned outside the view, as a closed drawer is, or far to its right; or a part of such a box that is outside the view too. */
function isPinnedAway(cached: CachedElement): boolean {
  if (cached.isPinnedAway !== undefined) return cached.isPinnedAway;
  const { element, box, style, parent } = cached;
  const isFarRight = style.position === 'absolute' && box.left > FAR_RIGHT && anchorOf(element) === document.body;
  const isPinned = isFarRight || (style.position === 'fixed' && !anchorOf(element));
  const isInAwayBox = !isPinned && parent !== undefined && isPinnedAway(parent);
  cached.isPinnedAway =
    box.width === 0 && box.height === 0 ? isInAwayBox : (isPinned || isInAwayBox) && isOutside(cached);
  return cached.isPinnedAway;
}

const liesBefore = ({ box }: CachedElement) => (box.right <= 0 && box.left < 0) || (box.bottom <= 0 && box.top < 0);

const isOutside = (cached: CachedElement) =>
  liesBefore(cached) || cached.box.left >= innerWidth || cached.box.top >= innerHeight;

const anchorOf = (element: Element) => (element as HTMLElement).offsetParent;

/** How far the element's ancestors are scrolled. A `reversed` one starts at its end, as chats do. */
function scrollAround({ parent, cache }: CachedElement): { x: number; y: number; reversed: boolean } {
  if (!parent) return { x: 0, y: 0, reversed: false };
  const outer = cache.once(scrollAround, parent);
  const reversed = outer.reversed || parent.style.all.flexDirection === 'column-reverse';
  return { x: outer.x + parent.element.scrollLeft, y: outer.y + parent.element.scrollTop, reversed };
}
