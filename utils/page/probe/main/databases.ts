// IndexedDB may hold the only copy of the user's data. A transaction that loses some is kept open until it is
// approved, and is rolled back otherwise.
import { shorten } from '../../../lib/text';
import type { Field } from '../../../protocol/intent';
import { fieldsIn } from '../../../safety/messages/message';
import { isDisposable, keepsAny, losesRecords } from '../../../safety/messages/stored-data';
import { type Action, isTrace } from './causes';
import { unlessThrown } from './errors';
import type { Guard } from './guard';
import type { Probe } from './probe';

const SHOWN = { records: 3, fields: 12, characters: 200 };
const LOOKUP_PATIENCE_MS = 2000;

interface Watched {
  /** The records that it saves. A page may save by clearing a store and filling it again. */
  saved: unknown[];
  /** Present while it is held: the requests whose success the page has yet to hear of. */
  withheld?: IDBRequest[];
}

export function watchDatabases({ patches, causes, work }: Probe, guard: Guard): void {
  const { count, getAll } = IDBObjectStore.prototype;
  const transactions = new WeakMap<IDBTransaction, Watched>();

  /** Makes `change`, after a look at the records that it touches. `isLoss` gets the first few, and their number. */
  function watch<Request extends IDBRequest>(
    store: IDBObjectStore,
    key: unknown,
    change: () => Request,
    isLoss: (records: unknown[], total: number, watched: Watched) => boolean,
  ): Request {
    const { transaction } = store;
    const names = [transaction.db.name, store.name];
    const isExempt =
      transaction.mode !== 'readwrite' || [...names, typeof key === 'string' ? key : ''].some(isDisposable);
    const action = isExempt ? undefined : guard.accountableForLoss();
    if (!action) return change();
    const watched = transactions.get(transaction) ?? { saved: [] };
    transactions.set(transaction, watched);

    const range = key as IDBValidKey | undefined;
    const [records, total] = [getAll.call(store, range, SHOWN.records), count.call(store, range)];
    const job = work.start(causes.current, 'database', LOOKUP_PATIENCE_MS);
    total.onerror = job.finish;
    total.onsuccess = () => {
      job.finish();
      if (watched.withheld || !isLoss(records.result, total.result, watched)) return;
      // A record may refer to itself, which JSON cannot say.
      const shown = unlessThrown(() => describe(records.result)) ?? [];
      hold(action, store, watched, names, [{ name: 'records', value: String(total.result) }, ...shown]);
    };
    const request = change();
    causes.bind(request, job.cause);
    request.addEventListener('success', (event) => {
      if (!event.isTrusted || !watched.withheld) return;
      event.stopImmediatePropagation();
      watched.withheld.push(request);
    });
    return request;
  }

  function hold(action: Action, store: IDBObjectStore, watched: Watched, names: string[], fields: Field[]): void {
    const { transaction } = store;
    const withheld: IDBRequest[] = [];
    watched.withheld = withheld;
    let conclude: (() => void) | undefined;
    // A transaction commits once it has no request left, and takes new ones only in a request's callback.
    const keepOpen = () => {
      if (conclude) conclude();
      else count.call(store, 0).onsuccess = keepOpen;
    };
    keepOpen();
    const withdraw = guard.holdLoss(action, 'indexeddb', names, fields, {
      release(cause, report) {
        const job = work.start(cause, 'commit', LOOKUP_PATIENCE_MS);
        transaction.addEventListener('complete', job.finish);
        transaction.addEventListener('complete', () => report?.({ delivery: 'done' }));
        transaction.addEventListener('abort', () => report?.({ delivery: 'closed' }));
        conclude = () => {
          watched.withheld = undefined;
          for (const request of withheld) request.dispatchEvent(new Event('success'));
        };
      },
      drop() {
        conclude = () => {
          transaction.abort();
          for (const request of withheld) request.dispatchEvent(new Event('error'));
        };
      },
    });
    transaction.addEventListener('abort', withdraw);
  }

  const { prototype } = IDBObjectStore;
  patches.wrap(prototype, 'delete', (remove, args, store) => watch(store, args[0], () => remove(...args), isRemoval));
  patches.wrap(prototype, 'clear', (clear, _, store) => watch(store, undefined, clear, isRemoval));
  patches.wrap(IDBCursor.prototype, 'delete', (remove, _, { source, primaryKey }) =>
    watch('objectStore' in source ? source.objectStore : source, primaryKey, remove, isRemoval),
  );
  for (const name of ['put', 'add'] as const) {
    patches.wrap(prototype, name, (save, args, store) => {
      const [value, key] = args;
      const watched = transactions.get(store.transaction);
      watched?.saved.push(value);
      // A store of keys and values keeps a whole list under one name.
      if (name === 'add' || typeof key !== 'string') return save(...args);
      const isLoss = ([before]: unknown[]) => losesRecords(before, value);
      return watch(store, key, () => save(...args), isLoss);
    });
  }
  // A watched transaction commits by itself, once nothing in it is held.
  patches.wrap(IDBTransaction.prototype, 'commit', (commit, _, transaction) => {
    if (!transactions.has(transaction)) commit();
  });

  function traced<Request extends IDBRequest>(request: Request): Request {
    const cause = causes.current;
    if (cause === 'user' || isTrace(cause)) causes.bind(request, cause);
    return request;
  }
  patches.wrap(IDBFactory.prototype, 'open', (open, args) => traced(open(...args)));
  patches.wrap(prototype, 'get', (get, args) => traced(get(...args)));
  patches.wrap(prototype, 'openCursor', (open, args) => traced(open(...args)));

  patches.wrap(IDBFactory.prototype, 'deleteDatabase', (remove, [name]) => {
    const action = isDisposable(String(name)) ? undefined : guard.accountableForLoss();
    if (!action) return remove(name);
    // The page needs a request now. Deleting a database that does not exist gives one, and does nothing.
    const standIn = remove(crypto.getRandomValues(new Uint32Array(4)).join('-'));
    const tell = (type: string) => standIn.dispatchEvent(new Event(type));
    standIn.addEventListener('success', (event) => event.isTrusted && event.stopImmediatePropagation());
    guard.holdLoss(action, 'indexeddb', [String(name)], [{ name: 'database', value: String(name) }], {
      release(_, report) {
        const request = remove(name);
        for (const type of ['success', 'error', 'blocked']) request.addEventListener(type, () => tell(type));
        report?.({ delivery: 'done' });
      },
      drop: () => tell('error'),
    });
    return standIn;
  });
}

function isRemoval(records: unknown[], total: number, { saved }: Watched): boolean {
  // A record may refer to itself, which JSON cannot say. Then nothing shows that it is kept.
  return unlessThrown(() => total > saved.length || (total > 0 && !keepsAny(records, saved))) ?? true;
}

function describe(records: unknown[]): Field[] {
  const fields = fieldsIn(records.length === 1 ? records[0] : records).slice(0, SHOWN.fields);
  return fields.map(({ name, value }) => ({ name, value: shorten(value, SHOWN.characters) }));
}
