import { CachedElement, type Style } from './cached-element';
import { clipsContent, holdsEscapee, isClippedAway, SPECK } from './clipping';
import { isLegible, standsOut } from './contrast';
import { DomCache } from './dom-cache';
import { imageOfArea } from './image-maps';
import { isListedKeySink, isSpareKeySink, mayBeKeySink } from './key-sinks';
import { matches } from './members';
import { isOffPage } from './off-page';
import { rowOf } from './rows';

const FAINT = 0.05;
const TINY_FONT = 4;
const FAR_INDENT = 500;
const BUTTONS = 'button, a[href], [role=button]';
const LONGEST_UNSEEN_WORDS = 30;
/** How deep in a box that is out of sight a part is looked for that is not. */
const MOST_LEVELS_OUT = 3;
const EMPTY_CLIP_PATH = /^(?:inset\((?:[5-9]\d|100)%\)|circle\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%)?[ ,]*)+\))/;

/** Whether a person could see the element, scrolling to it if need be. */
export function isVisible(element: Element, cache = new DomCache()): boolean {
  if (!element.isConnected) return false;
  const cached = cache.at(element);
  return !isConcealed(cached) && cached.isPainted;
}

function isConcealed(cached: CachedElement): boolean {
  cached.isConcealed ??= conceals(cached) || (cached.parent !== undefined && isConcealed(cached.parent));
  return cached.isConcealed;
}

/** Whether the element hides itself and all that is in it. Its ancestors are not asked. */
export function conceals(cached: CachedElement): boolean {
  cached.conceals ??= hidesItself(cached);
  return cached.conceals;
}

function hidesItself(cached: CachedElement): boolean {
  const { element, style } = cached;
  if (cached.tag === 'area') {
    const image = imageOfArea(element);
    return !image || !isVisible(image, cached.cache);
  }
  if (!element.checkVisibility()) return style.display !== 'contents' && !isNativeOption(element);
  // Chrome keeps a box for an SVG group that is not displayed, and so calls it visible.
  if (style.display === 'none') return true;
  // A styled slider keeps its real one out of sight, inside the thumb.
  if (cached.tag === 'input' && matches(element, '[type=range]')) return false;
  // A field that completes what is typed draws the rest in a second one behind it.
  if (cached.tag === 'input' && matches(element, '[readonly][aria-hidden=true]:has(+ input:not([type=hidden]))'))
    return true;
  if (style.position !== 'static' && mayBeKeySink(element)) {
    if (isListedKeySink(element)) return false;
    if (isSpareKeySink(element)) return true;
  }
  const { opacity } = style.all;
  if (opacity !== '1' && Number(opacity) < FAINT && !isSeenDespiteOpacity(element, cached.cache)) return true;
  if (isClippedAway(cached) && !holdsEscapee(cached) && !reachesIntoSight(cached)) return !wrapsKeySink(element);
  if (isOffPage(cached) && !reachesIntoSight(cached)) return true;
  const { width, height } = cached.box;
  if ((width <= SPECK || height <= SPECK) && (isShrunk(style) || /paint|strict|content/.test(style.all.contain)))
    return true;
  return isClippedToNothing(style) || style.all.filter.includes('opacity(0)');
}

const wrapsKeySink = ({ firstChild: only }: Element) =>
  only instanceof HTMLTextAreaElement && !only.nextSibling && isListedKeySink(only);

const isOutOfSight = (cached: CachedElement) => isClippedAway(cached) || isOffPage(cached);

/** A carousel's track is moved out of its frame while a slide is in it, and a closed drawer may show its handle. */
function reachesIntoSight(cached: CachedElement, levels = MOST_LEVELS_OUT): boolean {
  if (levels === 0 || clipsContent(cached)) return false;
  return cached.contents.some((child) => {
    if (!(child instanceof CachedElement)) return false;
    return (child.box.width > 0 && child.box.height > 0 && !isOutOfSight(child)) || reachesIntoSight(child, levels - 1);
  });
}

/** Whether text placed directly in the element can be read. */
export function showsText(cached: CachedElement): boolean {
  cached.showsText ??= cached.isPainted && !hidesText(cached);
  return cached.showsText;
}

function hidesText(cached: CachedElement): boolean {
  const { display, all } = cached.style;
  if (Number.parseFloat(all.fontSize) < TINY_FONT || isIndentedAway(all.textIndent)) return true;
  const isFolded = cached.tag === 'details' && !cached.element.hasAttribute('open');
  if (display !== 'inline' && (isFolded || all.contentVisibility === 'hidden')) return true;
  return isOutOfSight(cached) || !isLegible(cached);
}

/** Nothing of its own would keep its text from being read, were it in sight. */
export function isPlainlyDrawn(cached: CachedElement): boolean {
  const { all } = cached.style;
  const isInFlow = all.position === 'static' || (all.position === 'relative' && all.inset === '0px');
  const isSized = Number.parseFloat(all.fontSize) >= TINY_FONT && !clipsContent(cached);
  return cached.isPainted && isInFlow && isSized && all.opacity === '1' && standsOut(cached);
}

const isIndentedAway = (indent: string) => indent === '100%' || Math.abs(Number.parseFloat(indent)) > FAR_INDENT;

const isNativeOption = (element: Element) => element.localName === 'option' && element.closest('select') !== null;

// A transparent field is laid over the picture of one, and whatever is fading in is about to be seen.
function isSeenDespiteOpacity(element: Element, cache: DomCache): boolean {
  // A widget that draws its own switch keeps such a field for its form alone.
  if (matches(element, 'button[aria-checked] + input[aria-hidden=true]')) return false;
  if (matches(element, 'select, input:is([type=checkbox], [type=radio], [type=file])')) return true;
  if (isEmptyDateField(element)) return true;
  if (isComboboxInput(element) || isRowAction(element, cache)) return true;
  return element.getAnimations().some((animation) => {
    const end = animation.effect instanceof KeyframeEffect ? animation.effect.getKeyframes().at(-1) : undefined;
    return animation.playState === 'running' && Number(end?.opacity) >= FAINT;
  });
}

/** Or a wordless wrapper of one. */
const isComboboxInput = (element: Element) =>
  matches(element, 'input[role=combobox], :has(> input[role=combobox])') && !element.textContent.trim();

/** Its day, month and year are transparent until it has the focus. */
const isEmptyDateField = (element: Element) =>
  matches(element, '[role=group] > :has([role=spinbutton])') && element.textContent.length <= LONGEST_UNSEEN_WORDS;

/** A row's buttons often show only under a real pointer, which a content script does not have. */
function isRowAction(element: Element, cache: DomCache): boolean {
  const buttons = matches(element, BUTTONS) ? [element] : [...element.querySelectorAll(BUTTONS)];
  if (buttons.length === 0 || cache.at(element).style.all.pointerEvents === 'none') return false;
  const wordsOf = (parts: Element[]) =>
    parts
      .map((part) => part.textContent)
      .join('')
      .replace(/\s/g, '');
  const isBrief = buttons.every(
    (button) => `${button.textContent.trim()}${button.ariaLabel ?? ''}`.length <= LONGEST_UNSEEN_WORDS,
  );
  return isBrief && wordsOf([element]) === wordsOf(buttons) && rowOf(element, cache) !== undefined;
}

function isShrunk({ all: { transform, scale } }: Style): boolean {
  if (scale.split(' ').some((factor) => Math.abs(Number(factor)) < FAINT)) return true;
  if (transform === 'none') return false;
  const { a, b, c, d } = new DOMMatrix(transform);
  return Math.abs(a * d - b * c) < FAINT ** 2;
}

function isClippedToNothing({ position, all }: Style): boolean {
  const { clipPath } = all;
  if (clipPath !== 'none' && EMPTY_CLIP_PATH.test(clipPath)) return true;
  if ((position !== 'absolute' && position !== 'fixed') || all.clip === 'auto') return false;
  const [top = 0, right = 0, bottom = 0, left = 0] = all.clip.slice('rect('.length).split(',').map(Number.parseFloat);
  return right - left <= SPECK || bottom - top <= SPECK;
}

/** Of a `::before` or an `::after`. */
export const isDrawn = ({ display, visibility, opacity, fontSize }: CSSStyleDeclaration) =>
  display !== 'none' && visibility === 'visible' && opacity !== '0' && fontSize !== '0px';
