import type { Usage } from '../protocol/events';
import type { Profile } from '../protocol/profiles';
import table from './price-table.json';
import type { Counts } from './wires/wire';

/** US dollars for a million tokens. */
export type Price = NonNullable<Profile['price']> & { cacheWrite?: number };
type Listing = Price & { window?: number };

const LISTINGS: Record<string, Record<string, Listing> | undefined> = table.providers;
export const PRICE_SOURCE = table.source;

/** A dated snapshot costs what its model does, unless it is listed itself. */
export function listingOf({ provider, model }: Pick<Profile, 'provider' | 'model'>): Listing | undefined {
  const listings = new Map(Object.entries(LISTINGS[provider] ?? {}));
  const id = model.replace(/^models\//, '');
  return listings.get(id) ?? listings.get(id.replace(/-(\d{8}|\d{4}-\d\d-\d\d)$/, ''));
}

function costOf({ input, cached, cacheWritten, output }: Counts, price: Price): number {
  const fresh = Math.max(0, input - cached - cacheWritten);
  const written = cacheWritten * (price.cacheWrite ?? price.input);
  return (fresh * price.input + cached * price.cached + written + output * price.output) / 1e6;
}

/** The user's own price comes first, then the provider's figure, then the table. With none, the cost is unknown. */
export function usageOf(counts: Counts, profile: Profile): Usage {
  const price = profile.price ?? (counts.dollars === undefined ? listingOf(profile) : undefined);
  const dollars = price ? costOf(counts, price) : counts.dollars;
  return {
    input: counts.input,
    cached: counts.cached,
    output: counts.output,
    ...(dollars !== undefined && { dollars }),
  };
}

export function addUsage(first: Usage, second: Usage): Usage {
  const isPriced = first.dollars !== undefined || second.dollars !== undefined;
  return {
    ...first,
    ...second,
    input: first.input + second.input,
    cached: first.cached + second.cached,
    output: first.output + second.output,
    ...(isPriced && { dollars: (first.dollars ?? 0) + (second.dollars ?? 0) }),
  };
}
