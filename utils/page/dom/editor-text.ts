import { shorten } from '../../lib/text';
import { boxOfText } from './boxes';
import { CachedElement } from './cached-element';
import { clipperOf, isClippedAway } from './clipping';
import type { DomCache } from './dom-cache';
import { holds, matches, nearest } from './members';
import { maskAddress, redact } from './secrets';
import { collapseSpaces, OPAQUE_TAGS, stripUnseen, textOf } from './text';
import { conceals, isPlainlyDrawn, isVisible, showsText } from './visibility';

const MOST_LINKS = 5;
const LONGEST_LINK = 100;
const MARGINS = '[class*=gutter i], [class*=line-number i], [class*=linenumber i]';

/** What an editor shows, with its line ends and indentation. Unmasked. */
export function textOfEditor(editor: Element, cache: DomCache): string {
  let text = '';
  const endLine = () => {
    if (text && !text.endsWith('\n')) text += '\n';
  };
  // A folded or narrow editor still holds what the box around it cuts off.
  const isCutOff = (part: CachedElement) =>
    isClippedAway(part) && holds(clipperOf(part)?.element, editor) && isPlainlyDrawn(part);
  function gather(cached: CachedElement): void {
    const keepsSpaces = /^(?:pre|break)/.test(cached.style.all.whiteSpace);
    for (const child of cached.contents) {
      if (!(child instanceof CachedElement)) {
        const words = keepsSpaces ? child.data : child.data.replace(/[^\S\xa0]+/g, ' ');
        const startsLine = !keepsSpaces && (!text || text.endsWith('\n'));
        if (showsText(cached) || isCutOff(cached)) text += startsLine ? words.replace(/^ /, '') : words;
      } else if (child.tag === 'br') text += '\n';
      else if (!OPAQUE_TAGS.has(child.tag) && (!conceals(child) || isCutOff(child))) {
        const isBlock = !/^(?:inline|contents|ruby)/.test(child.style.display);
        if (isBlock) endLine();
        gather(child);
        if (isBlock) endLine();
      }
    }
  }
  // An empty editor in a frame may hold its hint as text.
  if (!matches(editor, 'body.placeholder')) gather(cache.at(editor));
  return stripUnseen(text).replaceAll('\xa0', ' ').trimEnd();
}

/** The links in an editor are part of its text, and get no refs of their own. */
export function linksIn(editor: Element, cache: DomCache): string[] {
  const links = [...editor.querySelectorAll('a[href]')].filter((link) => isVisible(link, cache));
  return links.slice(0, MOST_LINKS).map((link) => {
    const address = redact(maskAddress(collapseSpaces(link.getAttribute('href') ?? '')), cache);
    return `${textOf(link, LONGEST_LINK, cache)} → ${shorten(address, LONGEST_LINK)}`;
  });
}

/** An editor that draws its own lines keeps them in any order, and their numbers in a margin that it hides from readers. */
export function drawnText(surface: Element): string {
  const pieces: { text: string; top: number; left: number }[] = [];
  const texts = document.createTreeWalker(surface, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode as Text;
    const { top, left, height } = boxOfText(node);
    const isMargin = nearest(node.parentElement, MARGINS);
    if (height > 0 && !isMargin && node.parentElement && isVisible(node.parentElement))
      pieces.push({ text: node.data, top: Math.round(top), left });
  }
  const lines = Map.groupBy(
    pieces.toSorted((a, b) => a.top - b.top || a.left - b.left),
    ({ top }) => top,
  );
  return [...lines.values()]
    .map((line) => line.map(({ text }) => text).join(''))
    .join('\n')
    .replaceAll('\xa0', ' ')
    .trimEnd();
}

/** In the margin of a code editor, where it stands apart from its line and so says nothing. */
export const isLineNumber = ({ data, parentElement }: Text): boolean =>
  /^\d+$/.test(data) && matches(parentElement, `:is(${MARGINS}):is([aria-hidden=true] *)`);
