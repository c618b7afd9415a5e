import type { Box } from '../../protocol/page-reading';
import { intersect, overlaps } from '../dom/boxes';
import { clipperOf, scrollsWithWindow } from '../dom/clipping';
import { boxOf, type Glance, styleOf } from '../dom/glance';
import { isElement } from '../dom/tree';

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

export function enterBox(element: Element, around: Place, view: Box, glance: Glance): Place {
  const place = { ...around, depth: around.depth + 1, clip: clipOf(element, around, view, glance) };
  const box = boxOf(element, glance);
  if (box.width > 0 && box.height > 0) {
    // The body's box may be smaller than what it holds.
    const isRoot = place.depth <= 2 && scrollsWithWindow(element, glance);
    place.inView = isRoot || overlaps(box, place.clip);
    place.isTall = isRoot || box.height > view.bottom - view.top;
  }
  return place;
}

function clipOf(element: Element, around: Place, view: Box, glance: Glance): Box {
  const { position } = styleOf(element, glance);
  if (around.clip === view || (position !== 'absolute' && position !== 'fixed')) return around.clip;
  const clipper = clipperOf(element, glance);
  return clipper ? intersect(view, boxOf(clipper, glance)) : view;
}

/** Whether an element and its content lie wholly outside the view. */
export function isBeyondView(element: Element, around: Place, view: Box, glance: Glance): boolean {
  if (around.inRow || around.inDialog || (around.inView && !around.isTall)) return false;
  const box = boxOf(element, glance);
  if (box.width === 0 || box.height === 0 || overlaps(box, around.clip)) return false;
  if (overlaps(box, view) && overlaps(box, clipOf(element, around, view, glance))) return false;
  // Content may run out of its box, as it does from one that is set to the height of the window.
  return box.bottom > around.clip.top || box.top + element.scrollHeight <= around.clip.top;
}

/** In a very long list, leaves out each run of children that begins and ends on the same side of the view. */
export function withoutFarRuns(children: Node[], { clip, inDialog }: Place, glance: Glance): Node[] {
  if (children.length < 10 * RUN || inDialog) return children;
  const sideOf = (node: Node | undefined) => {
    const box = node && isElement(node) ? boxOf(node, glance) : undefined;
    if (!box || box.height === 0) return 0;
    return Number(box.top >= clip.bottom) - Number(box.bottom <= clip.top);
  };
  const near: Node[] = [];
  for (let start = 0; start < children.length; start += RUN) {
    const run = children.slice(start, start + RUN);
    const isFar = Math.abs(sideOf(run.find(isElement)) + sideOf(run.findLast(isElement))) === 2;
    // Pinned boxes are put at either end of their parent.
    if (!isFar || start === 0 || start + RUN >= children.length) near.push(...run);
  }
  return near;
}
