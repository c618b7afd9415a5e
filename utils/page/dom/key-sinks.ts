// Terminals, spreadsheets and some code editors draw their own text, and take keys through a field that nobody sees.

import { matches } from './members';
import { closest } from './tree';

const SPECK = 2;
const SMALLEST_SURFACE = 20;
const LONGEST_LABEL = 60;

/** https://w3c.github.io/edit-context/, which only Chrome has. */
export interface EditContext extends EventTarget {
  selectionStart: number;
  selectionEnd: number;
  updateText(start: number, end: number, text: string): void;
  updateSelection(start: number, end: number): void;
}

export const editContextOf = (element: Element) => (element as { editContext?: EditContext | null }).editContext;

export const mayBeKeySink = (element: Element): boolean =>
  element.localName === 'textarea' || Boolean(editContextOf(element));

export function isKeySink(element: Element): boolean {
  if (!mayBeKeySink(element) || element.hasAttribute('name') || !element.checkVisibility()) return false;
  const isSpeck = (box: Element | null) => box !== null && Math.min(box.clientWidth, box.clientHeight) <= SPECK;
  const { opacity, position, left, zIndex } = getComputedStyle(element);
  if (position !== 'absolute' && position !== 'fixed') return opacity === '0';
  const parent = element.parentElement;
  const isShutIn = parent !== null && isSpeck(parent) && getComputedStyle(parent).overflowY === 'hidden';
  return opacity === '0' || Number(zIndex) < 0 || isSpeck(element) || isShutIn || Number.parseFloat(left) < -innerWidth;
}

/** One that stands for its widget in a view. Widgets label it or turn spelling aids off, and a form's trap for robots does not. */
export const isListedKeySink = (element: Element): boolean =>
  matches(
    element,
    ':is([autocorrect=off], [autocapitalize=off], [autocapitalize=none], [spellcheck=false], :focus, [aria-label]:not(form *), :has(~ * pre[role=presentation]) > *)',
  ) &&
  matches(element, ':not([aria-hidden=true], [tabindex="-1"], [readonly], [placeholder], [title])') &&
  (element.ariaLabel ?? '').length <= LONGEST_LABEL &&
  isKeySink(element);

/** One that a widget keeps for its own ends, and that takes no keys. */
export const isSpareKeySink = (element: Element): boolean =>
  matches(element, '[readonly][aria-hidden=true]') && isKeySink(element);

/** The box in which the widget draws its text. */
export const surfaceOf = (sink: Element): Element =>
  closest(sink, (box) => box !== sink && Math.min(box.clientWidth, box.clientHeight) > SMALLEST_SURFACE) ??
  document.body;
