// Which elements are the items of a list that is no table.
import { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { HEADINGS, piecesOf } from '../dom/rows';
import { childrenOf, descendantsOf, isElement } from '../dom/tree';

export const LISTS = 'ul, ol, [role=list], [role=feed], [role=listbox]';
export const ITEMS = 'li, article, [role=listitem], [role=article], [role=option]';
/** What follows a term that is a link, and so a record's title. */
export const DEFINED = 'dt:has(a[href]) + dd';
const CARD_TITLES = `${HEADINGS}, h5, [class*=title i], [class*=price i]`;
export const MOST_WRAPPERS = 4;
const MOST_COMPARED = 40;
/** A name, a count and a sum, say. */
const MOST_HEADING_TEXTS = 4;
const LEAST_RECORD_TEXTS = 3;

export const elementsOf = (element: Element) => childrenOf(element).filter(isElement);

/** Later classes tend to be states, such as "odd" or "selected", and digits tend to be ids. */
export const shapeOf = (element: Element) =>
  `${element.localName}.${element.getAttribute('class')?.trim().split(/\s+/)[0]?.replace(/\d+/g, '') ?? ''}`;

/** A row of a CSS grid has no box of its own. */
export function boxOf(row: Element): DOMRect {
  const box = row.getBoundingClientRect();
  return box.height === 0 && row.firstElementChild ? row.firstElementChild.getBoundingClientRect() : box;
}

const piecesIn = (box: Element) => piecesOf(new DomCache().at(box));

/** The first texts in an element. */
export const textsOf = (box: Element): string[] => piecesIn(box).all;

/** Also those in its bands or groups, and the replies under its comments. */
export function itemsOf(list: Element): Element[] {
  const items = ownItemsOf(list);
  const [first, second] = items;
  if (!first) return items;
  if (second && !matches(first, ITEMS) && first.childElementCount > 1 && items.every(isBand))
    return items.flatMap(elementsOf);
  return membersOf(items) ?? withReplies(list, items);
}

/** Those that say they are items, or else the commonest kind of child. */
export function ownItemsOf(list: Element): Element[] {
  let children = elementsOf(list);
  // A list that draws only what is in view wraps its items in a box of the whole height.
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const [only, second] = children;
    if (!only || second || matches(only, ITEMS) || !matches(list, LISTS)) break;
    children = elementsOf(only);
  }
  const declared = children.filter((child) => matches(child, `${ITEMS}, ${DEFINED}`));
  if (declared.length > 0) return declared;
  const drawn = children.filter((child) => !matches(child, 'script, style, template, br, hr'));
  const kinds = [...Map.groupBy(drawn, shapeOf).values()];
  // An empty box, such as an anchor, may come with each item.
  const sizeOf = (kind: Element[]) => (kind.some((child) => child.hasChildNodes()) ? kind.length : 0.5);
  const [model] = kinds.reduce((most, kind) => (most.length === 0 || sizeOf(kind) > sizeOf(most) ? kind : most), []);
  return drawn.filter((child) => model && isOfKind(child, model));
}

/** A card's first class may say that it is odd or featured. It then shares another, and a kind of part. */
function isOfKind(box: Element, model: Element): boolean {
  if (shapeOf(box) === shapeOf(model)) return true;
  const parts = elementsOf(model).map(shapeOf);
  const shared = elementsOf(box).filter((part) => parts.includes(shapeOf(part)));
  return shared.length > parts.length / 2 && [...box.classList].some((name) => model.classList.contains(name));
}

/** Whether two boxes are mostly made of the same kinds of part. */
export function areAlike(one: Element, other: Element): boolean {
  const kindsIn = (box: Element) => new Set(descendantsOf(box).take(MOST_COMPARED).map(shapeOf));
  const [ones, others] = [kindsIn(one), kindsIn(other)];
  return ones.intersection(others).size * 2 >= Math.max(ones.size, others.size);
}

/** A page may set its cards out in bands of three or four. */
export function isBand(box: Element): boolean {
  const cards = elementsOf(box);
  return new Set(cards.map(shapeOf)).size === 1 && cards.every((card) => card.querySelector(CARD_TITLES));
}

/** If these are groups, such as the days of a statement, the records under all their headings. */
function membersOf(groups: Element[]): Element[] | undefined {
  const model = groups.length > 1 ? groups.values().take(3).map(recordsIn).find(Boolean)?.[0] : undefined;
  if (!model) return undefined;
  const isMember = (box: Element) => shapeOf(box) === shapeOf(model) && areAlike(box, model);
  const within = (box: Element): Element[] => elementsOf(box).flatMap((part) => (isMember(part) ? part : within(part)));
  const contents = groups.map((group) => {
    const holder = within(group)[0]?.parentElement;
    return { group, members: holder ? elementsOf(holder).filter((each) => isOfKind(each, model)) : [] };
  });
  const filled = contents.map(({ members }) => members).filter(({ length }) => length > 0);
  if (filled.length < 2 || areFields(filled)) return undefined;
  if (contents.some(({ group, members }) => countOwnTexts(group, members) > MOST_HEADING_TEXTS)) return undefined;
  // An order with no lines is still a record, and an empty column of a board is none.
  return contents.flatMap(({ group, members }) =>
    members.length === 0 && countOwnTexts(group, members) >= LEAST_RECORD_TEXTS ? group : members,
  );
}

const countOwnTexts = (group: Element, members: Element[]): number =>
  partsBeside(group, members).flatMap((part) => piecesIn(part).plain).length;

/** Two or more records that follow a heading, in the box or in a list of its own. */
function recordsIn(group: Element): Element[] | undefined {
  const holders = [group, ...elementsOf(group).flatMap((part) => [part, ...elementsOf(part).slice(0, 1)])];
  return holders
    .slice(0, MOST_COMPARED)
    .map(ownItemsOf)
    .find(([first, second]) => {
      if (!first || !second || textsOf(first).length < LEAST_RECORD_TEXTS || !areAlike(first, second)) return false;
      return textsOf(group)[0] !== textsOf(first)[0];
    });
}

/** The parts of a group that are neither its members nor its controls. */
export function partsBeside(group: Element, members: Element[]): Element[] {
  const own = new Set(members);
  const rest = elementsOf(group).filter((part) => !own.has(part) && !matches(part, 'button'));
  return rest.flatMap((part) => (part.contains(members[0] ?? null) ? partsBeside(part, members) : part));
}

/** Each of these series begins its first two items with the same labels, as the fields of records do. */
export function areFields(series: Element[][]): boolean {
  const labelOf = (item: Element) => {
    const [label = '', ...values] = textsOf(item);
    return values.length < LEAST_RECORD_TEXTS && /^\p{L}\D*$/u.test(label) ? label : '';
  };
  const [labels = [], others] = series.slice(0, 2).map((items) => items.slice(0, 2).map(labelOf));
  return labels.every(Boolean) && labels[0] !== labels[1] && labels.join() === others?.join();
}

/** Whether `part` is an item of the same kind inside `item`. */
export const isReply = (part: Element, item: Element): boolean =>
  part !== item &&
  part.hasAttribute('class') &&
  shapeOf(part) === shapeOf(item) &&
  matches(part, ITEMS) &&
  textsOf(part).length >= LEAST_RECORD_TEXTS &&
  areAlike(part, item);

function withReplies(list: Element, items: Element[]): Element[] {
  if (!list.querySelector(`:scope :is(${ITEMS}) :is(${ITEMS})`)) return items;
  return items.flatMap((item) => [item, ...[...item.querySelectorAll(ITEMS)].filter((part) => isReply(part, item))]);
}

/** An item without the boxes that only wrap it. */
export function coreOf(item: Element): Element {
  const [only, another] = elementsOf(item).filter((part) => part.checkVisibility());
  const hasOwnText = childrenOf(item).some((node) => !isElement(node) && node.textContent?.trim());
  return only && !another && !hasOwnText && matches(only, 'div') ? coreOf(only) : item;
}
