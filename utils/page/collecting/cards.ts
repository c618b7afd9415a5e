// Turns the cards of a list into cells. A card has no columns, so each kind of part that cards have becomes one.
import type { Cell, Column } from '../../protocol/page-collecting';
import type { DomCache } from '../dom/dom-cache';
import { isLayoutClass } from '../dom/icons';
import { matches } from '../dom/members';
import { redact } from '../dom/secrets';
import { OPAQUE_TAGS, tidy } from '../dom/text';
import { childrenOf, closest, isElement, isText, parentOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { readCell } from '../reading/table';
import { headingIn, linkIn, type Reader, type Reading } from './cells';
import { coreOf, DEFINED, elementsOf, isBand, isReply, itemsOf, partsBeside, shapeOf } from './items';

const FIELD_NAMES: [string, string][] = [
  ['h1, h2, h3, h4, h5, h6, [role=heading]', 'title'],
  ['time', 'date'],
];
/** A build tool's hash, or a utility with a condition. */
const GENERATED_CLASS = /__(?=\w*[A-Z])\w{1,6}$|[:[/]|^font-|(^|[-_])sc-|^(?=\w{5,6}$).+[A-Z]|^style-scope$/;
const PRICE = /^\p{Sc}\d{1,3}([,.]\d{3})*[.,]\d\d$/u;
const LONGEST_LABEL = 30;

export class CardReader implements Reader {
  /** By the kind of part, which may be a class that makes no name. */
  private readonly known = new Map<string, Column>();
  private readonly groupHeadings = new WeakMap<Element, string[]>();

  constructor(
    private readonly list: Element,
    private readonly head?: Element,
  ) {}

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
      const label = heading ?? termOf(part, card);
      const kind = label ?? (part === card ? 'text' : kindOfPart(part, card));
      // An empty box keeps its column, unless it is only a picture beside the words.
      if (!text && part.parentElement !== card) continue;
      const count = (seen.get(kind) ?? 0) + 1;
      seen.set(kind, count);
      if (!text) continue;
      const isName = label || !(GENERATED_CLASS.test(kind) || isLayoutClass(kind));
      cells.push({ column: this.columnFor(`${kind} ${count}`, isName ? kind : 'text'), text });
      if (isMasked) masked++;
    }
    if (cells.length === 0) return { cells, masked };
    for (const [at, text] of this.headingsOver(item, cache).entries())
      cells.push({ column: this.columnFor(`group ${at + 1}`, 'group'), text });
    const link = linkIn(card, cache, (found) => closest(found, (box) => box === card || isReply(box, card)) === card);
    if (link) cells.push({ column: this.columnFor('link 1', 'link'), text: link });
    return { cells, masked };
  }

  /** What an item's group says of itself, in a list of groups. */
  private headingsOver(item: Element, cache: DomCache): string[] {
    const group = groupOf(item, this.list);
    if (!group || group === item || this.list.childElementCount < 2) return [];
    if (cache.once(isBand, group) || isReply(item, group)) return [];
    const headings =
      this.groupHeadings.get(group) ??
      partsBeside(group, cache.once(membersByGroup, this.list).get(group) ?? [])
        .flatMap((part) => partsOf(part, group, cache))
        .flatMap((part) => readCell(part, cache).text || []);
    this.groupHeadings.set(group, headings);
    return headings;
  }

  /** What stands under one heading is one cell. */
  private partsUnderHeadings(card: Element, cache: DomCache): { part: Element; heading?: string }[] {
    const { head } = this;
    // A row may have its details under it.
    const row = [card, ...elementsOf(card).slice(0, 1)].find(
      (box) => box.childElementCount === head?.childElementCount,
    );
    const cells = (head ? elementsOf(row ?? card) : []).flatMap((cell, at) => {
      const name = head?.children[at];
      const heading = name && cache.once(headingIn, name);
      return heading ? { part: cell, heading } : [];
    });
    const parts = partsOf(card, card, cache).map((part) => cells.find((cell) => cell.part.contains(part)) ?? { part });
    const title = matches(card, DEFINED) && card.previousElementSibling;
    return [...(title ? [{ part: title, heading: 'title' }] : []), ...new Set(parts)];
  }

  private columnFor(key: string, name: string): number {
    const known = this.known.get(key);
    if (known) return known.column;
    const namesakes = this.columns().filter((each) => each.name.replace(/ \d+$/, '') === name).length;
    const column = this.known.size;
    this.known.set(key, { column, key, name: namesakes > 0 ? `${name} ${namesakes + 1}` : name, selects: false });
    return column;
  }
}

const groupOf = (item: Element, list: Element) => closest(item, (box) => parentOf(box) === list);

const membersByGroup = (list: Element) => Map.groupBy(itemsOf(list), (item) => groupOf(item, list));

/** The outermost elements that have words or a field of their own, and the boxes that are left blank. */
function partsOf(box: Element, card: Element, cache: DomCache): Element[] {
  const isCommand =
    matches(box, 'button:not(:is(h1, h2, h3, h4, h5, h6) > :only-child)') &&
    box.textContent.trim() !== card.textContent.trim();
  if (OPAQUE_TAGS.has(box.localName) || isCommand || isTerm(box, card) || isReply(box, card) || !isVisible(box, cache))
    return [];
  // A shop draws a price's sign and cents apart.
  if (box.childElementCount > 1 && PRICE.test(box.textContent)) return [box];
  const hasOwn = childrenOf(box).some((child) =>
    isText(child)
      ? /[\p{L}\p{N}]/u.test(child.data)
      : isElement(child) && matches(child, 'input:not([type=hidden]), select'),
  );
  const isBlank = box.childElementCount === 0 && matches(box, 'div, span') && /^[\s–—-]*$/.test(box.textContent);
  return hasOwn || isBlank ? [box] : elementsOf(box).flatMap((child) => partsOf(child, card, cache));
}

/** One that holds a link is a record's title, and names no value. In a chat, what ends in a colon is a speaker. */
function isTerm(box: Element, card: Element): boolean {
  if (box.localName === 'dt') return !box.querySelector('a[href]');
  const words = box.textContent.trim();
  if (box.firstElementChild || !box.nextElementSibling || words.length > LONGEST_LABEL || !/\p{L} ?[:：]$/u.test(words))
    return false;
  const isSpeaker = matches(box, 'a, time + *, [class*=author i], [class*=user i], [class*=nick i], [class*=sender i]');
  return !isSpeaker && !card.textContent.trimStart().startsWith(words);
}

function termOf(part: Element, card: Element): string | undefined {
  const value = closest(part, (box) => box === card || parentOf(box)?.childElementCount !== 1);
  const term = value !== card && value?.previousElementSibling;
  return term && isTerm(term, card) ? redact(tidy(term.textContent)).replace(/ ?[:：]$/, '') : undefined;
}

function kindOfPart(part: Element, card: Element): string {
  const within = (selector: string) => closest(part, (box) => box === card || matches(box, selector));
  const named = within('[itemprop], [class]');
  const byKind = FIELD_NAMES.find(([selector]) => within(selector) !== card)?.[1];
  if (!named || named === card) return byKind ?? 'text';
  return named.getAttribute('itemprop') ?? byKind ?? (shapeOf(named).replace(/^[^.]*\./, '') || 'text');
}
