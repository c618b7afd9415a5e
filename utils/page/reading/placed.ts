// A virtual grid places its rows and cells by coordinates and reuses them, so the markup's order is not the one seen.

import { CachedElement } from '../dom/cached-element';

const MOST_ITEMS = 400;
const TALLEST_CELL = 60;

/** The children of a box from the top down, if they are placed in one column. */
export function placedRowsOf(box: CachedElement): CachedElement[] | undefined {
  return placedItemsOf(box, 'left', 'width')?.sort((a, b) => a.box.top - b.box.top);
}

/** The children of a box from left to right, if they are placed side by side on one line. */
export function placedCellsOf(box: CachedElement): CachedElement[] | undefined {
  const cells = placedItemsOf(box, 'top', 'height')?.sort((a, b) => a.box.left - b.box.left);
  const isLine = cells?.every(
    ({ box: { left, height } }, index) => height <= TALLEST_CELL && left >= (cells[index - 1]?.box.right ?? left) - 1,
  );
  return isLine ? cells : undefined;
}

/** All that is in a box, if that is placed elements of one kind which share an edge and a size. */
function placedItemsOf(box: CachedElement, edge: 'left' | 'top', size: 'width' | 'height') {
  const count = box.style.position === 'static' ? 0 : box.element.childElementCount;
  if (count < 2 || count > MOST_ITEMS) return undefined;
  const items = box.contents.filter((part) => part instanceof CachedElement);
  const [first] = items;
  const isLikeFirst = (item: CachedElement) =>
    item.style.position === 'absolute' &&
    item.element.classList[0] === first?.element.classList[0] &&
    [edge, size].every((measure) => item.box[measure] === first?.box[measure]);
  const isAll = items.every(isLikeFirst) && box.contents.every((part) => 'tag' in part || !part.data.trim());
  return isAll ? items : undefined;
}
