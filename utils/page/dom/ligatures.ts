// An icon font draws a word such as "arrow_upward" as one picture.

import { matches } from './members';

const WORD = /^\s*([a-z][a-z\d_]{1,40})\s*$/;
const MAY_BE_ICON = 'i, [class*=icon i], [class*=symbol i], i > span';
const ICON_FONT = /^[^,]*(?:icons?|symbols)\b/i;

/** The word that the element draws as an icon, or '' if it holds anything else. */
export function ligatureOf(element: Element): string {
  const only = element.firstChild;
  const word = WORD.exec(only?.nodeValue ?? '')?.[1];
  if (!word || only?.nextSibling || !(element.localName.endsWith('icon') || matches(element, MAY_BE_ICON))) return '';
  return ICON_FONT.test(getComputedStyle(element).fontFamily) ? word : '';
}
