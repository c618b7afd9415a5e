import { overlaps } from './boxes';
import { boxAround, boxOf, type Glance, styleOf } from './glance';

type Colour = [red: number, green: number, blue: number, alpha: number];

const WHITE: Colour = [255, 255, 255, 1];
/** Out of 255. Text that differs from its backdrop by less than this in every channel cannot be made out. */
const LEAST_DIFFERENCE = 12;
const LEAST_OPACITY = 0.05;
const MOST_PARTS = 6;
const PSEUDOS = ['::before', '::after'];
const PICTURES = 'img, video, canvas, svg, picture';

/** False for text that is transparent or has the colour of what lies behind it. In doubt, true. */
export function isLegible(element: Element, glance: Glance): boolean {
  const style = styleOf(element, glance).all;
  const ink = glance.once(parseColour, style.color);
  const backdrop = glance.once(backdropOf, element);
  if (!ink || (backdrop ? differenceOf(ink, backdrop) : 255) * ink[3] >= LEAST_DIFFERENCE) return true;
  if (element instanceof SVGElement || style.textShadow !== 'none') return true;
  return ink[3] < LEAST_OPACITY ? isGradientText(element, glance) : mayLieOnSomethingElse(element, glance);
}

const differenceOf = (a: Colour, b: Colour) =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

/** Undefined for colour spaces other than sRGB. */
function parseColour(colour: string): Colour | undefined {
  if (!colour.startsWith('rgb')) return undefined;
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return [red, green, blue, alpha];
}

/** The plain colour that the element and its ancestors paint, if it is one. */
function backdropOf(element: Element, glance: Glance): Colour | undefined {
  const style = styleOf(element, glance).all;
  const colour = glance.once(parseColour, style.backgroundColor);
  if (!colour || colour[3] > 0) return colour?.[3] === 1 ? colour : undefined;
  const parent = boxAround(element, glance);
  if (parent) return glance.once(backdropOf, parent);
  // An inner frame lets its parent show through.
  return style.colorScheme.includes('dark') || (window !== top && isLight(style.color, glance)) ? undefined : WHITE;
}

const isLight = (colour: string, glance: Glance) => (glance.once(parseColour, colour)?.[1] ?? 0) > 127;

function isGradientText(element: Element | null, glance: Glance): boolean {
  if (!element) return false;
  return (
    styleOf(element, glance).all.backgroundClip.includes('text') || isGradientText(boxAround(element, glance), glance)
  );
}

// White text on a photograph: the picture is a sibling or a pseudo-element, not an ancestor's background.
function mayLieOnSomethingElse(element: Element, glance: Glance): boolean {
  // Boxes that only touch may share a fraction of a pixel.
  const box = boxOf(element, glance);
  const inner = { ...box, top: box.top + 1, bottom: box.bottom - 1 };
  for (let current: Element | null = element; current; current = boxAround(current, glance)) {
    const style = styleOf(current, glance).all;
    if (style.backgroundImage !== 'none' || hasPaintedPseudo(current)) return true;
    if (isPainted(style)) return false;
    for (const sibling of current.parentElement?.children ?? []) {
      if (sibling === current || !overlaps(boxOf(sibling, glance), inner)) continue;
      if (isPainted(styleOf(sibling, glance).all) || sibling.matches(PICTURES) || sibling.firstElementChild)
        return true;
    }
  }
  return false;
}

function hasPaintedPseudo(element: Element): boolean {
  return PSEUDOS.some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    return style.content !== 'none' && isPainted(style);
  });
}

const isPainted = (style: CSSStyleDeclaration) =>
  style.backgroundImage !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';

/** Whether a control draws anything besides text: an icon, a background or a border. */
export function showsPicture(control: Element, glance: Glance): boolean {
  return [control, ...control.querySelectorAll('*')].slice(0, MOST_PARTS).some((part) => {
    const style = styleOf(part, glance).all;
    if (part.matches(PICTURES) || part.localName.includes('-') || isPainted(style)) return true;
    return (
      style.borderTopStyle !== 'none' || PSEUDOS.some((pseudo) => getComputedStyle(part, pseudo).content !== 'none')
    );
  });
}
