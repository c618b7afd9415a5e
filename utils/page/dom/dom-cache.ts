import { CachedElement } from './cached-element';
import { parentOf } from './tree';

const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
/** Time enough to go from inspecting an action to doing it, but not for a person to answer a card. */
const WATCH_MS = 150;

/**
 * One look at the page. It remembers answers, so that describing many elements stays linear.
 * It is only true until the page changes: never keep one across an `await` or an event.
 */
export class DomCache {
  /** Whether what a box cuts off at its side counts as seen, as a table's last columns do when it is saved. */
  readsPastSides = false;
  private readonly elements = new Map<Element, CachedElement>();
  private readonly answers = new Map<unknown, Map<unknown, unknown>>();

  /** Whoever knows the parent saves the search for it. */
  at(element: Element, parent?: CachedElement): CachedElement {
    let cached = this.elements.get(element);
    if (!cached) {
      cached = new CachedElement(element, parent ?? this.around(element), this);
      this.elements.set(element, cached);
    }
    return cached;
  }

  once<Key, Answer>(ask: (key: Key, cache: DomCache) => Answer, key: Key): Answer {
    let known = this.answers.get(ask);
    if (!known) {
      known = new Map();
      this.answers.set(ask, known);
    }
    let answer = known.get(key);
    if (answer === undefined && !known.has(key)) {
      answer = ask(key, this);
      known.set(key, answer);
    }
    return answer as Answer;
  }

  /** Returns a function that says whether the tree that was looked at may have changed since. Soon it always may. */
  watch(): () => boolean {
    const until = performance.now() + WATCH_MS;
    let hasChanged = false;
    const observer = new MutationObserver(() => {
      hasChanged = true;
      observer.disconnect();
    });
    const roots = [...this.elements.values()].flatMap(({ shadowRoot }) => shadowRoot ?? []);
    for (const root of [document, ...roots]) observer.observe(root, EVERY_CHANGE);
    setTimeout(() => observer.disconnect(), WATCH_MS);
    return () => {
      hasChanged ||= observer.takeRecords().length > 0;
      return hasChanged || performance.now() >= until;
    };
  }

  private around(element: Element): CachedElement | undefined {
    const parent = parentOf(element, (host) => this.at(host).shadowRoot);
    return parent ? this.at(parent) : undefined;
  }
}
