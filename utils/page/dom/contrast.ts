import { overlaps } from './boxes';
import type { CachedElement } from './cached-element';
import type { DomCache } from './dom-cache';
import { elementsIn, matches } from './members';

export type Colour = [red: number, green: number, blue: number, alpha: number];

const CLEAR = 'rgba(0, 0, 0, 0)';
const WHITE: Colour = [255, 255, 255, 1];
/** Out of 255. Text that differs from its backdrop by less than this in every channel cannot be made out. */
const LEAST_DIFFERENCE = 12;
const LEAST_OPACITY = 0.05;
const MOST_PARTS = 6;
export const PSEUDOS = ['::before', '::after'];
const PICTURES = 'img, video, canvas, svg, picture';

/** False for text that is transparent or has the colour of what lies behind it. In doubt, true. */
export function isLegible(cached: CachedElement): boolean {
  const style = cached.style.all;
  if (cached.element instanceof SVGElement) return style.fill !== 'none' || style.stroke !== 'none';
  if (standsOut(cached) || style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true;
  return (inkOf(cached)?.[3] ?? 1) < LEAST_OPACITY ? isGradientText(cached) : mayLieOnSomethingElse(cached);
}

/** Its text differs from the colour of the boxes around it. */
export function standsOut(cached: CachedElement): boolean {
  const [ink, backdrop] = [inkOf(cached), backdropOf(cached)];
  return !ink || (backdrop ? differenceOf(ink, backdrop) : 255) * ink[3] >= LEAST_DIFFERENCE;
}

const inkOf = ({ style, cache }: CachedElement) => cache.once(parseColour, style.all.webkitTextFillColor);

const differenceOf = (a: Colour, b: Colour) =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

export function parseColour(colour: string): Colour | undefined {
  if (!colour.startsWith('rgb')) return paintedColour(colour);
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return [red, green, blue, alpha];
}

/** A computed style keeps a colour such as `oklch()` in its own space, and a canvas converts it. */
function paintedColour(colour: string): Colour | undefined {
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pixel) return undefined;
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data.join().split(',').map(Number);
  return [red, green, blue, alpha / 255];
}

/** The plain colour that the element and its ancestors paint, if it is one. */
function backdropOf(cached: CachedElement): Colour | null {
  if (cached.backdrop === undefined) cached.backdrop = findBackdrop(cached);
  return cached.backdrop;
}

function findBackdrop({ style: { all }, parent, cache }: CachedElement): Colour | null {
  const { backgroundColor } = all;
  if (backgroundColor !== CLEAR) {
    const colour = cache.once(parseColour, backgroundColor);
    if (!colour || colour[3] > 0) return colour?.[3] === 1 ? colour : null;
  }
  if (parent) return backdropOf(parent);
  // An inner frame lets its parent show through.
  return all.colorScheme.includes('dark') || (window !== top && isLight(all.color, cache)) ? null : WHITE;
}

const isLight = (colour: string, cache: DomCache) => (cache.once(parseColour, colour)?.[1] ?? 0) > 127;

function isGradientText({ style, parent }: CachedElement): boolean {
  return style.all.backgroundClip.includes('text') || (parent !== undefined && isGradientText(parent));
}

// White text on a photograph: the picture is a sibling or a pseudo-element, not an ancestor's background.
function mayLieOnSomethingElse(cached: CachedElement): boolean {
  const { box, cache } = cached;
  // Boxes that only touch may share a fraction of a pixel.
  const inner = { ...box, top: box.top + 1, bottom: box.bottom - 1 };
  for (let current: CachedElement | undefined = cached; current; current = current.parent) {
    const { element, style } = current;
    if (style.all.backgroundImage !== 'none' || cache.once(hasPaintedPseudo, element)) return true;
    if (hasBackground(style.all)) return false;
    for (const sibling of elementsIn(element.parentElement)) {
      if (sibling === element || !overlaps(cache.at(sibling).box, inner)) continue;
      if (hasBackground(cache.at(sibling).style.all) || matches(sibling, PICTURES) || sibling.firstElementChild)
        return true;
    }
  }
  return false;
}

function hasPaintedPseudo(element: Element): boolean {
  return PSEUDOS.some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    return style.content !== 'none' && hasBackground(style);
  });
}

const hasBackground = (style: CSSStyleDeclaration) =>
  style.backgroundImage !== 'none' || style.backgroundColor !== CLEAR;

/** Whether a control draws anything besides text: an icon, a background or a border. */
export function showsPicture(control: Element, cache: DomCache): boolean {
  return [control, ...control.querySelectorAll('*')].slice(0, MOST_PARTS).some((part) => {
    const style = cache.at(part).style.all;
    if (matches(part, PICTURES) || part.localName.includes('-') || hasBackground(style)) return true;
    return (
      style.borderTopStyle !== 'none' || PSEUDOS.some((pseudo) => getComputedStyle(part, pseudo).content !== 'none')
    );
  });
}
