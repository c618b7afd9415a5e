import type { Box } from '../../protocol/page-reading';

export const viewport = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

export const toBox = ({ left, top, right, bottom }: Box): Box => ({ left, top, right, bottom });

export const overlaps = (a: Box, b: Box) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const intersect = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export function boxOfText(text: Text): DOMRect {
  const range = new Range();
  range.selectNode(text);
  return range.getBoundingClientRect();
}

/** One of `count` equal horizontal strips of a box. */
export function sliceOf({ left, top, right, bottom }: Box, index: number, count: number): Box {
  const height = (bottom - top) / count;
  return { left, right: right + 1, top: top + index * height, bottom: top + (index + 1) * height };
}
