// What a person reads from something that has no text: a picture, an icon, a gauge, or words that CSS draws.

import { shorten } from '../../lib/text';
import type { CachedElement } from './cached-element';
import { PSEUDOS, showsPicture } from './contrast';
import { shapeNameOf } from './icon-shapes';
import { iconNameOf } from './icons';
import { isSpinner } from './loading';
import { dotOf, drawnDotOf, shadeOf } from './looks';
import { matches, nearest } from './members';
import { markupRoleOf } from './roles';
import { CELLS } from './rows';
import { valueOfField } from './state';
import { textOf, tidy } from './text';
import { ancestorsOf } from './tree';
import { isDrawn } from './visibility';

const SHORTEST_CAPTION = 20;
const CAPTION_LEVELS = 3;
const LONGEST_WORDS = 80;
/** A frame or an image this small is there to count visits. */
const TRACKER_SIZE = 8;
const SMALLEST_DRAWING = 100;
const BARS = '[class*=progress] > [class*=bar][style]';
const GAUGES = /^(?:progressbar|meter)$/;

interface Drawing {
  kind: 'image' | 'gauge' | 'text';
  words: string;
}

export const isSizeable = ({ box }: CachedElement) => box.width > TRACKER_SIZE && box.height > TRACKER_SIZE;

export function drawingOf(cached: CachedElement): Drawing | undefined {
  const { element, tag, cache } = cached;
  const role = markupRoleOf(cached);
  const drawing = (kind: Drawing['kind'], words: string | null | undefined) =>
    words?.trim() ? { kind, words: shorten(words.trim(), LONGEST_WORDS) } : undefined;
  const spinner = () => (cached.isPainted && isSpinner(element) ? 'loading' : undefined);
  if (GAUGES.test(role)) return drawing('gauge', valueOfField(element, cache) || spinner());
  const shade = tag === 'td' && shadeOf(cached);
  if (shade && cached.isPainted && isSizeable(cached))
    return drawing('text', generatedTextOf(element)) ?? drawing('image', shade);
  const isWordless = tag === 'svg' || !element.firstChild || (role === 'img' && !element.textContent.trim());
  const drawnDot = () => drawing('image', drawnDotOf(cached));
  if (!isWordless) return tag === 'span' && cached.isPainted ? drawnDot() : undefined;
  if (!cached.isPainted) return undefined;
  const share = tag === 'div' && matches(element, BARS) && /^[\d.]+%$/.exec((element as HTMLElement).style.width)?.[0];
  if (share) return drawing('gauge', share);
  const dot = () =>
    (element instanceof SVGElement || tag === 'img' ? undefined : drawing('image', dotOf(cached, isAloneInCell))) ??
    (tag === 'svg' || nearest(element, CELLS) ? drawnDot() : undefined);
  // A large glyph of an icon font is given almost no line height.
  if (!isSizeable(cached) && !(tag === 'i' && cached.box.width > TRACKER_SIZE && iconNameOf(element))) return dot();
  if (tag === 'img') return repeatsCaption(cached) ? undefined : drawing('image', element.getAttribute('alt'));
  if (isSpinner(element)) return drawing('gauge', 'loading');
  const label = element.getAttribute('aria-label') || element.getAttribute('title') || titleOfShape(element);
  const shapeName = () => (tag === 'svg' ? shapeNameOf(element, cache) : '');
  const picture = drawing('image', label || (isAloneInCell(element) ? iconNameOf(element) || shapeName() : ''));
  return picture && showsPicture(element, cache)
    ? picture
    : (drawing('text', generatedTextOf(element)) ??
        drawing('image', isSilentDrawing(cached) ? 'a drawing' : '') ??
        dot());
}

/** Publishing systems copy a picture's caption into its `alt`. A few words may be beside it by chance. */
function repeatsCaption({ element, cache }: CachedElement): boolean {
  const alt = tidy(element.getAttribute('alt') ?? '');
  if (alt.length < SHORTEST_CAPTION) return false;
  const boxes = ancestorsOf(element).drop(1).take(CAPTION_LEVELS);
  const caption = boxes.map((box) => textOf(box, alt.length * 2, cache)).find(Boolean);
  return caption?.includes(alt) ?? false;
}

/** Large enough to be a chart or a map, and with no words to give it away. */
const isSilentDrawing = ({ tag, box, element }: CachedElement) =>
  tag === 'svg' &&
  Math.min(box.width, box.height) >= SMALLEST_DRAWING &&
  !element.textContent.trim() &&
  !nearest(element, '[aria-hidden=true]');

export const titleOfShape = (element: Element): string | undefined =>
  element instanceof SVGElement ? element.querySelector(':scope > title')?.textContent : undefined;

/** There a tick or a cross is the value. Elsewhere an icon with no label is an ornament. */
const isAloneInCell = (icon: Element) => nearest(icon.parentElement, CELLS)?.textContent.trim() === '';

/** The words in an element's `::before` and `::after`. */
export function generatedTextOf(element: Element): string {
  const texts = PSEUDOS.map((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const [, quoted, attribute] = /^(?:"([^"]*)"|attr\(([\w-]+)\))$/.exec(style.content) ?? [];
    const text = attribute ? element.getAttribute(attribute) : quoted;
    return text && isDrawn(style) ? text : '';
  });
  return tidy(texts.join(' '));
}
