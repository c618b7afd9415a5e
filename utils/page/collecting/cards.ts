// Turns the cards of a list into cells. A card has no columns, so each kind of part that cards have becomes one.
import type { Cell, Column } from '../../protocol/page-collecting';
import type { DomCache } from '../dom/dom-cache';
import { isLayoutClass } from '../dom/icons';
import { matches } from '../dom/members';
import { redact } from '../dom/secrets';
import { OPAQUE_TAGS, tidy } from '../dom/text';
import { childrenOf, closest, isElement, isText } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { readCell } from '../reading/table';
import { headingIn, linkIn, type Reader, type Reading } from './cells';
import { coreOf, elementsOf, shapeOf } from './lists';

const FIELD_NAMES: [string, string][] = [
  ['h1, h2, h3, h4, h5, h6, [role=heading]', 'title'],
  ['time', 'date'],
];
/** A build tool's hash, or a utility with a condition. */
const GENERATED_CLASS = /__(?=\w*[A-Z])\w{1,6}$|[:[/]|^font-/;

export class CardReader implements Reader {
  /** By the kind of part, which may be a class that makes no name. */
  private readonly known = new Map<string, Column>();

  constructor(private readonly head?: Element) {}

  columns(): Column[] {
    return [...this.known.values()];
  }

  read(item: Element, cache: DomCache): Reading | undefined {
    if (item === this.head || !isVisible(item, cache)) return;
    const card = this.head ? coreOf(item) : item;
    const seen = new Map<string, number>();
    const cells: Cell[] = [];
    let masked = 0;
    for (const { part, heading } of this.partsUnderHeadings(card, cache)) {
      const { text, isMasked } = readCell(part, cache);
      const kind = heading || (part === card ? 'text' : kindOfPart(part, card));
      // An empty box keeps its column, unless it is only a picture beside the words.
      if (!text && part.parentElement !== card) continue;
      const count = (seen.get(kind) ?? 0) + 1;
      seen.set(kind, count);
      if (!text) continue;
      const isName = heading || !(GENERATED_CLASS.test(kind) || isLayoutClass(kind));
      cells.push({ column: this.columnFor(`${kind} ${count}`, isName ? kind : 'text'), text });
      if (isMasked) masked++;
    }
    const link = linkIn(card, cache);
    if (link && cells.length > 0) cells.push({ column: this.columnFor('link 1', 'link'), text: link });
    return { cells, masked };
  }

  /** What stands under one heading is one cell. */
  private partsUnderHeadings(card: Element, cache: DomCache): { part: Element; heading?: string }[] {
    const { head } = this;
    if (!head) return partsOf(card, cache).map((part) => ({ part }));
    return elementsOf(card).flatMap((cell, at) => {
      const name = head.children[at];
      const [heading, parts] = [name && headingIn(name, cache), partsOf(cell, cache)];
      return heading && parts.length > 0 ? { part: cell, heading } : parts.map((part) => ({ part }));
    });
  }

  private columnFor(key: string, name: string): number {
    const namesakes = this.columns().filter((each) => each.name.replace(/ \d+$/, '') === name).length;
    const column = this.known.get(key) ?? {
      column: this.known.size,
      name: namesakes > 0 ? `${name} ${namesakes + 1}` : name,
      selects: false,
    };
    this.known.set(key, column);
    return column.column;
  }
}

/** The outermost elements that have words or a field of their own, and the boxes that are left blank. */
function partsOf(box: Element, cache: DomCache): Element[] {
  if (OPAQUE_TAGS.has(box.localName) || box.localName === 'button' || isTerm(box) || !isVisible(box, cache)) return [];
  const hasOwn = childrenOf(box).some((child) =>
    isText(child)
      ? /[\p{L}\p{N}]/u.test(child.data)
      : isElement(child) && matches(child, 'input:not([type=hidden]), select'),
  );
  const isBlank = box.childElementCount === 0 && matches(box, 'div, span') && /^[\s–—-]*$/.test(box.textContent);
  return hasOwn || isBlank ? [box] : elementsOf(box).flatMap((child) => partsOf(child, cache));
}

/** One that holds a link is a record's title, and names no value. */
const isTerm = (box: Element): boolean => box.localName === 'dt' && !box.querySelector('a[href]');

function kindOfPart(part: Element, card: Element): string {
  const term = part.previousElementSibling;
  if (term && isTerm(term)) return redact(tidy(term.textContent));
  const within = (selector: string) => closest(part, (box) => box === card || matches(box, selector));
  const named = within('[itemprop], [class]');
  const byKind = FIELD_NAMES.find(([selector]) => within(selector) !== card)?.[1];
  if (!named || named === card) return byKind ?? 'text';
  return named.getAttribute('itemprop') ?? byKind ?? (shapeOf(named).replace(/^[^.]*\./, '') || 'text');
}
