// Much of what a number means is drawn and not written: its sign, its cents, a line through it.
import type { CachedElement } from './cached-element';
import { isElement } from './tree';
import { conceals } from './visibility';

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
  if (STARS.test(data)) return withShare(data, parent.element);
  if (!FIGURE.test(data)) return data;
  if (parent.tag === 'sub' && /\d$/.test(parent.element.previousSibling?.nodeValue ?? ''))
    return data.replace(/\d/g, (digit) => String.fromCharCode(SUBSCRIPT_ZERO + Number(digit)));
  const [before, after] = parent.tag === 'li' ? ['', ''] : affixesOf(parent);
  if (!before && !after && !text.previousSibling) return data;
  const trend = text.previousSibling && isElement(text.previousSibling) ? trendOf(text.previousSibling) : '';
  return data.replace(
    /\S(?:.*\S)?/s,
    (figure) => `${trend}${text.previousSibling ? '' : before}${figure}${text.nextSibling ? '' : after}`,
  );
}

/** Asking is slow, so one no serves the boxes that have the same classes and the same place in their rows. */
function affixesOf({ element, tag, parent, cache }: CachedElement): [string, string] {
  const known = cache.once(knownAffixes, document);
  const key = [
    tag,
    element.getAttribute('class'),
    element.attributes.length,
    parent?.element.getAttribute('class'),
    parent?.parent?.element.getAttribute('class'),
    (element as HTMLTableCellElement).cellIndex,
  ].join();
  const drawnAt = (pseudo: string) => {
    const { content, display } = getComputedStyle(element, pseudo);
    return (display !== 'none' && SIGN_OR_UNIT.exec(content)?.[1]) || '';
  };
  const answer = known.get(key) === false ? undefined : ([drawnAt('::before'), drawnAt('::after')] as [string, string]);
  if (!known.has(key)) known.set(key, Boolean(answer?.join('')));
  return answer ?? ['', ''];
}

const knownAffixes = () => new Map<string, boolean>();

function trendOf(icon: Element): string {
  const way = !icon.textContent.trim() && TREND.exec(icon.getAttribute('class') ?? '')?.[1];
  return way ? (way.toLowerCase() === 'up' ? '▲' : '▼') : '';
}

/** A rating is often five bright stars, cut short, over five grey ones. */
function withShare(stars: string, box: Element): string {
  const width = box instanceof HTMLElement ? box.style.width : '';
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
