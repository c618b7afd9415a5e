import { Figure } from './figure';
import { parentOf } from './tree';

/**
 * One look at the page. It remembers answers, so that describing many elements stays linear.
 * It is only true until the page changes: never keep one across an `await` or an event.
 */
export class Glance {
  private readonly figures = new Map<Element, Figure>();
  private readonly answers = new Map<unknown, Map<unknown, unknown>>();

  /** Whoever knows the parent saves the search for it. */
  at(element: Element, parent?: Figure): Figure {
    let figure = this.figures.get(element);
    if (!figure) {
      figure = new Figure(element, parent ?? this.around(element), this);
      this.figures.set(element, figure);
    }
    return figure;
  }

  once<Key, Answer>(ask: (key: Key, glance: Glance) => Answer, key: Key): Answer {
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

  private around(element: Element): Figure | undefined {
    const parent = parentOf(element, (host) => this.at(host).shadowRoot);
    return parent ? this.at(parent) : undefined;
  }
}
