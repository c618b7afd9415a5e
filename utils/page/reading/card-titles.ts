import type { DomCache } from '../dom/dom-cache';
import { nameOf } from '../dom/names';
import { roleOf } from '../dom/roles';
import { HEADINGS, rowOf } from '../dom/rows';
import { textOf } from '../dom/text';
import { isVisible } from '../dom/visibility';
import type { Line, Mark } from './lines';

const LONGEST_TITLE = 40;

/** For a line of icon buttons above their card's heading, which would be taken for those of the card before. */
export function cardTitleOf({ parts }: Line, cache: DomCache): string {
  const isWordless = (part: string | Mark) => !(typeof part === 'string' ? part : part.element.textContent).trim();
  const icon = parts.findLast((part) => typeof part !== 'string');
  if (icon?.kind !== 'control' || roleOf(icon.element, cache) !== 'button' || !parts.every(isWordless)) return '';
  const heading = rowOf(icon.element, cache)?.querySelector(HEADINGS);
  if (!heading || icon.element.compareDocumentPosition(heading) !== Node.DOCUMENT_POSITION_FOLLOWING) return '';
  const title = isVisible(heading, cache) ? textOf(heading, LONGEST_TITLE, cache) : '';
  return nameOf(icon.element, cache).includes(title) ? '' : title;
}
