import { holdsEscapee, isClippedAway, SPECK } from './clipping';
import { isLegible } from './contrast';
import type { Figure, Style } from './figure';
import { Glance } from './glance';
import { rowOf } from './rows';

const FAINT = 0.05;
const TINY_FONT = 4;
const FAR_INDENT = -500;
const BUTTONS = 'button, a[href], [role=button]';
const LONGEST_UNSEEN_WORDS = 30;
const FAR_RIGHT = 5000;
const EMPTY_CLIP_PATH = /^(?:inset\((?:[5-9]\d|100)%\)|circle\(0(?:px|%)?[ )]|polygon\((?:0(?:px|%)?[ ,]*)+\))/;

/** Whether a person could see the element, scrolling to it if need be. */
export function isVisible(element: Element, glance = new Glance()): boolean {
  if (!element.isConnected) return false;
  const figure = glance.at(element);
  return !isConcealed(figure) && figure.isPainted;
}

function isConcealed(figure: Figure): boolean {
  figure.isConcealed ??= conceals(figure) || (figure.parent !== undefined && isConcealed(figure.parent));
  return figure.isConcealed;
}

/** Whether the element hides itself and all that is in it. Its ancestors are not asked. */
export function conceals(figure: Figure): boolean {
  figure.conceals ??= hidesItself(figure);
  return figure.conceals;
}

function hidesItself(figure: Figure): boolean {
  const { element, style } = figure;
  if (!element.checkVisibility()) return style.display !== 'contents' && !isNativeOption(element);
  // A styled slider keeps its real one out of sight, inside the thumb.
  if (figure.tag === 'input' && element.matches('[type=range]')) return false;
  const { opacity } = style.all;
  if (opacity !== '1' && Number(opacity) < FAINT && !isSeenDespiteOpacity(element, figure.glance)) return true;
  if (isClippedAway(figure) && !holdsEscapee(figure)) return true;

  const { left, top, width, height } = figure.box;
  if ((width <= SPECK || height <= SPECK) && isShrunk(style.all.transform)) return true;
  const isInFlowOnPage = left >= 0 && top >= 0 && style.position !== 'fixed' && style.position !== 'absolute';
  return (!isInFlowOnPage && isOffPage(figure)) || isClippedToNothing(style);
}

/** Whether text placed directly in the element can be read. */
export function showsText(figure: Figure): boolean {
  figure.showsText ??= figure.isPainted && !hidesText(figure);
  return figure.showsText;
}

function hidesText(figure: Figure): boolean {
  const { display, all } = figure.style;
  if (Number.parseFloat(all.fontSize) < TINY_FONT || Number.parseFloat(all.textIndent) < FAR_INDENT) return true;
  const isFolded = figure.tag === 'details' && !figure.element.hasAttribute('open');
  if (display !== 'inline' && (isFolded || all.contentVisibility === 'hidden')) return true;
  return isClippedAway(figure) || !isLegible(figure);
}

const isNativeOption = (element: Element) => element.localName === 'option' && element.closest('select') !== null;

// A transparent field is laid over the picture of one, and whatever is fading in is about to be seen.
function isSeenDespiteOpacity(element: Element, glance: Glance): boolean {
  if (element.matches('select, input:is([type=checkbox], [type=radio], [type=file])')) return true;
  if (isEmptyDateField(element)) return true;
  if (isComboboxInput(element) || isRowAction(element, glance)) return true;
  return element.getAnimations().some((animation) => {
    const end = animation.effect instanceof KeyframeEffect ? animation.effect.getKeyframes().at(-1) : undefined;
    return animation.playState === 'running' && Number(end?.opacity) >= FAINT;
  });
}

/** Or a wordless wrapper of one. */
const isComboboxInput = (element: Element) =>
  element.matches('input[role=combobox], :has(> input[role=combobox])') && !element.textContent.trim();

/** Its day, month and year are transparent until it has the focus. */
const isEmptyDateField = (element: Element) =>
  element.matches('[role=group] > :has([role=spinbutton])') && element.textContent.length <= LONGEST_UNSEEN_WORDS;

/** A row's buttons often show only under a real pointer, which a content script does not have. */
function isRowAction(element: Element, glance: Glance): boolean {
  const buttons = element.matches(BUTTONS) ? [element] : [...element.querySelectorAll(BUTTONS)];
  if (buttons.length === 0 || glance.at(element).style.all.pointerEvents === 'none') return false;
  const wordsOf = (parts: Element[]) =>
    parts
      .map((part) => part.textContent)
      .join('')
      .replace(/\s/g, '');
  const isBrief = buttons.every(
    (button) => `${button.textContent.trim()}${button.ariaLabel ?? ''}`.length <= LONGEST_UNSEEN_WORDS,
  );
  return isBrief && wordsOf([element]) === wordsOf(buttons) && rowOf(element, glance) !== undefined;
}

function isShrunk(transform: string): boolean {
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

/** Placed where no scrolling leads. */
function isOffPage(figure: Figure): boolean {
  const { element, box, style, glance } = figure;
  if (box.width === 0 && box.height === 0) return false;
  const before = (box.right <= 0 && box.left < 0) || (box.bottom <= 0 && box.top < 0);
  if (style.position === 'fixed' && !(element as HTMLElement).offsetParent) {
    return before || box.left >= innerWidth || box.top >= innerHeight;
  }
  if (!before) return style.position === 'absolute' && box.left > FAR_RIGHT && isPlacedOnPage(element);
  if (element.matches('html, body')) return false;
  const scrolled = glance.once(scrollAround, figure);
  if (box.bottom + scrolled.y <= 0 && box.height > 0) return !scrolled.reversed;
  return box.right + scrolled.x <= 0 && box.width > 0 && (style.all.direction !== 'rtl' || box.right < -2 * innerWidth);
}

const isPlacedOnPage = (element: Element) => (element as HTMLElement).offsetParent === document.body;

/** How far the element's ancestors are scrolled. A `reversed` one starts at its end, as chats do. */
function scrollAround({ parent, glance }: Figure): { x: number; y: number; reversed: boolean } {
  if (!parent) return { x: 0, y: 0, reversed: false };
  const outer = glance.once(scrollAround, parent);
  const reversed = outer.reversed || parent.style.all.flexDirection === 'column-reverse';
  return { x: outer.x + parent.element.scrollLeft, y: outer.y + parent.element.scrollTop, reversed };
}
