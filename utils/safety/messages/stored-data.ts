// Tells the user's own data in a page's storage from caches and view state. Runs in pages too.
import { isRecord } from '../../lib/text';
import { toWords } from '../vocabulary/words';
import { fieldsIn, unpacked } from './message';
import { DISPOSABLE } from './words';

const MAX_DEPTH = 6;
/** One word under such a key says what is open, however the key is spelt. */
const CHOICE_KEY = /mode$/i;

/** By the name of a key, a store or a database. Libraries mark their own with an underscore or a dollar sign. */
export const isDisposable = (name: string): boolean => /^[_$]/.test(name) || DISPOSABLE.test(toWords(name));

/** More than a switch, a counter or a random id. */
export function holdsData(value: string | null): value is string {
  return value !== null && !/^(true|false|null|undefined|-?[\d.]*|\[]|{}|""|[\da-f-]{16,})$/i.test(value);
}

/** Whether the user loses something if the text under `key` is replaced by `after`, or by nothing. */
export function isLoss(key: string, before: string | null, after: string | null): boolean {
  if (isDisposable(key) || !holdsData(before) || (CHOICE_KEY.test(key) && /^\w+$/.test(before))) return false;
  return after === null || (after.length < before.length && losesRecords(before, after));
}

/** Whether saving `after` in place of `before` leaves fewer records, as when a list is stored without one of them. */
export function losesRecords(before: unknown, after: unknown, depth = 0): boolean {
  const [old, next] = [unpacked(before), unpacked(after)];
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(old)) {
    const kept: unknown[] = Array.isArray(next) ? next : [];
    // Deeper down, a list of plain values is a record's tags or the ids of what is selected.
    if (kept.length < old.length) return depth === 0 || old.some(isRecord);
    return kept.length === old.length && countRecords(kept) < countRecords(old);
  }
  if (!isRecord(old)) return false;
  const total = countRecords(old);
  if (total > 1 && countRecords(next) >= total) return false;
  const kept = isRecord(next) ? next : {};
  if (depth === 0 && isStartedOver(old, kept)) return true;
  const hasShrunk = Object.keys(kept).length < Object.keys(old).length;
  return Object.entries(old).some(([key, value]) => {
    if (isDisposable(key)) return false;
    return key in kept
      ? losesRecords(value, kept[key], depth + 1)
      : hasShrunk && (depth === 0 ? holdsValue(value) : countRecords(value) > 0);
  });
}

/** Several values go back to nothing at once, as when a saved game is replaced by a new one. */
function isStartedOver(old: Record<string, unknown>, next: Record<string, unknown>): boolean {
  const isBlank = (value: unknown) => value === '' || value === 0 || value === 1;
  const wiped = Object.keys(old).filter(
    (key) => !isDisposable(key) && old[key] && !isBlank(old[key]) && isBlank(next[key]),
  );
  return wiped.length > 1;
}

/** A switch that is dropped is no loss, and neither is an empty list. */
const holdsValue = (value: unknown): boolean =>
  typeof value === 'object' ? countRecords(value) > 0 : Boolean(value) && value !== true;

/** Whether a store that is cleared and filled again still has one of the records that it had, perhaps edited. */
export function keepsAny(before: unknown[], after: unknown[]): boolean {
  const leavesOf = (record: unknown) => fieldsIn(record).map(({ name, value }) => `${name}=${value}`);
  const saved = new Set(after.flatMap(leavesOf));
  return before.map(leavesOf).some((leaves) => 2 * leaves.filter((leaf) => saved.has(leaf)).length >= leaves.length);
}

/** A card that moves between two columns leaves their total as it was. */
function countRecords(value: unknown, depth = 0): number {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return 0;
  return Object.values(value).reduce(
    (sum: number, each) => sum + countRecords(each, depth + 1),
    isRecord(value) ? 1 : 0,
  );
}
