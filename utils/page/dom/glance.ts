import { childrenOf, parentOf, shadowRootOf } from './tree';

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
    let answer = known.get(key);
    if (answer === undefined && !known.has(key)) {
      answer = ask(key, this);
      known.set(key, answer);
    }
    return answer as Answer;
  }
}

/** Reading a computed style is what a snapshot spends its time on, so the properties asked most are read once. */
export class Style {
  readonly all: CSSStyleDeclaration;
  readonly display: string;
  readonly position: string;
  readonly isVisible: boolean;
  private knownCursor: string | undefined;

  constructor(element: Element) {
    this.all = getComputedStyle(element);
    this.display = this.all.display;
    // An inline box is static or relative, and the two are alike to us.
    this.position = this.display === 'inline' ? 'static' : this.all.position;
    this.isVisible = this.all.visibility === 'visible';
  }

  get cursor(): string {
    this.knownCursor ??= this.all.cursor;
    return this.knownCursor;
  }
}

const computeStyle = (element: Element) => new Style(element);
export const styleOf = (element: Element, glance: Glance) => glance.once(computeStyle, element);

function measure(element: Element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left, top, width, height, right: left + width, bottom: top + height };
}
export type Rectangle = ReturnType<typeof measure>;
export const boxOf = (element: Element, glance: Glance) => glance.once(measure, element);

const listChildren = (element: Element, glance: Glance) => childrenOf(element, glance.once(shadowRootOf, element));
export const contentsOf = (element: Element, glance: Glance) => glance.once(listChildren, element);

const findParent = (element: Element, glance: Glance) => parentOf(element, (host) => glance.once(shadowRootOf, host));
export const boxAround = (element: Element, glance: Glance) => glance.once(findParent, element);
