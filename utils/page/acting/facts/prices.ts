import { pricesIn } from '../../../safety/vocabulary/prices';
import type { DomCache } from '../../dom/dom-cache';
import { dialogOf, rowOf } from '../../dom/rows';
import { textOf } from '../../dom/text';
import { ancestorsOf } from '../../dom/tree';
import { formOf } from './forms';

const MOST_PRICES = 12;
const PRICED_TEXT = 3000;
const PRICE_LEVELS = 3;

let latest: { element: Element; prices: string[]; mayHaveChanged(): boolean } | undefined;

/** A click asks at each of its events, and finding them may take reading much of the page. */
export function pricesNear(element: Element, cache: DomCache): string[] {
  if (latest?.element !== element || latest.mayHaveChanged()) {
    latest = { element, prices: findPrices(element, cache), mayHaveChanged: cache.watch() };
  }
  return latest.prices;
}

/** The amounts in the control's row, else in its dialog or form, else in the nearest box that shows any. */
function findPrices(element: Element, cache: DomCache): string[] {
  const row = rowOf(element, cache);
  const whole = dialogOf(element, cache) ?? formOf(element);
  const around = ancestorsOf(whole ?? element).take(PRICE_LEVELS + 1);
  for (const box of row ? [row] : around) {
    const prices = pricesIn(textOf(box, PRICED_TEXT, cache));
    // A total comes last.
    if (prices.length > 0) return [...new Set(prices)].slice(-MOST_PRICES);
    if (box === dialogOf(element, cache)) break;
  }
  return [];
}
