// Names the plainest icons by their path, for those that have no class or file to go by.

import type { DomCache } from './dom-cache';

type Dot = [x: number, y: number];

const MOST_SHAPES = 4;
const LONGEST_MARKUP = 1200;
const SAMPLES = 32;
/** As a share of the icon's size. It allows for the width of a stroke that is drawn as an outline. */
const TOLERANCE = 0.18;

/** Each stroke is x1 y1 x2 y2, in a square of 10 that the icon is stretched to fill. */
const POINTING_RIGHT = { chevron: '0 0 10 5, 10 5 0 10', arrow: '0 5 10 5, 5 0 10 5, 5 10 10 5' };
const PLAIN = {
  cross: '0 0 10 10, 10 0 0 10',
  plus: '5 0 5 10, 0 5 10 5',
  menu: '0 0 10 0, 0 5 10 5, 0 10 10 10',
  tick: '0 5.5 3.2 10, 3.2 10 10 0',
};
const TURNS: Record<string, (dot: Dot) => Dot> = {
  right: (dot) => dot,
  left: ([x, y]) => [1 - x, y],
  down: ([x, y]) => [y, x],
  up: ([x, y]) => [y, 1 - x],
};

const steps = (count: number) => Array.from({ length: count + 1 }, (_, step) => step / count);

/** Out of order, so that the first few lie far apart. */
const SHARES = steps(SAMPLES).map((_, step) => ((step * 13) % (SAMPLES + 1)) / SAMPLES);

function dotsOn(strokes: string): Dot[] {
  return strokes.split(', ').flatMap((stroke) => {
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = stroke.split(' ').map((number) => Number(number) / 10);
    return steps(12).map((share): Dot => [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share]);
  });
}

const FIGURES = [
  ...Object.entries(PLAIN).map(([name, strokes]) => ({ name, dots: dotsOn(strokes) })),
  ...Object.entries(POINTING_RIGHT).flatMap(([name, strokes]) =>
    Object.entries(TURNS).map(([way, turn]) => ({ name: `${name} ${way}`, dots: dotsOn(strokes).map(turn) })),
  ),
];

/** A list repeats its icons in every row. */
const knownDrawings = () => new Map<string, string>();

/** Such as "cross" or "chevron left". Empty for any other drawing. */
export function shapeNameOf(svg: Element, cache: DomCache): string {
  const markup = svg.innerHTML;
  if (markup.length > LONGEST_MARKUP) return '';
  const known = cache.once(knownDrawings, document);
  const name = known.get(markup) ?? figureOf(svg);
  known.set(markup, name);
  // One chevron is turned to point every way.
  const isTurned = [svg, svg.parentElement].some((box) => {
    const style = box && cache.at(box).style.all;
    return style && (style.transform !== 'none' || style.rotate !== 'none');
  });
  return isTurned ? (name.match(/^chevron|^arrow/)?.[0] ?? '') : name;
}

/** Icon sets add an unpainted square to fix the size. */
export function isPaintedShape(part: Element): part is SVGGeometryElement {
  if (!(part instanceof SVGGeometryElement) || !part.checkVisibility()) return false;
  const { fill, stroke } = getComputedStyle(part);
  return fill !== 'none' || stroke !== 'none';
}

function figureOf(svg: Element): string {
  const shapes = [...svg.querySelectorAll('*')].filter(isPaintedShape);
  if (shapes.length === 0 || shapes.length > MOST_SHAPES || svg.querySelector('[transform]')) return '';
  // A fill closes an open path, along a side that is not on it.
  const isClosedByFill = (shape: Element) =>
    getComputedStyle(shape).stroke === 'none' && /^[^z]+$/i.test(shape.getAttribute('d') ?? '');
  if (shapes.some(isClosedByFill)) return '';
  let fits = FIGURES.map((figure) => ({ ...figure, gap: 0 }));
  const dots: Dot[] = [];
  // Each dot takes the browser long to find, and most drawings are ruled out by their first few.
  for (const dot of dotsAlong(shapes)) {
    dots.push(dot);
    for (const fit of fits) fit.gap = Math.max(fit.gap, distanceOf(dot, fit.dots));
    fits = fits.filter(({ gap }) => gap < TOLERANCE);
    if (fits.length === 0) return '';
  }
  for (const fit of fits) fit.gap = Math.max(fit.gap, ...fit.dots.map((dot) => distanceOf(dot, dots)));
  return fits.filter(({ gap }) => gap < TOLERANCE).sort((a, b) => a.gap - b.gap)[0]?.name ?? '';
}

/** In a square of 1 that the shapes are stretched to fill. */
function* dotsAlong(shapes: SVGGeometryElement[]): Generator<Dot> {
  const drawn = shapes.map((shape) => ({ shape, length: shape.getTotalLength() })).filter(({ length }) => length > 0);
  const boxes = drawn.map(({ shape }) => shape.getBBox());
  const across = stretcher(boxes.flatMap(({ x, width }) => [x, x + width]));
  const down = stretcher(boxes.flatMap(({ y, height }) => [y, y + height]));
  for (const share of SHARES) {
    for (const { shape, length } of drawn) {
      const { x, y } = shape.getPointAtLength(share * length);
      yield [across(x), down(y)];
    }
  }
}

function stretcher(edges: number[]): (place: number) => number {
  const [least, most] = [Math.min(...edges), Math.max(...edges)];
  return (place) => (place - least) / (most - least);
}

const distanceOf = ([x, y]: Dot, dots: Dot[]) =>
  Math.sqrt(dots.reduce((least, [u, v]) => Math.min(least, (x - u) ** 2 + (y - v) ** 2), 2));
