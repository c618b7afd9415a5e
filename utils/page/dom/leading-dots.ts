// Status dots that a style sheet draws before a name. They are found from the rules, so no other element is asked.

import type { CachedElement } from './cached-element';
import type { DomCache } from './dom-cache';
import { dotColourOf } from './looks';
import { sheetReader } from './sheets';

const MOST_COMPARED = 200;

const drawsDot = ({ style: { content, width, height, borderRadius } }: CSSStyleRule) =>
  content === '""' && width !== '' && width === height && borderRadius !== '';

// `:is()` forgives a selector that is no longer valid, and the comma that splitting leaves.
const dotSelectorsIn = sheetReader('::before', (rules) =>
  rules
    .filter(drawsDot)
    .flatMap(({ selectorText }) => selectorText.split('::before').slice(0, -1))
    .map((selector) => `:is(${selector})`),
);

/** Such as "red dot". Dots that all have one colour are bullets, and say nothing. */
export function leadingDotOf({ element, cache }: CachedElement): string {
  const series = cache.once(seriesByElement, document).get(element);
  const colour = series && element.firstChild && cache.once(differInColour, series) && colourBefore(element, cache);
  return colour ? `${colour} dot` : '';
}

/** For each element with a dot, all those that the same selector gives one. */
function seriesByElement(root: Document): Map<Element, Element[]> {
  const allSeries = dotSelectorsIn(root)
    .flat()
    .map((selector) => [...root.querySelectorAll(selector)]);
  return new Map(allSeries.flatMap((series) => series.map((element) => [element, series])));
}

function differInColour(series: Element[], cache: DomCache): boolean {
  const colours = series.slice(0, MOST_COMPARED).map((element) => colourBefore(element, cache));
  return new Set(colours.filter(Boolean)).size > 1;
}

const colourBefore = (element: Element, cache: DomCache) => dotColourOf(getComputedStyle(element, '::before'), cache);
