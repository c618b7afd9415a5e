// A feed or a ticker beside a control changes all the time, and says nothing about what the control does.

import { holds, nearest } from './members';
import { isElement } from './tree';

const WATCH_MS = 5000;
const SERIES = 'ul, ol, table, [role=list], [role=log], [role=feed], [role=grid]';

const lastSeen = new WeakMap<Element, string>();
const restless = new WeakSet<Element>();

export const isRestless = (element: Element): boolean => restless.has(element);

/** Once the words around a control have changed between two looks, watches for the lists in which they go on changing. */
export function noteSurroundings(control: Element, words: string): void {
  const before = lastSeen.get(control) ?? words;
  lastSeen.set(control, words);
  if (before === words) return;
  const observer = new MutationObserver((records) => {
    for (const { target } of records) {
      const box = isElement(target) ? target : target.parentElement;
      const list = nearest(box, SERIES) ?? [box, box?.parentElement].find(hasRows);
      if (list && !holds(list, control)) restless.add(list);
    }
  });
  observer.observe(document, { childList: true, characterData: true, subtree: true });
  setTimeout(() => observer.disconnect(), WATCH_MS);
}

const hasRows = (box: Element | null | undefined) => (box?.childElementCount ?? 0) > 2;
