// Much of what a number means is drawn and not written: its sign, its cents, a line through it.
import type { CachedElement } from './cached-element';
import { isElement } from './tree';
import { conceals, isDrawn } from './visibility';

const LONGEST_FIGURE = 30;
const FIGURE = /^\s*(?:[A-Z]{0,3}\p{Sc}? ?)\s?\d[\d\s.,]*(?:%|\p{Sc}|[A-Z]{3})?\s*$/u;
const SIGN_OR_UNIT = /^"([-−+(]?\p{Sc}?|[%)]| ?\p{Sc}| ?\/ ?\p{L}{1,10})"$/u;
const TREND = /(?:caret|arrow|trend(?:ing)?|triangle)[-_]?(up|down)\b/i;
const CENTS = /^\d\d$/;
const STARS = /^\s*★{5}\s*$/;
const SUBSCRIPT_ZERO = 0x2080;

export const isFigure = (text: string): boolean => text.length <= LONGEST_FIGURE && FIGURE.test(text);

/** The text, and for a number also what is drawn around it. */
export function asDrawn(text: Text, parent: CachedElement): string {
  const { data } = text;
  if (data.length > LONGEST_FIGURE) return data;
  if (STARS.test(data)) return withShare(data, parent);
  if (!FIGURE.test(data)) return data;
  if (parent.tag === 'sub' && /\d$/.test(parent.element.previousSibling?.nodeValue ?? ''))
    return data.replace(/\d/g, (digit) => String.fromCharCode(SUBSCRIPT_ZERO + Number(digit)));
  const [before = '', after = ''] = parent.tag === 'li' ? [] : affixesOf(parent);
  const { previousSibling: previous, nextSibling: next } = text;
  return enclose(data, previous ? trendOf(previous) : before, next ? '' : after);
}

/** Inside the spaces at the ends of `text`. */
export const enclose = (text: string, before: string, after: string): string =>
  before || after ? text.replace(/\S(?:.*\S)?/s, (words) => before + words + after) : text;

/** Asking is slow, so a box is not asked if one like it has had none. */
function affixesOf(cached: CachedElement): string[] {
  const [plain, kind] = [cached.cache.once(plainKinds, document), kindOf(cached)];
  if (plain.has(kind)) return [];
  const affixes = ['::before', '::after'].map((pseudo) => {
    const style = getComputedStyle(cached.element, pseudo);
    return (isDrawn(style) && SIGN_OR_UNIT.exec(style.content)?.[1]) || '';
  });
  if (!affixes.some(Boolean)) plain.add(kind);
  return affixes;
}

const plainKinds = () => new Set<string>();

/** What a rule may pick a box by: its column, and its classes and short attributes, or those of the boxes around it. */
function kindOf({ element, tag, parent }: CachedElement): string {
  const states = [...element.attributes].flatMap(({ name, value }) => (/\d\d/.test(value) ? [] : `${name}=${value}`));
  const around = [element, parent?.element, parent?.parent?.element].map((box) => box?.getAttribute('class'));
  return [tag, (element as HTMLTableCellElement).cellIndex, ...states, ...around].join();
}

function trendOf(icon: Node): string {
  const way = isElement(icon) && !icon.textContent.trim() && TREND.exec(icon.getAttribute('class') ?? '')?.[1];
  return way ? (way.toLowerCase() === 'up' ? '▲' : '▼') : '';
}

/** A rating is often five bright stars, cut short, over five grey ones. */
function withShare(stars: string, { element, style }: CachedElement): string {
  const width =
    element instanceof HTMLElement && style.all.overflowX === 'hidden' && element.localName !== 'td'
      ? element.style.width
      : '';
  return width.endsWith('%') ? `${stars} (${width} of them lit) ` : stars;
}

/** What keeps the digits in a box from running into those before it. */
export function seamInFigure(cached: CachedElement): string | undefined {
  const { element, tag } = cached;
  const own = element.firstChild?.nodeValue ?? '';
  if (tag !== 'sup') return CENTS.test(own) ? pointBefore(cached) : undefined;
  if (!/^[-−]?\d/.test(element.textContent)) return undefined;
  // The top of a fraction.
  if (/^[/⁄]$/.test(element.nextSibling?.nodeValue ?? '')) return ' ';
  return /\d$/.test(element.previousSibling?.textContent ?? '') ? '^' : undefined;
}

/** A shop draws cents small and raised, and leaves out the decimal point or hides it. */
function pointBefore({ element, style, cache }: CachedElement): string | undefined {
  const whole = element.previousSibling;
  if (!whole || !isElement(whole)) return undefined;
  const [, point] = /\d([.,]?)$/.exec(whole.textContent) ?? [];
  if (point === undefined) return undefined;
  if (point) return whole.lastElementChild && conceals(cache.at(whole.lastElementChild)) ? point : undefined;
  const sizeOf = ({ all }: CachedElement['style']) => Number.parseFloat(all.fontSize);
  return sizeOf(style) < sizeOf(cache.at(whole).style) ? '^' : undefined;
}
