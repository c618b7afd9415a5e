// Finds a field's caption by where it is drawn, where the order of the markup says nothing.

import { boxOfText } from './boxes';
import type { DomCache } from './dom-cache';
import { nearest } from './members';
import { ancestorAt } from './tree';

const LEVELS = 8;
const MOST_TEXTS = 400;
const LONGEST_CAPTION = 60;
const WIDEST_GAP = 400;
const TYPED = 'input:not([type=hidden], [type=checkbox], [type=radio]), select, textarea';
const OF_OTHERS = 'label[for], a[href], button, select, textarea';

interface Placed {
  node: Node;
  box: DOMRect;
}

/** The nearest words before a field on its own line, unless another field stands between. */
export function captionBeside(field: Element, cache: DomCache): Node | undefined {
  const { box, style } = cache.at(field);
  const scope = nearest(field, 'form, dialog') ?? ancestorAt(field, LEVELS);
  const gapTo = ({ box: other }: Placed) =>
    style.all.direction === 'rtl' ? other.left - box.right : box.left - other.right;
  const isLevel = ({ box: { top, bottom } }: Placed) => (top + bottom) / 2 > box.top && (top + bottom) / 2 < box.bottom;
  const before = cache
    .once(placedIn, scope)
    .filter((each) => isLevel(each) && gapTo(each) >= 0 && gapTo(each) < WIDEST_GAP);
  const [{ node } = {}] = before.sort((one, other) => gapTo(one) - gapTo(other));
  return node instanceof Text ? node : undefined;
}

/** The words under a field, in a box that holds only the two. */
export function captionUnder(field: Element, cache: DomCache): Element | undefined {
  const words = field.parentElement?.childElementCount === 2 ? field.nextElementSibling : null;
  const isAlone = words && words.textContent.trim() === field.parentElement?.textContent.trim();
  const isCaption = isAlone && /^\p{L}[^.!]{1,30}$/u.test(words.textContent.trim()) && !words.firstElementChild;
  return isCaption && cache.at(words).box.top >= cache.at(field).box.bottom - 1 ? words : undefined;
}

function placedIn(scope: Element): Placed[] {
  const placed = [...scope.querySelectorAll(TYPED)]
    .slice(0, MOST_TEXTS)
    .map((node): Placed => ({ node, box: node.getBoundingClientRect() }));
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let count = 0; count < MOST_TEXTS * 4 && texts.nextNode(); count++) {
    const node = texts.currentNode as Text;
    const isCaption = /\p{L}/u.test(node.data) && node.data.trim().length <= LONGEST_CAPTION;
    if (isCaption && !nearest(node.parentElement, OF_OTHERS)) placed.push({ node, box: boxOfText(node) });
  }
  return placed.filter(({ box }) => box.width > 0);
}
