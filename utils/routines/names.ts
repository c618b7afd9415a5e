import { fold } from '../lib/search';

/** "E-mail address" names the input `email_address`. */
export const columnKey = (name: string): string => fold(name).replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** The name that a mistyped one most likely means, if any is close. */
export function nearestName(typed: string, names: string[]): string | undefined {
  const wanted = fold(typed);
  const distances = names.map(fold).map((name) => (name.includes(wanted) ? 1 : editDistance(wanted, name)));
  const least = Math.min(...distances);
  return least <= Math.max(2, wanted.length / 3) ? names[distances.indexOf(least)] : undefined;
}

/** Levenshtein's. */
function editDistance(one: string, other: string): number {
  let previous = Array.from({ length: other.length + 1 }, (_, index) => index);
  for (let row = 0; row < one.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < other.length; column++) {
      const replacing = (previous[column] ?? 0) + Number(one[row] !== other[column]);
      current.push(Math.min(replacing, (previous[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    previous = current;
  }
  return previous[other.length] ?? 0;
}
