import type { Box } from '../../protocol/page-reading';
import { intersect, overlaps } from '../dom/boxes';
import type { CachedElement } from '../dom/cached-element';
import { clipperOf, scrollsWithWindow } from '../dom/clipping';
import { childListOf, isElement } from '../dom/tree';

const RUN = 100;

/** What an element takes over from its ancestors during a walk. */
export interface Place {
  /** What is left of the view inside the boxes that clip it. */
  clip: Box;
  block: Element;
  level: number;
  depth: number;
  inView: boolean;
  inRow: boolean;
  inDialog: boolean;
  isTall: boolean;
  /** Its text has been given already, as a control's name. */
  isMuted: boolean;
}

export function startingPlace(root: Element, clip: Box): Place {
  const flags = { inView: true, inRow: false, inDialog: false, isTall: false, isMuted: false };
  return { clip, block: root, level: 0, depth: 0, ...flags };
}

export function enterBox(cached: CachedElement, around: Place, view: Box): Place {
  const place = { ...around, depth: around.depth + 1, clip: clipOf(cached, around, view) };
  const { box } = cached;
  if (box.width > 0 && box.height > 0) {
    // The body's box may be smaller than what it holds.
    const isRoot = place.depth <= 2 && scrollsWithWindow(cached);
    place.inView = isRoot || overlaps(box, place.clip);
    place.isTall = isRoot || box.height > view.bottom - view.top;
  }
  return place;
}

function clipOf(cached: CachedElement, around: Place, view: Box): Box {
  const { position } = cached.style;
  if (around.clip === view || (position !== 'absolute' && position !== 'fixed')) return around.clip;
  const clipper = clipperOf(cached);
  return clipper ? intersect(view, clipper.box) : view;
}

/** Whether an element and its content lie wholly outside the view. */
export function isBeyondView(cached: CachedElement, around: Place, view: Box): boolean {
  if (around.inRow || around.inDialog || (around.inView && !around.isTall)) return false;
  const { box, style } = cached;
  if (style.position === 'fixed' || box.width === 0 || box.height === 0 || overlaps(box, around.clip)) return false;
  if (overlaps(box, view) && overlaps(box, clipOf(cached, around, view))) return false;
  // Content may run out of its box: sideways from a carousel's track, and down from a box as high as the window.
  const { element } = cached;
  if (box.top < around.clip.bottom && box.bottom > around.clip.top) return element.scrollWidth <= element.clientWidth;
  return box.bottom > around.clip.top || box.top + element.scrollHeight <= around.clip.top;
}

/**
 * The contents of a very long list, without each run that begins and ends on the same side of the view.
 * Undefined for any other box. Most of such a list's nodes are never touched.
 */
export function withoutFarRuns(list: CachedElement, { clip, inDialog }: Place): (CachedElement | Text)[] | undefined {
  const children = childListOf(list.element, list.shadowRoot);
  const { length } = children;
  if (length < 10 * RUN || inDialog) return undefined;
  /** Of the first element from one index towards another: -1 above the view, 1 below it, else 0. */
  const sideOf = (from: number, to: number): number => {
    const node = children[from];
    if (!node || !isElement(node)) return from === to ? 0 : sideOf(from + Math.sign(to - from), to);
    const { box } = list.cache.at(node, list);
    return box.height === 0 ? 0 : Number(box.top >= clip.bottom) - Number(box.bottom <= clip.top);
  };
  const near: Node[] = [];
  for (let first = 0; first < length; first += RUN) {
    const last = Math.min(first + RUN, length) - 1;
    // Pinned boxes are put at either end of their parent.
    const isFar = first > 0 && last < length - 1 && Math.abs(sideOf(first, last) + sideOf(last, first)) === 2;
    if (!isFar) near.push(...Array.prototype.slice.call(children, first, last + 1));
  }
  return list.adopt(near);
}
