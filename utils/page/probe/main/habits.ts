import { endpointOf } from '../../../lib/addresses';
import { pageLoad } from '../../../lib/page-load';

const SCRIPTED = new Set(['fetch', 'xmlhttprequest', 'beacon']);
const LONGEST_PERIOD_MS = 120_000;
/** A first request this long after the load came from a timer. An earlier one fetched the page's data. */
const AFTER_LOAD_MS = 200;
/** Browsers record this many requests, and no later ones. */
const RECORD_SIZE = 250;

/** What a page requests of its own accord. */
export class Habits {
  /** From the browser's record, which names no method. */
  readonly earlier = recurringEndpoints();
  private readonly reads = new Set<string>();
  private readonly writes = new Set<string>();

  learn(url: string, isWrite: boolean): void {
    (isWrite ? this.writes : this.reads).add(endpointOf(url));
  }

  calls(url: string): boolean {
    return [this.earlier, this.reads, this.writes].some((endpoints) => endpoints.has(endpointOf(url)));
  }

  /** A list that is polled is often written to at the same address. */
  writesTo(url: string): boolean {
    const endpoint = endpointOf(url);
    return this.writes.has(endpoint) || (this.earlier.has(endpoint) && !this.reads.has(endpoint));
  }
}

/** The endpoints that the page was calling at a steady pace before the probe came. */
function recurringEndpoints(): Set<string> {
  const page = pageLoad();
  const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const recordEnd = entries.length >= RECORD_SIZE ? (entries.at(-1)?.startTime ?? 0) : performance.now();
  const loadedAt = page?.loadEventEnd || recordEnd;
  const scripted = entries.filter(({ initiatorType }) => SCRIPTED.has(initiatorType));

  const isRecurring = (calls: PerformanceResourceTiming[]): boolean => {
    const last = calls.at(-1)?.responseEnd ?? 0;
    const period = last - (calls.at(-2)?.responseEnd ?? 0);
    if (calls.length === 1 && (calls[0]?.startTime ?? 0) < loadedAt + AFTER_LOAD_MS) return false;
    return period < LONGEST_PERIOD_MS && recordEnd - last < period * 1.5 + 250;
  };
  const byEndpoint = [...Map.groupBy(scripted, ({ name }) => endpointOf(name))];
  return new Set(byEndpoint.flatMap(([endpoint, calls]) => (isRecurring(calls) ? endpoint : [])));
}
