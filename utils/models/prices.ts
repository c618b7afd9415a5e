import type { Usage } from '../protocol/events';
import type { Profile } from '../protocol/profiles';
import { isHosted } from './presets';
import table from './price-table.json';
import type { Counts } from './wires/wire';

/** US dollars for a million tokens. */
export type Price = NonNullable<Profile['price']> & { cacheWrite?: number };

interface Listing {
  window?: number;
  /** The last that applies holds: `from` that day on, for a prompt `above` that many tokens. */
  prices: (Price & { from?: string; above?: number })[];
}

const LISTINGS: Record<string, Record<string, Listing> | undefined> = table.providers;
export const PRICE_SOURCE = table.source;
/** For a hosted model of unknown price: that of the dearest models in common use, so that a limit on money binds. */
export const ASSUMED_PRICE: Price = { input: 10, cached: 2.5, cacheWrite: 12.5, output: 50 };

type Named = Pick<Profile, 'provider' | 'model'>;

/** A dated snapshot costs what its model does, unless it is listed itself. */
export function listingOf({ provider, model }: Named): Listing | undefined {
  const listings = new Map(Object.entries(LISTINGS[provider] ?? {}));
  const id = model.replace(/^models\//, '');
  return listings.get(id) ?? listings.get(id.replace(/-(\d{8}|\d{4}-\d\d-\d\d)$/, ''));
}

/** Today's price for a prompt of this many tokens. */
export function listedPrice(model: Named, input: number): Price | undefined {
  const applies = ({ from, above }: Listing['prices'][number]) =>
    (!from || Date.parse(from) <= Date.now()) && (!above || input > above);
  return listingOf(model)?.prices.findLast(applies);
}

function costOf({ input, cached, cacheWritten, output }: Counts, price: Price): number {
  const fresh = Math.max(0, input - cached - cacheWritten);
  const written = cacheWritten * (price.cacheWrite ?? price.input);
  return (fresh * price.input + cached * price.cached + written + output * price.output) / 1e6;
}

/** The user's own price comes first, then the provider's figure, the price that it `quoted`, and the table. */
export function usageOf(counts: Counts, profile: Profile, quoted?: Price): Usage {
  const tokens = { input: counts.input, cached: counts.cached, output: counts.output };
  if (!profile.price && counts.dollars !== undefined) return { ...tokens, dollars: counts.dollars };
  const price = profile.price ?? quoted ?? listedPrice(profile, counts.input);
  if (price) return { ...tokens, dollars: costOf(counts, price) };
  return isHosted(profile) ? { ...tokens, dollars: costOf(counts, ASSUMED_PRICE), estimated: true } : tokens;
}
