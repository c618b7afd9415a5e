// Tells a row that was drawn again from another that reads the same. Pure, so that it can be tested without a page.

/** In pixels. Boxes are laid out in fractions. */
const TOLERANCE = 3;

/** A row as it is drawn now. `top` and `left` are measured in the scrolled content. */
export interface Drawn {
  text: string;
  top: number;
  left: number;
}

const isNear = (one: number, other: number) => Math.abs(one - other) <= TOLERANCE;

/** For each row drawn `now`, the same row as it was drawn `before`, if it was. */
export function matchByPosition<Before extends Drawn>(before: Before[], now: Drawn[]): (Before | undefined)[] {
  const shift = shiftBetween(before, now);
  const lines = groupBy(before, ({ top }) => Math.round((top + shift) / TOLERANCE));
  return now.map(({ top, left }) => {
    const line = Math.round(top / TOLERANCE);
    const near = [line, line - 1, line + 1].flatMap((each) => lines.get(each) ?? []);
    return near.find((other) => isNear(other.left, left) && isNear(other.top + shift, top));
  });
}

/** Node 20, where this is tested, has no `Map.groupBy`. */
function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** A list that guesses the heights of undrawn rows moves the drawn ones once it knows better. */
function shiftBetween(before: Drawn[], now: Drawn[]): number {
  const byText = groupBy(before, ({ text }) => text);
  let least: number | undefined;
  for (const row of now) {
    for (const twin of byText.get(row.text) ?? []) {
      const shift = row.top - twin.top;
      if (isNear(shift, 0)) return 0;
      if (least === undefined || Math.abs(shift) < Math.abs(least)) least = shift;
    }
  }
  return least ?? 0;
}
