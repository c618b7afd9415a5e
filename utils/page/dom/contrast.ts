import { type Glance, styleOf } from './glance';
import { parentOf } from './tree';

type Colour = [red: number, green: number, blue: number, alpha: number];

const WHITE: Colour = [255, 255, 255, 1];
/** Out of 255. Text that differs from its backdrop by less than this in every channel cannot be made out. */
const LEAST_DIFFERENCE = 12;
const PICTURES = 'img, video, canvas, svg, picture';

/** False for text that is transparent or has the colour of what lies behind it. In doubt, true. */
export function isLegible(element: Element, glance: Glance): boolean {
  const style = styleOf(element, glance);
  const ink = glance.once(parseColour, style.color);
  if (!ink || element instanceof SVGElement) return true;
  const backdrop = glance.once(backdropOf, element);
  if (!backdrop) return ink[3] > 0 || isGradientText(element, glance);
  const difference = Math.max(...([0, 1, 2] as const).map((channel) => Math.abs(ink[channel] - backdrop[channel])));
  if (difference * ink[3] >= LEAST_DIFFERENCE || style.textShadow !== 'none') return true;
  return ink[3] > 0 && mayLieOnSomethingElse(element, glance);
}

/** Undefined for colour spaces other than sRGB. */
function parseColour(colour: string): Colour | undefined {
  if (!colour.startsWith('rgb')) return undefined;
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return [red, green, blue, alpha];
}

/** The plain colour that the element and its ancestors paint, if it is one. */
function backdropOf(element: Element, glance: Glance): Colour | undefined {
  const style = styleOf(element, glance);
  if (style.backgroundImage !== 'none') return undefined;
  const colour = glance.once(parseColour, style.backgroundColor);
  if (!colour || colour[3] > 0) return colour?.[3] === 1 ? colour : undefined;
  const parent = parentOf(element);
  if (parent) return glance.once(backdropOf, parent);
  // An inner frame lets its parent show through.
  return style.colorScheme.includes('dark') || (window !== top && isLight(style.color, glance)) ? undefined : WHITE;
}

const isLight = (colour: string, glance: Glance) => (glance.once(parseColour, colour)?.[1] ?? 0) > 127;

function isGradientText(element: Element | null, glance: Glance): boolean {
  if (!element) return false;
  return styleOf(element, glance).backgroundClip.includes('text') || isGradientText(parentOf(element), glance);
}

// White text on a photograph: the picture is a sibling or a pseudo-element, not an ancestor's background.
function mayLieOnSomethingElse(element: Element, glance: Glance): boolean {
  const box = element.getBoundingClientRect();
  for (let current: Element | null = element; current; current = parentOf(current)) {
    if (hasPaintedPseudo(current)) return true;
    if (isPainted(styleOf(current, glance))) return false;
    for (const sibling of current.parentElement?.children ?? []) {
      if (sibling === current || !overlaps(sibling.getBoundingClientRect(), box)) continue;
      if (isPainted(styleOf(sibling, glance)) || sibling.matches(PICTURES) || sibling.firstElementChild) return true;
    }
  }
  return false;
}

function hasPaintedPseudo(element: Element): boolean {
  return ['::before', '::after'].some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    return style.content !== 'none' && isPainted(style);
  });
}

const isPainted = (style: CSSStyleDeclaration) =>
  style.backgroundImage !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';

const overlaps = (a: DOMRect, b: DOMRect) =>
  a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
