// What a page says about a number that has a card's shape: by a label, a header, or the numbers above and below it.
// None of this runs until such a number is found.
import { type Candidate, candidatesIn, hasCheckDigit } from '../../safety/secrets/card-numbers';
import {
  isAboutOtherThings,
  isAboutPaying,
  kindAfter,
  kindNamedBy,
  type NumberKind,
  showsCardDetail,
} from '../../safety/vocabulary/numbers';
import type { DomCache } from './dom-cache';
import { captionOf, labelsOf } from './labels';
import { matches, nearest } from './members';
import { CELLS, headingBefore, TABLES } from './rows';
import { descendantsOf, isText, referencedBy } from './tree';

const COLUMN_HEADERS = 'thead td, [role=columnheader], tr:not(:has(> td)) > th';
const FIELDS = 'input, textarea, select, [contenteditable], [role=textbox], [role=combobox]';
const LONG_NUMBER = /\d(?:[ \u00a0.-]?\d){12}/;
const LONGEST_LABEL = 100;
/** Fewer numbers that fail the check may be mistyped cards. */
const FEWEST_IDS = 3;
const MOST_NEIGHBOURS = 100;

interface Sighting {
  element: Element;
  candidate: Candidate;
}

/**
 * Judges a number by every place where the page shows it, so that an order's id is also known in a link, a title or a
 * request. `holder` is one more such place: a field that it is about to go into, or a cell that splits it over tags.
 */
export function kindOnPage(candidate: Candidate, cache: DomCache, holder?: Element): NumberKind | undefined {
  const elsewhere = cache.once(kindOfDigits, candidate.digits);
  if (holder) return strongest([elsewhere, kindAt({ element: holder, candidate }, cache)]);
  // A row's text joins cells that have nothing to do with each other, so what is known of the cell counts for more.
  const sightings = cache.once(longNumbersIn, document).sightings.get(candidate.digits) ?? [];
  const standsApart = sightings.some(({ element }) => candidate.isGrouped || nearest(element, CELLS));
  return elsewhere ?? (standsApart ? undefined : candidate.kind);
}

function kindOfDigits(digits: string, cache: DomCache): NumberKind | undefined {
  const sightings = cache.once(longNumbersIn, document).sightings.get(digits) ?? [];
  return strongest(sightings.map((sighting) => kindAt(sighting, cache)));
}

const strongest = (kinds: (NumberKind | undefined)[]) => (kinds.includes('card') ? 'card' : kinds.find(Boolean));

function longNumbersIn(page: Document, cache: DomCache) {
  const sightings = new Map<string, Sighting[]>();
  const columns = new Map<string, { passing: number; failing: number }>();
  for (const element of descendantsOf(page.documentElement)) {
    const text = ownTextOf(element);
    if (!LONG_NUMBER.test(text) || matches(element, 'script, style')) continue;
    for (const candidate of candidatesIn(text)) {
      const known = sightings.get(candidate.digits) ?? [];
      known.push({ element, candidate });
      sightings.set(candidate.digits, known);
    }
    const column = columnOf(element, cache);
    if (!column) continue;
    const counts = columns.get(column) ?? { passing: 0, failing: 0 };
    counts[hasCheckDigit(text) ? 'passing' : 'failing']++;
    columns.set(column, counts);
  }
  return { sightings, columns };
}

function ownTextOf(element: Element): string {
  if (element.localName === 'input' || element.localName === 'textarea') return (element as HTMLInputElement).value;
  let text = '';
  for (let node = element.firstChild; node; node = node.nextSibling) text += isText(node) ? node.data : ' ';
  return text;
}

const isBare = (element: Element) => !/\p{L}/u.test(ownTextOf(element));

/** A key that bare numbers of one length share when they are drawn one above another, in a table or not. */
function columnOf(element: Element, cache: DomCache): string | undefined {
  if (!isBare(element)) return undefined;
  const { left, width } = cache.at(nearest(element, CELLS) ?? element).box;
  return width > 0 ? `${element.localName} ${Math.round(left)} ${ownTextOf(element).trim().length}` : undefined;
}

function kindAt({ element, candidate }: Sighting, cache: DomCache): NumberKind | undefined {
  if (candidate.kind) return candidate.kind;
  const field = nearest(element, FIELDS);
  const cell = nearest(element, CELLS);
  const label = field ? labelOf(field, cache) : '';
  const header = cell ? headerOf(cell, cache) : '';
  const title = label || header || textIn(termOf(element) ?? rowHeaderOf(cell));
  const attributes = ['name', 'autocomplete', 'placeholder'].map((name) => field?.getAttribute(name) ?? '');
  const named = cache.once(kindNamedBy, `${title} ${attributes.join(' ')}`) ?? cache.once(kindNamedBy, header);
  if (named === 'card') return named;
  // People type cards into the wrong field, and only a card is typed in a card's groups.
  if (field && candidate.isGrouped) return undefined;
  if (named || isAmongIds(element, cache)) return 'other';
  const caption = cell && (nearest(cell, 'table') as HTMLTableElement | null)?.caption;
  if ([rowHeaderOf(cell), caption].some((part) => cache.once(kindNamedBy, textIn(part)) === 'card')) return 'card';
  if (!candidate.isGrouped && isBare(element) && cache.once(isAboutOtherThings, title)) {
    return isAmongCardDetails(element) ? undefined : 'other';
  }
  const beside = kindBeside(cell ?? element, candidate);
  // Under a column's header, the cell before it is another value and not its label.
  return header && beside === 'other' && !rowHeaderOf(cell) ? undefined : beside;
}

/** A label that names no card may be a card's nickname or its holder, as its heading or its neighbours show. */
function isAmongCardDetails(element: Element): boolean {
  const group = nearest(element, 'tr, [role=row], dl, fieldset, form');
  const texts = group ? descendantsOf(group).take(MOST_NEIGHBOURS).map(ownTextOf).toArray() : [];
  return showsCardDetail(texts.join(' ')) || isAboutPaying(textIn(headingBefore(element)));
}

/** Under a header such as "Number", or none, the words just before it may tell. */
function kindBeside(element: Element, { isGrouped }: Candidate): NumberKind | undefined {
  const words = captionOf(element);
  const kind = kindAfter(textIn(words));
  const isLabel = words && (isText(words) || /[:：#]$/.test(textIn(words)));
  return kind === 'other' && isGrouped && !isLabel ? undefined : kind;
}

/** Every card passes the check, and nine ids in ten do not. */
function isAmongIds(element: Element, cache: DomCache): boolean {
  const counts = cache.once(longNumbersIn, document).columns.get(columnOf(element, cache) ?? '');
  return counts !== undefined && counts.failing >= FEWEST_IDS && counts.failing > counts.passing;
}

const textIn = (node: Node | null | undefined) => node?.textContent?.trim().slice(0, LONGEST_LABEL) ?? '';

function labelOf(field: Element, cache: DomCache): string {
  const labels = [...labelsOf(field, cache), ...referencedBy(field, 'aria-labelledby')];
  return [...labels.map(textIn), field.getAttribute('aria-label') ?? ''].join(' ').trim();
}

/** Found by where it is drawn, which allows for merged and hidden cells. */
function headerOf(cell: Element, cache: DomCache): string {
  const table = nearest(cell, TABLES);
  const { left, width, top } = cache.at(cell).box;
  const middle = left + width / 2;
  const over = (table ? cache.once(headersIn, table) : []).filter((header) => {
    const { box } = cache.at(header);
    return box.left <= middle && middle < box.right && box.top !== top;
  });
  return over.map(textIn).join(' ').trim();
}

function headersIn(table: Element): Element[] {
  // A lone cell across the table is a title.
  const headers = table.querySelectorAll(`:is(${COLUMN_HEADERS}):not([colspan]:only-child)`);
  return [...headers].filter((header) => nearest(header, TABLES) === table);
}

const rowHeaderOf = (cell: Element | null) => cell?.parentElement?.querySelector(':scope > :is(th, [role=rowheader])');

function termOf(element: Element): Element | undefined {
  let term = nearest(element, 'dd')?.previousElementSibling;
  while (term?.localName === 'dd') term = term.previousElementSibling;
  return term ?? undefined;
}
