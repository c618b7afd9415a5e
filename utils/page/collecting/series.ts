// Which of the boxes around an element is its record, where no table says so.
import { matches } from '../dom/members';
import { ancestorsOf, parentOf } from '../dom/tree';
import {
  areAlike,
  areFields,
  boxOf,
  coreOf,
  elementsOf,
  ITEMS,
  isBand,
  itemsOf,
  LISTS,
  ownItemsOf,
  shapeOf,
  textsOf,
} from './items';

/** From a record's own list up to the one that has the other bands, groups or comments too. */
const MOST_LEVELS = 8;
const MOST_PEERS = 5;
const MOST_FIELDS = 8;

const isRecord = (box: Element) => matches(box, ITEMS) || textsOf(box).length > 1;

/** The list of records that an element holds or is part of. */
export function seriesAt(element: Element): Element | undefined {
  const own = itemsOf(element);
  if (own.length > 1 && own.every(isRecord) && !matches(element, ITEMS)) return element;
  const candidates = ancestorsOf(element).filter(isOneOfSeries).toArray();
  // The parts of one record may look like a series too.
  const record = candidates.find((box) => hasLikePeer(box) && !isField(box)) ?? candidates[0];
  if (!record) return undefined;
  const around = ancestorsOf(record).drop(1).take(MOST_LEVELS).toArray();
  return around.findLast((list) => itemsOf(list).includes(record)) ?? around[0];
}

function isOneOfSeries(box: Element): boolean {
  const parent = parentOf(box);
  if (!parent || !isRecord(box)) return false;
  const items = ownItemsOf(parent);
  const isOne =
    items.length > 1
      ? !isCellOf(parent, box)
      : matches(box, ITEMS) && !matches(parent, ITEMS) && !isOneOfSeveral(parent);
  return items.includes(box) && isOne;
}

/** Those that say they are items need not be alike. */
function hasLikePeer(box: Element): boolean {
  const peers = ownItemsOf(parentOf(box) ?? box).filter((peer) => peer !== box);
  const isLike = (peer: Element) => matches(box, ITEMS) || (shapeOf(peer) === shapeOf(box) && areAlike(peer, box));
  return peers.slice(0, MOST_PEERS).some(isLike);
}

/** Another record has a series like this one's, with the same labels. */
function isField(box: Element): boolean {
  const holder = parentOf(box) ?? box;
  const fields = itemsOf(holder);
  if (fields.length > MOST_FIELDS) return false;
  const isTwin = (other: Element) =>
    other !== holder &&
    shapeOf(other) === shapeOf(holder) &&
    other.textContent !== holder.textContent &&
    areFields([fields, itemsOf(other)]);
  return [...document.getElementsByTagName(holder.localName)].some(isTwin);
}

/** As a column of a grid is, which wraps one card. */
function isOneOfSeveral(wrapper: Element): boolean {
  const outer = wrapper.childElementCount === 1 && !matches(wrapper, LISTS) ? parentOf(wrapper) : null;
  const peers = outer ? itemsOf(outer) : [];
  return peers.length > 1 && peers.includes(wrapper);
}

/** The like parts of one item stand side by side, as a row's cells do. */
function isCellOf(item: Element, part: Element): boolean {
  if (matches(part, ITEMS) || isBand(item)) return false;
  const cells = elementsOf(item);
  if (!cells.every((each) => boxOf(each).top < boxOf(part).bottom)) return false;
  if (matches(item, 'li')) return true;
  // Cards stand side by side too, but each of them has several things to say.
  const hasPlainCell = cells.some((cell) => textsOf(cell).length < 2);
  const row = ancestorsOf(item).find((box) => parentOf(box)?.childElementCount !== 1) ?? item;
  const peers = itemsOf(parentOf(row) ?? row);
  const isInLine = cells.every((each) => boxOf(each).bottom > boxOf(part).top);
  const hasLikeRows = peers.filter((peer) => coreOf(peer).childElementCount === cells.length).length > 1;
  return hasPlainCell && isInLine && peers.includes(row) && hasLikeRows;
}
