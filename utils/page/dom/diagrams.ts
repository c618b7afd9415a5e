// Diagram editors: an area to draw on, nodes that are dragged about in it, their ports, and the wires between them.

import type { Point } from '../../protocol/page-acting';
import type { CachedElement } from './cached-element';
import type { DomCache } from './dom-cache';

const LEAST_AREA = { width: 400, height: 250 };
const MOST_DRAWINGS = 10;
/** How deep in its node a port may lie. */
const NODE_LEVELS = 4;
const MOVES = /^(?:grab|move|all-scroll)$/;
const DIRECTION = /(?:^|[\s_-])(input|output|source|target|in|out)(?=$|[\s_-])/i;
const PORT = /port\b|socket|endpoint|connector/i;

const isLarge = ({ box }: CachedElement) => box.width >= LEAST_AREA.width && box.height >= LEAST_AREA.height;

/** A large drawing, or the box around one, whose cursor invites dragging. */
export function isDrawingArea(cached: CachedElement): boolean {
  const { element, tag, cursor, cache } = cached;
  if (!(cursor === 'crosshair' || MOVES.test(cursor)) || !isLarge(cached)) return false;
  if (tag === 'svg') return true;
  const drawings = element.querySelectorAll('svg, canvas').values().take(MOST_DRAWINGS);
  return drawings.some((drawing) => isLarge(cache.at(drawing)));
}

/** What a node is dragged by: itself, or in a drawing the shape that its words lie on. */
export function bodyOf(node: CachedElement): CachedElement {
  const shape = node.tag === 'g' && !MOVES.test(node.cursor) && node.element.firstElementChild;
  return shape instanceof SVGGeometryElement && !isLarge(node) ? node.cache.at(shape) : node;
}

function isNode(cached: CachedElement): boolean {
  const { element, cursor, parent } = bodyOf(cached);
  if (!MOVES.test(cursor) || (parent?.cursor === cursor && !element.hasAttribute('tabindex'))) return false;
  return !isDrawingArea(cached) && cached.element.textContent.trim() !== '';
}

/** The node that something is, or is a part of. */
export function nodeAround(part: CachedElement | undefined, levels = NODE_LEVELS): CachedElement | undefined {
  if (!part || isNode(part)) return part;
  return levels > 0 ? nodeAround(part.parent, levels - 1) : undefined;
}

/** Such as "output port". Empty for any other part of a node. */
export function portNameOf({ element, cursor }: CachedElement): string {
  const wrapper = element.parentElement?.childElementCount === 1 ? element.parentElement : undefined;
  const classes = `${element.getAttribute('class')} ${wrapper?.getAttribute('class')}`;
  if (cursor !== 'crosshair' && !PORT.test(classes)) return '';
  return `${DIRECTION.exec(classes)?.[1]?.toLowerCase() ?? ''} port`.trim();
}

/** A path that is open and not filled. */
export const isLine = ({ element, tag, style }: CachedElement) =>
  tag === 'path' && style.all.fill === 'none' && /\d\s*$/.test(element.getAttribute('d') ?? '');

/** The point of the viewport that lies `share` of the way along a line. */
export function pointAlong(line: SVGGeometryElement, share: number): Point {
  const own = line.getPointAtLength(line.getTotalLength() * share);
  const { x, y } = new DOMPoint(own.x, own.y).matrixTransform(line.getScreenCTM() ?? undefined);
  return { x, y };
}

/** The nodes at the two ends of a wire. An end that is loose or out of view has none. */
export function endsOf({ element, cache }: CachedElement): (CachedElement | undefined)[] {
  return [0, 1].map((share) => nodeAt(pointAlong(element as SVGPathElement, share), cache));
}

function nodeAt({ x, y }: Point, cache: DomCache): CachedElement | undefined {
  const hits = document.elementsFromPoint(x, y).values();
  return hits.map((hit) => nodeAround(cache.at(hit))).find(Boolean);
}

/** A wire is often drawn several times over, for its outline and its hit area. The last, on top, stands for them all. */
export function isWire(cached: CachedElement): boolean {
  const { element, style, cursor, cache } = cached;
  const shape = element.getAttribute('d');
  if (!shape || cursor === 'auto' || style.all.fill !== 'none') return false;
  if (element.nextElementSibling?.getAttribute('d') === shape || nodeAround(cached)) return false;
  return cache.once(endsOf, cached).some(Boolean);
}
