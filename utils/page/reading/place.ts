import type { Box } from '../../protocol/page-reading';
import { boxOf, type Glance, styleOf } from '../dom/glance';
import { intersect, overlaps } from './boxes';
import { scrollsWithWindow } from './layout';

/** What an element takes over from its ancestors during a walk. */
export interface Place {
  /** What is left of the view inside the boxes that clip it. */
  clip: Box;
  /** The nearest of those boxes. */
  clipper: Element | undefined;
  /** The clipper's bounds, if no scrolling can bring in what lies outside them. */
  cut: Box | undefined;
  block: Element;
  level: number;
  depth: number;
  inView: boolean;
  inRow: boolean;
  inDialog: boolean;
  isTall: boolean;
  keepsBreaks: boolean;
  /** Its text has been given already, as a control's name. */
  isMuted: boolean;
}

export function startingPlace(root: Element, clip: Box): Place {
  const flags = { inView: true, inRow: false, inDialog: false, isTall: false, keepsBreaks: false, isMuted: false };
  return { clip, clipper: undefined, cut: undefined, block: root, level: 0, depth: 0, ...flags };
}

/** The place of an element, or undefined if an ancestor cuts all of it off. */
export function enterBox(element: Element, around: Place, view: Box, glance: Glance): Place | undefined {
  const place = { ...around, depth: around.depth + 1 };
  if (escapesClipper(element, around, glance)) Object.assign(place, { clip: view, clipper: undefined, cut: undefined });
  const box = boxOf(element, glance);
  if (box.width > 0 && box.height > 0) {
    if (place.cut && !overlaps(box, place.cut) && !element.querySelector('[style*=fixed], dialog')) return undefined;
    place.inView = overlaps(box, place.clip) || scrollsWithWindow(element, glance);
    place.isTall = box.height > view.bottom - view.top || element === document.body;
  }
  place.keepsBreaks = styleOf(element, glance).whiteSpace.startsWith('pre');
  return place;
}

function escapesClipper(element: Element, { clipper }: Place, glance: Glance): boolean {
  if (!clipper) return false;
  const { position } = styleOf(element, glance);
  if (position !== 'absolute') return position === 'fixed';
  const anchor = (element as HTMLElement).offsetParent;
  return anchor instanceof Element && anchor !== clipper && anchor.contains(clipper);
}

export function clipsContent(element: Element, glance: Glance): boolean {
  const style = styleOf(element, glance);
  if (style.overflow === 'visible' || !(element instanceof HTMLElement)) return false;
  return style.display !== 'inline' && style.display !== 'contents' && !scrollsWithWindow(element, glance);
}

export function enterClip(element: Element, place: Place, isScrollable: boolean, glance: Glance): void {
  const box = boxOf(element, glance);
  place.clip = intersect(place.clip, box);
  place.clipper = element;
  place.isTall ||= isScrollable;
  place.cut = isScrollable || box.height > innerHeight / 2 ? undefined : box;
}

/** Whether an element and its content lie wholly outside the view. */
export function isBeyondView(element: Element, around: Place, view: Box, glance: Glance): boolean {
  if (around.inRow || around.inDialog) return false;
  const box = boxOf(element, glance);
  if (box.width === 0 || box.height === 0 || overlaps(box, around.clip)) return false;
  if (overlaps(box, view) && escapesClipper(element, around, glance)) return false;
  // Content may run out of its box, as it does from one that is set to the height of the window.
  if (box.bottom <= around.clip.top && box.top + element.scrollHeight > around.clip.top) return false;
  return !styleOf(element, glance).display.startsWith('inline') || box.height > 100;
}
