import { Failure } from '../../lib/failure';
import type { RefSupply } from '../../protocol/page';
import type { RefDigests } from '../../protocol/page-reading';
import { describeInPlace } from './describe';
import { DomCache } from './dom-cache';
import {
  hasGrownRow,
  hasLostHint,
  isSameRow,
  lastingKeyOf,
  type Meaning,
  meaningOf,
  signatureOf,
  siteKeyOf,
} from './meaning';
import { isSiteNavigation } from './regions';
import { descendantsOf } from './tree';
import { isVisible } from './visibility';

const MOST_LOOK_ALIKES = 5;

interface Entry {
  ref: string;
  element: WeakRef<Element>;
  meaning: Meaning;
  /** Another control meant just the same, so once its node is gone nothing tells which is which. */
  hasTwin: boolean;
}

/** The refs of one document. A ref names a meaning, and follows it from node to node. */
export class Refs {
  private readonly byRef = new Map<string, Entry>();
  private readonly bySignature = new Map<string, Entry>();
  private readonly byElement = new WeakMap<Element, Entry>();
  private inherited: RefDigests | undefined;

  constructor(private readonly supply: RefSupply) {}

  refOf(element: Element, cache = new DomCache()): string {
    const meaning = meaningOf(element, cache);
    const own = this.byElement.get(element);
    if (own && this.stillMeans(own, element, meaning, cache)) return this.bind(own, element, meaning);

    const known = this.bySignature.get(signatureOf(meaning));
    const isHeir = known && !known.hasTwin && known.meaning.slot === meaning.slot && !this.holderOf(known, cache);
    if (isHeir) return this.bind(known, element, meaning);
    if (known) known.hasTwin = true;
    const ref = this.inheritedRef(element, meaning, cache) ?? `${this.supply.prefix}${this.supply.next++}`;
    return this.bind({ ref, element: new WeakRef(element), meaning, hasTwin: known !== undefined }, element, meaning);
  }

  /** The element that a ref stands for now. Throws a `Failure`, with the fresh state, rather than guess. */
  resolve(ref: string): Element {
    const entry = this.byRef.get(ref);
    if (!entry) throw new Failure(`There is no [${ref}] on this page.`, 'Use find or read_page to get a current ref.');
    const cache = new DomCache();
    const holder = this.holderOf(entry, cache);
    if (holder) return holder;

    const node = entry.element.deref();
    if (node?.isConnected) {
      const now = describeInPlace(node, this, cache);
      throw new Failure(`Ref ${ref} is stale: its element has changed, so nothing was done.`, `It is now:\n${now}`);
    }
    const lookAlikes = this.lookAlikesOf(entry, cache);
    const heirs = lookAlikes.filter((element) => this.stillMeans(entry, element, meaningOf(element, cache), cache));
    const [heir] = heirs;
    if (heir && heirs.length === 1 && !entry.hasTwin && !this.byElement.has(heir)) {
      this.bind(entry, heir, meaningOf(heir, cache));
      return heir;
    }
    entry.hasTwin ||= heirs.length > 1;
    const lines = lookAlikes.slice(0, MOST_LOOK_ALIKES).map((element) => describeInPlace(element, this, cache));
    const next = lines.length > 0 ? `Others like it:\n${lines.join('\n')}` : 'Use find or read_page.';
    throw new Failure(`Ref ${ref} is stale: its element is no longer on the page, so nothing was done.`, next);
  }

  /** What the next document needs in order to give the same controls the same refs. */
  digestsOf(elements: Element[], keyOf: typeof lastingKeyOf, cache: DomCache): RefDigests {
    const entries = elements.flatMap((element) => this.byElement.get(element) ?? []).filter(({ hasTwin }) => !hasTwin);
    return Object.fromEntries(entries.map(({ meaning, ref }) => [keyOf(meaning, cache), ref]));
  }

  /** During `read`, a control that the last document had too takes its ref. Only a document's first reading inherits. */
  inheriting<Result>(refDigests: RefDigests | undefined, read: () => Result): Result {
    this.inherited = this.byRef.size === 0 ? refDigests : undefined;
    try {
      return read();
    } finally {
      this.inherited = undefined;
    }
  }

  private inheritedRef(element: Element, meaning: Meaning, cache: DomCache): string | undefined {
    const { inherited } = this;
    if (!inherited) return undefined;
    const ofSite = isSiteNavigation(cache.at(element)) ? inherited[siteKeyOf(meaning)] : undefined;
    const ref = inherited[lastingKeyOf(meaning, cache)] ?? ofSite;
    return ref !== undefined && !this.byRef.has(ref) ? ref : undefined;
  }

  /** The entry's node, if it is still on the page and means the same. */
  private holderOf(entry: Entry, cache: DomCache): Element | undefined {
    const element = entry.element.deref();
    if (!element?.isConnected) return undefined;
    const now = meaningOf(element, cache);
    // What is hidden has no name to compare, and whoever acts on it will find it hidden.
    if (!isVisible(element, cache)) now.label = entry.meaning.label;
    return this.stillMeans(entry, element, now, cache) ? element : undefined;
  }

  private stillMeans(entry: Entry, element: Element, now: Meaning, cache: DomCache): boolean {
    const signature = signatureOf(now);
    const isOwnNode = entry.element.deref() === element;
    if (!isOwnNode && now.slot !== entry.meaning.slot) return false;
    if (signature === signatureOf(entry.meaning)) return true;
    const isAnothers = (this.bySignature.get(signature) ?? entry) !== entry;
    if (isAnothers) return false;
    if (isOwnNode && (hasGrownRow(entry.meaning, now) || hasLostHint(entry.meaning, now, element))) return true;
    return isSameRow(entry.meaning, now, element, cache);
  }

  private lookAlikesOf({ meaning }: Entry, cache: DomCache): Element[] {
    return [...descendantsOf(document.documentElement)].filter((element) => {
      if (element.localName !== meaning.tag || !isVisible(element, cache)) return false;
      return meaningOf(element, cache).label === meaning.label;
    });
  }

  private bind(entry: Entry, element: Element, meaning: Meaning): string {
    const previous = entry.element.deref();
    if (previous !== element) {
      if (previous && this.byElement.get(previous) === entry) this.byElement.delete(previous);
      entry.element = new WeakRef(element);
    }
    entry.meaning = meaning;
    this.byRef.set(entry.ref, entry);
    this.bySignature.set(signatureOf(meaning), entry);
    this.byElement.set(element, entry);
    return entry.ref;
  }
}
