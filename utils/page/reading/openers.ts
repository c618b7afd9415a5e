import { fold, type Query, scoreOf, toQuery } from '../../lib/search';
import type { DomCache } from '../dom/dom-cache';
import { holds, matches } from '../dom/members';
import { OPAQUE_TAGS } from '../dom/text';
import { ancestorsOf, referencedBy } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { type Line, marksIn } from './lines';

const OPENERS = 'summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded=false], [role=tab]';
const MOST_TRIED = 20;

/** The control that opens the closed menu, tab or section that has these words. Those stay unread. */
export function openerOf(text: string, lines: Line[], cache: DomCache): Element | undefined {
  const query = toQuery(text);
  const openers = marksIn(lines).flatMap(({ element }) => (matches(element, OPENERS) ? element : []));
  if (!query.phrase || openers.length === 0) return undefined;

  for (const holder of holdersOf(query).take(MOST_TRIED)) {
    const closed = [...ancestorsOf(holder)].findLast((box) => !isVisible(box, cache) || isFolded(box));
    if (!closed) continue;
    const named = openers.find((opener) => referencedBy(opener, 'aria-controls').some((box) => holds(box, holder)));
    const own = openers.filter((opener) => opener.parentElement === closed);
    const others = openers.filter((opener) => opener.localName !== 'summary');
    const before = others.filter((opener) => holds(closed.previousElementSibling, opener));
    const beside = others.filter((opener) => opener.parentElement === closed.parentElement);
    const opener = named ?? [own, before, beside].find(({ length }) => length === 1)?.[0];
    if (opener) return opener;
  }
  return undefined;
}

const isFolded = (box: Element) => matches(box, 'details:not([open]), [hidden=until-found]');

function* holdersOf(query: Query): Generator<Element> {
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: holder, data } = texts.currentNode as Text;
    if (holder && !OPAQUE_TAGS.has(holder.localName) && scoreOf(query, fold(data)) > 0) yield holder;
  }
}
