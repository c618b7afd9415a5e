import { shorten } from '../../lib/text';
import { CachedElement } from './cached-element';
import { DomCache } from './dom-cache';
import { asDrawn, seamInFigure } from './figures';
import { ligatureOf } from './ligatures';
import { redact } from './secrets';
import { isElement } from './tree';
import { conceals, showsText } from './visibility';

/** Elements whose child text is not drawn as text. */
export const OPAQUE_TAGS = new Set(
  'script style noscript template textarea select iframe canvas video audio object title desc'.split(' '),
);
// Characters that draw nothing can carry a message that only a model reads. Joiners stay: some scripts need them.
const UNSEEN = /[^\P{Cc}\s]|[\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e01ef}\p{Co}]/gu;

const WIDEST_KERNING = 2;
/** The part of a word that a search has found may be padded by this much. */
const WIDEST_HIGHLIGHT = 4;
const FIRST_CHILDREN = 300;

export const stripUnseen = (text: string) => text.replace(UNSEEN, '');
/** It matches no lone space, so most text comes back without being copied. */
export const collapseSpaces = (text: string) => text.replace(/\s{2,}|[^\S ]/g, ' ');
export const tidy = (text: string) => collapseSpaces(stripUnseen(text)).trim();

const isInline = ({ tag, style }: CachedElement) => tag !== 'br' && /^(?:inline|contents|ruby)$/.test(style.display);

/** What keeps an inline box from running into the text before it: the cents of a price, or a tag with a margin. */
export function seamBefore(cached: CachedElement): string {
  const { element, cache } = cached;
  const before = element.previousSibling;
  const seam = seamInFigure(cached);
  if (seam || !before) return seam ?? '';
  const other = isElement(before) && cache.at(before).box;
  if (other && other.width > 0 && cached.box.left - other.right > WIDEST_KERNING) return ' ';
  return wouldJoin(before, element) && standsApart(cached, 'Left') ? ' ' : '';
}

/** What keeps the text after an inline box from running into it. */
export function seamAfter(cached: CachedElement): string {
  const after = cached.element.nextSibling;
  return after && !isElement(after) && wouldJoin(cached.element, after) && standsApart(cached, 'Right') ? ' ' : '';
}

const wouldJoin = (first: Node, second: Node): boolean =>
  /^[\p{L}\d]/u.test((second.firstChild ?? second).nodeValue ?? '') &&
  /[\p{L}\d]/u.test((first.lastChild ?? first).nodeValue?.at(-1) ?? '');

const standsApart = ({ style: { all } }: CachedElement, side: 'Left' | 'Right'): boolean =>
  Number.parseFloat(all[`margin${side}`]) > WIDEST_KERNING ||
  Number.parseFloat(all[`padding${side}`]) > WIDEST_HIGHLIGHT;

/** The text that a person sees in an element, on one line, with secrets masked. What is typed in fields is left out. */
export function textOf(element: Element, most = 300, cache = new DomCache()): string {
  return shorten(redact(gatherText(element, most, cache), cache), most);
}

/**
 * Unmasked, and a little longer than `most`, so that no secret is cut in two before it is masked.
 * The words that an icon font draws as pictures are given only where there are no others.
 * `standIn` may give the words for an element, in place of its content.
 */
export function gatherText(
  root: Element,
  most: number,
  cache: DomCache,
  standIn?: (element: Element) => string | undefined,
): string {
  const enough = most + 200;
  let text = '';
  let icons = '';
  function gather(cached: CachedElement): void {
    // The start of a very long list is nearly always enough.
    const first = cached.firstContents(FIRST_CHILDREN);
    gatherFrom(first, cached);
    if (text.length <= enough && first !== cached.contents) gatherFrom(cached.contents.slice(first.length), cached);
  }
  function gatherFrom(contents: CachedElement['contents'], cached: CachedElement): void {
    for (const child of contents) {
      if (text.length > enough) return;
      if (!(child instanceof CachedElement)) {
        const words = collapseSpaces(asDrawn(child, cached));
        if (words === ' ' ? !text.endsWith(' ') : showsText(cached)) text += words;
      } else if (child.tag === 'select' || child.tag === 'textarea') {
        const words = standIn && !conceals(child) && standIn(child.element);
        if (words) text += ` ${words} `;
      } else if (!OPAQUE_TAGS.has(child.tag) && !conceals(child)) {
        const gap = isInline(child) ? '' : ' ';
        const words = standIn?.(child.element);
        text += words === undefined ? gap || seamBefore(child) : ` ${words} `;
        const icon = words === undefined && ligatureOf(child.element);
        if (icon && showsText(child)) {
          icons += `${icon} `;
          text += ' ';
        } else if (words === undefined) gather(child);
        text += gap || seamAfter(child);
      }
    }
  }
  if (!OPAQUE_TAGS.has(root.localName)) gather(cache.at(root));
  return text && tidy(icons && !/\p{L}/u.test(text) ? icons + text : text);
}
