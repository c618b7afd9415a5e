import { fold, scoreOf, toQuery } from '../../protocol/search';
import type { Glance } from '../dom/glance';
import { ancestorsOf, referencedBy } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { type Line, marksIn } from './lines';

const OPENERS = 'summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded=false], [role=tab]';
const ITEMS = 'a[href], button, label, [role^=menuitem]';
const LONGEST_ITEM = 100;
const MOST_TRIED = 20;

/** The control that opens the closed menu or tab in which a control has these words. Those stay unread. */
export function openerOf(text: string, lines: Line[], glance: Glance): Element | undefined {
  const query = toQuery(text);
  const openers = marksIn(lines).flatMap(({ element }) => (element.matches(OPENERS) ? element : []));
  if (!query.phrase || openers.length === 0) return undefined;
  const isWanted = ({ textContent }: Element) =>
    textContent.length < LONGEST_ITEM && scoreOf(query, fold(textContent)) > 0;

  for (const item of [...document.querySelectorAll(ITEMS)].filter(isWanted).slice(0, MOST_TRIED)) {
    const closed = [...ancestorsOf(item)].findLast((box) => !isVisible(box, glance));
    if (!closed) continue;
    const named = openers.find((opener) => referencedBy(opener, 'aria-controls').some((box) => box.contains(item)));
    const beside = openers.filter((opener) => opener.parentElement === closed.parentElement);
    const opener = named ?? (beside.length === 1 ? beside[0] : undefined);
    if (opener) return opener;
  }
  return undefined;
}
