import { endpointOf } from '../../../protocol/probe-marks';

const SCRIPTED = new Set(['fetch', 'xmlhttprequest', 'beacon']);
const LONGEST_PERIOD_MS = 120_000;

/** The endpoints that the page was calling at a steady pace before the probe came, from the browser's own record. */
export function recurringEndpoints(): string[] {
  const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const calls = Map.groupBy(
    entries.filter(({ initiatorType }) => SCRIPTED.has(initiatorType)),
    ({ name }) => endpointOf(name),
  );
  // The record holds the first 250 requests, so a full one ends long before now.
  const recordEnd = entries.length >= 250 ? (entries.at(-1)?.startTime ?? 0) : performance.now();
  return [...calls].flatMap(([endpoint, times]) => {
    const last = times.at(-1)?.responseEnd ?? 0;
    const period = last - (times.at(-2)?.responseEnd ?? 0);
    const isStillDue = period < LONGEST_PERIOD_MS && recordEnd - last < period * 1.5 + 250;
    return isStillDue ? [endpoint] : [];
  });
}
