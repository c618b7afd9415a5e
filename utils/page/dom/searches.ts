// Searching a large document takes longer than all else in a step, so results are kept until a change bears on them.

import { holds, matches } from './members';
import { isElement } from './tree';

/** Past this, searching again is quicker than following the page, and costs the page nothing meanwhile. */
const MOST_CHANGES = 500;
const LARGE_BOX = 1000;

const results = new Map<string, Set<Element>>();
const changes: MutationRecord[] = [];
let observer: MutationObserver | undefined;

function searchDocument<Found extends Element>(selector: string): Found[] {
  observer ??= followChanges();
  note(observer.takeRecords());
  const records = changes.splice(0);
  for (const [earlier, found] of results) if (isOutdated(earlier, found, records)) results.delete(earlier);

  const found = results.get(selector) ?? new Set(document.querySelectorAll(selector));
  if (observer) results.set(selector, found);
  return [...found] as Found[];
}

/** As `querySelectorAll`, for a selector that tests nothing but an element's own tag and attributes. */
export function searchIn<Found extends Element>(root: Document | ShadowRoot | Element, selector: string): Found[] {
  if (root === document) return searchDocument(selector);
  if (!isElement(root)) return [...root.querySelectorAll<Found>(selector)];
  const { getElementsByTagName, querySelectorAll } = Element.prototype;
  const isLarge = root.getRootNode() === document && getElementsByTagName.call(root, '*').item(LARGE_BOX) !== null;
  if (!isLarge) return [...querySelectorAll.call(root, selector)] as Found[];
  const found = searchDocument<Found>(selector);
  // They are in the document's order, so if both ends are in the box, all are.
  const isInside = (element?: Element) => element !== root && holds(root, element);
  return isInside(found[0]) && isInside(found.at(-1)) ? found : found.filter(isInside);
}

/** The nodes that an XPath finds, which unlike a selector can test a text. Nothing is kept. */
export function nodesAt(path: string): Node[] {
  const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at) as Node);
}

export function forgetSearches(): void {
  observer?.disconnect();
  observer = undefined;
  changes.length = 0;
  results.clear();
}

function followChanges(): MutationObserver {
  const follower = new MutationObserver(note);
  follower.observe(document, { subtree: true, childList: true, attributes: true });
  return follower;
}

function note(records: MutationRecord[]): void {
  if (changes.length + records.length > MOST_CHANGES) forgetSearches();
  else changes.push(...records);
}

function isOutdated(selector: string, found: Set<Element>, records: MutationRecord[]): boolean {
  const bringsMatch = (node: Node) =>
    isElement(node) && (matches(node, selector) || Element.prototype.querySelector.call(node, selector) !== null);
  const hasRemovals = records.some(({ removedNodes }) => [...removedNodes].some(isElement));
  if (hasRemovals && found.values().some((element) => element.getRootNode() !== document)) return true;
  return records.some(({ type, target, addedNodes }) => {
    if (type === 'childList') return [...addedNodes].some(bringsMatch);
    return isElement(target) && matches(target, selector) !== found.has(target);
  });
}
