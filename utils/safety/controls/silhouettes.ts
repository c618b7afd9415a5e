// Knows a bin and a paper plane by their outline, since icon sets draw them alike and often name them nowhere.

import type { Point } from '../../protocol/page-acting';

const BANDS = 20;

/** `outline` is points along every stroke and edge of an icon. */
export function silhouetteOf(outline: Point[]): 'trash' | 'send' | undefined {
  const [xs, ys] = [outline.map(({ x }) => x), outline.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  if (!(width > 0 && height > 0)) return undefined;
  const points = outline.map(({ x, y }) => ({ x: (x - left) / width, y: (y - top) / height }));
  const aspect = width / height;
  if (aspect > 0.7 && aspect < 1.02 && isBin(points)) return 'trash';
  return aspect > 0.9 && aspect < 1.3 && (isLevelPlane(points) || isRisingPlane(points)) ? 'send' : undefined;
}

/** From the top: a narrow handle, a lid that is the widest part, and a body with straight sides and a flat bottom. */
function isBin(points: Point[]): boolean {
  const widths: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    const xs = points.filter(({ y }) => Math.min(BANDS - 1, Math.floor(y * BANDS)) === band).map(({ x }) => x);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    if (xs.length > 0 && band > 6 && Math.abs(left + right - 1) > 0.08) return false;
    widths.push(xs.length > 0 ? right - left : 0);
  }
  const [handle = 0, bottom = 0] = [widths[0], widths.at(-1)];
  const body = widths.slice(7, -2);
  const isStraight = body.every((width, at) => width > 0.62 && width < 0.91 && width < (body[at - 1] ?? 1) + 0.012);
  const hasHandle = points.every(({ x, y }) => y > 0.03 || Math.abs(x - 0.5) < 0.3) && handle > 0.18;
  // A house has eaves too, but lower, and a door in its bottom.
  const hasLid = widths.slice(1, 5).some((width) => width > 0.96);
  return isStraight && hasHandle && hasLid && bottom > 0.5 && passes(points, 0.5, 1, 0.07);
}

const passes = (points: Point[], x: number, y: number, within = 0.1): boolean =>
  points.some((point) => Math.hypot(point.x - x, point.y - y) < within);

/** A triangle that points right, with a fold along its middle that a "play" sign lacks. */
function isLevelPlane(points: Point[]): boolean {
  const isTriangle = points.every(({ x, y }) => Math.abs(y - 0.5) < 0.6 - x * 0.52);
  const hasFold = [0.25, 0.4].every((x) => passes(points, x, 0.5));
  return (
    isTriangle && hasFold && passes(points, 0.03, 0.02) && passes(points, 0.03, 0.98) && passes(points, 0.5, 0.23, 0.07)
  );
}

/** A dart that points up and right, with a fold towards its tip that a location arrow lacks. */
function isRisingPlane(points: Point[]): boolean {
  const isDart = points.every(({ x, y }) => y > 0.3 - x * 0.38 && x < 1.08 - y * 0.2 && y - x < 0.7);
  const hasWings =
    [0.38, 0.52].some((at) => passes(points, 0.02, at)) && points.some(({ x, y }) => y > 0.88 && x > 0.55);
  return (
    isDart &&
    hasWings &&
    passes(points, 0.97, 0.03, 0.06) &&
    passes(points, 0.6, 0.42, 0.06) &&
    passes(points, 0.5, 0.22)
  );
}
