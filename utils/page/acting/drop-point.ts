// Where a drag lets go of what it carries.

import type { Point } from '../../protocol/page-acting';
import type { Box } from '../../protocol/page-reading';
import { intersect, viewport } from '../dom/boxes';
import { clipsContent } from '../dom/clipping';
import { isDrawingArea, nodeAround } from '../dom/diagrams';
import { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { HEADINGS } from '../dom/rows';
import { ancestorsOf, closest, contains, elementAt } from '../dom/tree';
import { centreOf, reveal } from './aim';

/** How far beyond the target's middle to let go, as a share of its size, so that a list puts the item past it. */
const OVERSHOOT = 0.2;
const MOST_OVERSHOOT = 12;
const TALLEST_BAR = 90;
/** The room that a new node is given in a diagram. */
const SLOT = { width: 220, height: 100 };
const AROUND_SLOT = [-0.35, 0, 0.35].flatMap((x) => [-0.3, -0.15, 0, 0.15, 0.3].map((y) => ({ x, y })));

export function dropPoint(source: Element, named: Element): Point {
  const target = cellUnder(named, source) ?? areaUnder(named) ?? named;
  const isInView = ({ x, y }: Point) => contains(target, elementAt(x, y) ?? document.documentElement);
  if (!isInView(centreOf(target))) reveal(target);
  const box = ownBoxOf(target);
  const [from, to] = [centreOf(source), { x: box.left + box.width / 2, y: box.top + box.height / 2 }];
  const beyond = (travel: number, size: number) =>
    Math.sign(Math.round(travel)) * Math.min(size * OVERSHOOT, MOST_OVERSHOOT);
  return { x: to.x + beyond(to.x - from.x, box.width), y: to.y + beyond(to.y - from.y, box.height) };
}

/** The middle of an open branch of a tree is one of its children. */
function ownBoxOf(target: Element): DOMRect {
  const box = target.getBoundingClientRect();
  const children = matches(target, '[role=treeitem]') ? target.querySelector('[role=treeitem]') : null;
  const top = children?.checkVisibility() ? children.getBoundingClientRect().top : box.top;
  return top > box.top ? new DOMRect(box.left, box.top, box.width, top - box.top) : box;
}

/** On a board that is a table, a card keeps its row and goes into the column that a heading names. */
function cellUnder(heading: Element, card: Element): Element | undefined {
  const row = closest(card, 'td')?.parentElement;
  const isColumn = matches(heading, 'tr:not(:has(> td)) > th') && !matches(card, 'td, tr');
  if (!row || !isColumn || row.closest('table') !== heading.closest('table')) return undefined;
  const isAligned = row.childElementCount === heading.parentElement?.childElementCount;
  return isAligned ? row.children[(heading as HTMLTableCellElement).cellIndex] : undefined;
}

/** A board's column may have nothing to name it by but its heading. */
function areaUnder(target: Element): Element | undefined {
  if (!matches(target, `${HEADINGS}, h5, h6`) || closest(target, '[draggable=true]')) return undefined;
  // The heading may share a bar with a count or a menu.
  const bars = [target, target.parentElement].filter(
    (bar) =>
      bar && bar.clientHeight < TALLEST_BAR && (bar === target || bar.className !== bar.nextElementSibling?.className),
  );
  return bars
    .flatMap((bar) => bar?.nextElementSibling ?? [])
    .find(
      (next) =>
        matches(next, 'div, ul, ol') &&
        next.clientHeight > target.clientHeight &&
        next.getBoundingClientRect().top > centreOf(target).y,
    );
}

/** Of the part that is in view, since an area to draw on may be many screens wide. */
export function middleOf(element: Element): Point {
  const { left, right, top, bottom } = partInView(element);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

function partInView(element: Element): Box {
  const cache = new DomCache();
  const clippers = ancestorsOf(element).filter((box) => box === element || clipsContent(cache.at(box)));
  return clippers.reduce((part, box) => intersect(part, cache.at(box).box), viewport());
}

/** The target itself, or the one that it scrolls. */
function drawingAreaIn(target: Element): Element | undefined {
  const cache = new DomCache();
  const { x, y } = middleOf(target);
  const hit = elementAt(x, y);
  const area = hit && closest(hit, (box) => isDrawingArea(cache.at(box)));
  return area && contains(target, area) ? area : undefined;
}

/**
 * The first free place in a diagram; undefined for any other target.
 * A node that lands on another hides it, and one that lands on a wire may be spliced in.
 */
export function freeSpotIn(target: Element): Point | undefined {
  const area = drawingAreaIn(target);
  if (!area) return undefined;
  const cache = new DomCache();
  const { left, right, top, bottom } = partInView(area);
  const isFree = ({ x, y }: Point) => {
    const hit = elementAt(x, y);
    return hit !== null && contains(area, hit) && hit.localName !== 'path' && !nodeAround(cache.at(hit));
  };
  for (let y = top + SLOT.height; y < bottom - SLOT.height / 2; y += SLOT.height) {
    for (let x = left + SLOT.width / 2; x <= right - SLOT.width / 2; x += SLOT.width) {
      if (AROUND_SLOT.every((share) => isFree({ x: x + share.x * SLOT.width, y: y + share.y * SLOT.height })))
        return { x, y };
    }
  }
  return middleOf(area);
}
