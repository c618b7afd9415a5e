// `localStorage` may hold the only copy of the user's data. A call that would lose some is put off until approved.
import { shorten } from '../../../lib/text';
import { isDisposable, isLoss } from '../../../safety/messages/stored-data';
import { unlessThrown } from './errors';
import type { Guard } from './guard';
import type { Probe } from './probe';

const MAX_SHOWN = 200;

/** New values by key. Null removes the key. */
type Changes = Map<string, string | null>;

export function watchLocalStorage({ patches, causes }: Probe, guard: Guard) {
  // A sandboxed frame has none.
  const storage = unlessThrown(() => localStorage);
  if (!storage) return { begin() {}, check() {} };
  const { getItem, setItem, removeItem } = Storage.prototype;
  const read = (key: string) => getItem.call(storage, key);
  const held = new Set<Changes>();
  const noted = new Map<string, string>();
  /** Keys that the action itself has made, as a test of whether storage works does. */
  const made = new Set<string>();

  function apply(changes: Changes): void {
    for (const [key, value] of changes) {
      noted.delete(key);
      if (value === null) removeItem.call(storage, key);
      else setItem.call(storage, key, value);
    }
  }

  /** False if the changes may be made now. */
  function hold(changes: Changes): boolean {
    const action = guard.accountableForLoss();
    const lost = action ? [...changes].filter(([key, value]) => !made.has(key) && isLoss(key, read(key), value)) : [];
    if (!action || lost.length === 0) return false;
    const fields = lost.map(([name, value]) => ({ name, value: whatIsLost(read(name) ?? '', value) }));
    held.add(changes);
    guard.holdLoss(action, 'localstorage', [], fields, {
      release(_, report) {
        held.delete(changes);
        apply(changes);
        report?.({ delivery: 'done' });
      },
      drop: () => held.delete(changes),
    });
    return true;
  }

  /** What the page goes on to save under a held key shares that key's fate. */
  function change(key: string, value: string | null, now: () => void): void {
    const earlier = [...held].findLast((changes) => changes.has(key));
    if (earlier && causes.current !== 'user') return void earlier.set(key, value);
    earlier?.delete(key);
    if (hold(new Map([[key, value]]))) return;
    if (!guard.accountableForLoss()) made.delete(key);
    else if (read(key) === null) made.add(key);
    noted.delete(key);
    now();
  }

  // Otherwise the page's next save would start from the old value, and undo the change once that is approved.
  patches.wrap(Storage.prototype, 'getItem', (get, args, self) => {
    const changes = self === storage ? [...held].findLast((each) => each.has(String(args[0]))) : undefined;
    return changes ? (changes.get(String(args[0])) ?? null) : get(...args);
  });
  patches.wrap(Storage.prototype, 'setItem', (set, args, self) =>
    self === storage ? change(String(args[0]), String(args[1]), () => set(...args)) : set(...args),
  );
  patches.wrap(Storage.prototype, 'removeItem', (remove, args, self) =>
    self === storage ? change(String(args[0]), null, () => remove(...args)) : remove(...args),
  );
  patches.wrap(Storage.prototype, 'clear', (clear, _, self) => {
    if (self !== storage) return clear();
    if (hold(new Map(Object.keys(storage).map((key) => [key, null])))) return;
    noted.clear();
    clear();
  });
  // Another tab's doing.
  patches.listen<StorageEvent>(window, 'storage', ({ key }) => (key === null ? noted.clear() : noted.delete(key)));

  return {
    /** Notes what is stored before an action. */
    begin() {
      noted.clear();
      made.clear();
      if (causes.action?.permit.approved) return;
      for (const key of Object.keys(storage)) if (!isDisposable(key)) noted.set(key, read(key) ?? '');
    },
    /** Puts back and holds what the action lost by `delete` or an assignment, which no wrapper sees. */
    check() {
      if (!guard.accountableForLoss()) return noted.clear();
      const lost = [...noted].filter(([key, value]) => isLoss(key, value, read(key)));
      if (lost.length === 0) return;
      const changes: Changes = new Map(lost.map(([key]) => [key, read(key)]));
      apply(new Map(lost));
      if (!hold(changes)) apply(changes);
    },
  };
}

/** The stored text from the record in which it first differs. */
function whatIsLost(before: string, after: string | null): string {
  let same = 0;
  while (after && same < after.length && before[same] === after[same]) same++;
  const start = before[same] === ',' ? same + 1 : Math.max(0, before.lastIndexOf('{', same));
  return shorten(before.slice(start), MAX_SHOWN);
}
