// Colour and place, for things that nothing else tells apart: swatches, status dots, seats, the ports of a node.

import { CachedElement } from './cached-element';
import { type Colour, PSEUDOS, parseColour } from './contrast';
import { isLine, pointAlong } from './diagrams';
import type { DomCache } from './dom-cache';
import { matches } from './members';

const LARGEST_PATCH = 64;
const LARGEST_DOT = 24;
const DOT_CHARACTER = /^\s*[●⬤■]\s*$/;
const SEAT = /^(?:[A-Z]\d\d?|\d\d?[A-Z])$/;
const LONGEST_LABEL = 4;
/** Out of 255, by which red leads the other channels in the palest box for an error. */
const LEAST_TINT = 10;
/** Fewer numbered boxes than this are a pager, and more are a map. */
const LEAST_NUMBERED = 12;
/** Each name holds up to that hue, in degrees. */
const HUES = Object.entries({
  red: 15,
  orange: 42,
  yellow: 68,
  green: 165,
  teal: 190,
  blue: 255,
  purple: 300,
  pink: 345,
});

function colourName([red, green, blue]: Colour): string {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < 28) return most > 235 ? 'white' : most < 50 ? 'black' : most > 170 ? 'light grey' : 'grey';
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const name = HUES.find(([, upTo]) => hue <= upTo)?.[0] ?? 'red';
  if (name === 'orange' && most < 170) return 'brown';
  if (name === 'red' && least > 160) return 'pink';
  return least > 160 ? `light ${name}` : most < 110 ? `dark ${name}` : name;
}

export const colourOf = ({ element, style: { all }, cache }: CachedElement) =>
  nameOfPaint(element instanceof SVGGeometryElement ? all.fill : all.backgroundColor, cache);

function nameOfPaint(paint: string, cache: DomCache): string {
  const colour = /^(?:none|url)/.test(paint) ? undefined : cache.once(parseColour, paint);
  return colour && colour[3] > 0.3 ? colourName(colour) : '';
}

/** Written in red, or on a red tint. */
export function isInRed(cached: CachedElement): boolean {
  const paints = [cached, cached.parent, cached.parent?.parent].map((box) => box?.style.all.backgroundColor);
  return [cached.style.all.color, ...paints].some((paint = 'transparent') => {
    const [red = 0, green = 0, blue = 0, alpha = 0] = cached.cache.once(parseColour, paint) ?? [];
    const lead = red - Math.max(green, blue);
    return alpha > 0 && lead >= LEAST_TINT && Math.abs(green - blue) < lead / 2;
  });
}

const fits = ({ box }: CachedElement, size: number) => box.width > 0 && Math.max(box.width, box.height) <= size;

/** Such as "green dot", for an empty patch of colour that is round or stands alone. */
export function dotOf(cached: CachedElement, standsAlone: (patch: Element) => boolean): string {
  const { box, element } = cached;
  if (!fits(cached, LARGEST_DOT) || box.width < 6 || Math.abs(box.width - box.height) > 1) return '';
  const isRound = Number.parseFloat(cached.style.all.borderTopLeftRadius) >= box.width / 2;
  const colour = (isRound || standsAlone(element)) && !matches(element, '[aria-hidden=true]') && colourOf(cached);
  return colour ? `${colour} ${isRound ? 'dot' : 'square'}` : '';
}

/** The colour of a dot that is typed as a character, drawn as a circle, or drawn by a style sheet into an empty cell. */
export function drawnDotOf(cached: CachedElement): string {
  const { element, tag, cache } = cached;
  const only = element.childNodes.length <= 3 && element.childElementCount === 1 && element.firstElementChild;
  let paint: string | undefined;
  if (tag === 'svg')
    paint = only && only.localName === 'circle' && fits(cached, LARGEST_DOT) ? cache.at(only).style.all.fill : '';
  else if (element.firstChild)
    paint =
      DOT_CHARACTER.test(element.firstChild.nodeValue ?? '') && !element.firstChild.nextSibling
        ? cached.style.all.color
        : '';
  else if (element.hasAttribute('class'))
    paint = PSEUDOS.map((pseudo) => getComputedStyle(element, pseudo)).find(isDot)?.backgroundColor;
  const colour = paint && tellingColourOf(paint, cache);
  return colour ? `${colour} dot` : '';
}

const tellingColourOf = (paint: string, cache: DomCache) => nameOfPaint(paint, cache).replace(/black|white/, '');

/** The colour of a `::before` or `::after`, if it is a dot. */
export const dotColourOf = (pseudo: CSSStyleDeclaration, cache: DomCache) =>
  isDot(pseudo) ? tellingColourOf(pseudo.backgroundColor, cache) : '';

/** The colour of a blank cell, as in a rota. One that it shares with its row's title is a stripe or a highlight. */
export function shadeOf(cell: CachedElement): string {
  const { element, cache } = cell;
  const colour = element.firstElementChild || element.textContent.trim() ? '' : colourOf(cell);
  if (!colour || /white|light grey/.test(colour)) return '';
  const title = element.parentElement?.firstElementChild;
  return title?.textContent.trim() && colourOf(cache.at(title)) !== colour ? colour : '';
}

const isDot = ({ content, width, height, borderTopLeftRadius }: CSSStyleDeclaration) =>
  content === '""' && width === height && Number.parseFloat(width) <= LARGEST_DOT && borderTopLeftRadius !== '0px';

/** What follows the name of a control that shows no words, or one of a map of numbered ones. */
export function looksOf(cached: CachedElement, isDragged: boolean): string {
  const { element, parent, cache } = cached;
  const isShape = element instanceof SVGElement && cached.tag !== 'svg';
  const isEmpty = !element.firstChild && !matches(element, 'input, img, textarea, select, [aria-label], [title]');
  const isPlaced = isShape || ((isDragged || isEmpty) && cached.style.position === 'absolute');
  const isPatch =
    isShape || isEmpty || (parent !== undefined && fits(cached, LARGEST_PATCH) && cache.once(isColourMap, parent));
  // A swatch may be a button around its patch.
  const patch = isPatch ? cached : patchIn(cached);
  const position = patch && patch !== cached && switchStateOf(cached, patch);
  if (position) return position;
  const colour = patch && !isDragged ? colourOf(patch) : '';
  const tellsPlace = isPlaced && (isDragged || !element.textContent.trim());
  return [colour && `colour=${colour.replace(' ', '-')}`, tellsPlace && placeOf(cached)].filter(Boolean).join(' ');
}

/** A switch that declares nothing is a pill with a knob at one end. */
function switchStateOf({ box, style }: CachedElement, { box: knob }: CachedElement): string {
  const isPill = box.width >= box.height * 1.5 && knob.width > 0 && knob.width < box.width * 0.6;
  const offset = knob.left + knob.width / 2 - (box.left + box.width / 2);
  if (!isPill || Math.abs(offset) < knob.width / 4 || Math.abs(knob.width - knob.height) > 1) return '';
  if (Number.parseFloat(style.all.borderTopLeftRadius) < box.height / 3) return '';
  const isAtEnd = style.all.direction === 'ltr' ? offset > 0 : offset < 0;
  return isAtEnd ? 'looks-on' : 'looks-off';
}

function patchIn({ element, cache }: CachedElement): CachedElement | undefined {
  const inner = element.firstElementChild;
  if (!inner || inner.firstChild || !matches(inner, ':is(span, div):only-child')) return undefined;
  const patch = cache.at(inner);
  const isBare = !matches(element, '[aria-label], [title]') && !element.textContent.trim();
  return isBare && patch.style.all.maskImage === 'none' ? patch : undefined;
}

function isColourMap(box: CachedElement): boolean {
  const isRowOfSeats = SEAT.test(box.element.lastElementChild?.textContent.trim() ?? '');
  if (box.element.childElementCount < LEAST_NUMBERED && !isRowOfSeats) return false;
  const parts = box.contents.filter((part) => part instanceof CachedElement);
  const isNumbered = parts.every(({ element }) => element.textContent.trim().length <= LONGEST_LABEL);
  return isNumbered && new Set(parts.map(colourOf).filter(Boolean)).size > 1;
}

/** Its middle, from the corner of the drawing or the box that it is placed in. */
function placeOf(cached: CachedElement): string {
  const { element, box, cache } = cached;
  const frame = element instanceof SVGElement ? element.ownerSVGElement : (element as HTMLElement).offsetParent;
  if (!frame) return '';
  const { left, top } = cache.at(frame).box;
  // The middle of a bent line's box is not on the line.
  const { x, y } = isLine(cached)
    ? pointAlong(element as SVGPathElement, 0.5)
    : { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  const scrolled = frame === document.body ? { scrollLeft: 0, scrollTop: 0 } : frame;
  return `at=${Math.round(x - left + scrolled.scrollLeft)},${Math.round(y - top + scrolled.scrollTop)}`;
}
