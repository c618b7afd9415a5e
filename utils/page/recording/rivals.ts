// A routine must find a control on its page as that will be later, with other notices and counts around it.
import type { Target } from '../../protocol/intent';
import type { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { ROWS, rowOf } from '../dom/rows';
import { isVisible } from '../dom/visibility';

const MOST_RIVALS = 10;
const TELLING_WORDS = 3;

const wordsOf = (text = ''): string[] => text.match(/\p{L}{2,}/gu) ?? [];

/** Elements of the same tag and text, which a replay may take for this one. */
function lookAlikesIn(root: ParentNode, element: Element): Element[] {
  const text = element.textContent.trim();
  const all = [...root.querySelectorAll(CSS.escape(element.localName))];
  return all.filter((other) => other !== element && other.textContent.trim() === text);
}

/**
 * The words of a real row name a record, and are all kept. Other surroundings hold counts and notices that change,
 * so only a few words are kept that tell the control from its look-alikes.
 */
export function withSteadyWords(element: Element, describe: (element: Element) => Target, cache: DomCache): Target {
  const target = describe(element);
  const row = rowOf(element, cache);
  if (!element.textContent.trim() || matches(row, ROWS)) return target;
  const lookAlikes = lookAlikesIn(element.getRootNode() as ParentNode, element);
  const isInSeries = row && lookAlikes.some((other) => rowOf(other, cache)?.parentElement === row.parentElement);
  const rivals = lookAlikes.filter((other) => isVisible(other, cache));
  if (isInSeries || rivals.length > MOST_RIVALS) return target;
  if (rivals.length === 0) return { ...target, inRow: false };

  const theirs = rivals.map(describe).flatMap(({ heading, dialog, surroundings }) => [heading, dialog, surroundings]);
  const common = new Set(wordsOf(theirs.join(' ').toLowerCase()));
  const own = target.inRow ? target.surroundings : `${target.heading ?? ''} ${target.dialog ?? target.surroundings}`;
  const telling = [...new Set(wordsOf(own))].filter((word) => !common.has(word.toLowerCase())).slice(0, TELLING_WORDS);
  const { ref, role, name } = target;
  return telling.length > 0 ? { ref, role, name, surroundings: telling.join(' ') } : { ...target, inRow: false };
}
