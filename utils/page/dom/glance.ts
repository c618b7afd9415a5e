/**
 * One look at the page. It remembers answers, so that describing many elements stays linear.
 * It is only true until the page changes: never keep one across an `await` or an event.
 */
export class Glance {
  private readonly answers = new Map<unknown, Map<unknown, unknown>>();

  once<Key, Answer>(ask: (key: Key, glance: Glance) => Answer, key: Key): Answer {
    let known = this.answers.get(ask);
    if (!known) {
      known = new Map();
      this.answers.set(ask, known);
    }
    if (!known.has(key)) known.set(key, ask(key, this));
    return known.get(key) as Answer;
  }
}

const computeStyle = (element: Element) => getComputedStyle(element);
export const styleOf = (element: Element, glance: Glance) => glance.once(computeStyle, element);

const measure = (element: Element) => element.getBoundingClientRect();
export const boxOf = (element: Element, glance: Glance) => glance.once(measure, element);
