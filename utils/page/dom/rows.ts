// The row, card or dialog that tells one "Delete" from the next.

import { CachedElement } from './cached-element';
import { parseColour } from './contrast';
import { DomCache } from './dom-cache';
import { labelsOf } from './labels';
import { matches } from './members';
import { ancestorsOf, closest } from './tree';

export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
const DIALOG_NAME = /modal|dialog|overlay|popup|lightbox|confirm|dimmer/i;
const TOAST_NAME = /(?:message|toast|snack\w*|notif\w*)[-_]?popup/i;
export const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
export const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
export const CELLS = 'td, th, [role=cell], [role=gridcell]';
export const HEADINGS = 'h1, h2, h3, h4, legend, [role=heading]';
const BUTTONS = 'button, [role=button], [role=menu]';
const NAME_FIELDS = ':not([type]), [type=text], [type=email], [type=url]';
const WORDLESS = new Set(['script', 'style', 'textarea', 'select']);
const MOST_LEVELS = 10;
const BACKDROP_PLACES = 3;
const SCROLL_BAR = 20;
const SHADE = { least: 0.1, most: 0.9 };
const NEAREST_LEVELS = 3;
const MOST_PIECES = 30;
const TALLEST_UNLIKE_ROW = 500;

export const dialogOf = (element: Element, cache = new DomCache()) =>
  closest(element, (box) => isDialog(cache.at(box)));

/** Declared as one, or a box over the page that calls itself one or dims that. */
export function isDialog(cached: CachedElement): boolean {
  const { element, style } = cached;
  if (matches(element, DIALOGS)) return true;
  if (style.position === 'absolute')
    return /modal|dialog/i.test(namesOf(element)) && coversView(cached) && !element.querySelector(DIALOGS);
  if (style.position !== 'fixed') return false;
  const isNamed = DIALOG_NAME.test(namesOf(element)) && !TOAST_NAME.test(namesOf(element));
  return (isNamed || backdropPlacesOf(cached).some(dimsPage)) && !element.querySelector(DIALOGS);
}

const namesOf = (box: Element) => `${box.getAttribute('class')} ${box.getAttribute('id')}`;

const coversView = ({ box }: CachedElement): boolean =>
  box.width >= document.documentElement.clientWidth && box.height >= innerHeight - SCROLL_BAR;

function backdropPlacesOf(box: CachedElement): (CachedElement | Text)[] {
  const parts = box.firstContents(BACKDROP_PLACES);
  const wrapper = parts.find((part) => part instanceof CachedElement);
  return [box, ...parts, ...(wrapper?.firstContents(BACKDROP_PLACES) ?? [])];
}

function dimsPage(part: CachedElement | Text): boolean {
  if (!(part instanceof CachedElement) || !coversView(part)) return false;
  const { style, cache } = part;
  const shade = (cache.once(parseColour, style.all.backgroundColor)?.[3] ?? 0) * Number(style.all.opacity);
  return shade >= SHADE.least && shade <= SHADE.most && style.all.pointerEvents !== 'none';
}

/** The nearest box around a control that is one of a series and says something besides the control's own words. */
export function rowOf(element: Element, cache = new DomCache()): Element | undefined {
  const control = cache.at(element);
  // Every question has its "Yes", so a radio's label is its own word and no row.
  const [label] = control.tag === 'input' && matches(element, '[type=radio]') ? labelsOf(element, cache) : [];
  const own = piecesOf(label ? cache.at(label) : control).all;
  const isAfterField = control.tag === 'button' && element.previousElementSibling?.localName === 'input';
  let box = control.parent;
  for (let level = 0; box && box.tag !== 'body' && level < MOST_LEVELS; level++, box = box.parent) {
    if (matches(box.element, CELLS)) continue;
    if (isDialog(box) || laysOutPage(box)) return undefined;
    // Most boxes are in no series, and their text need not be gathered.
    const isInSeries = matches(box.element, ROWS) || hasLookAlikeBeside(box, control, own[0]);
    if (isInSeries && piecesOf(box).plain.some((piece) => !own.includes(piece))) return box.element;
    // Such a row's button may have other words than its neighbours', as "Save" or "Confirm?".
    if ((isInSeries || (isAfterField && level < NEAREST_LEVELS)) && namingFieldOf(box)) return box.element;
  }
  return undefined;
}

/** In a list that is edited in place, only the text in a field may tell one row and its buttons from the next. */
export function namingFieldOf(row: CachedElement): HTMLInputElement | undefined {
  const fieldIn = (box: CachedElement) =>
    piecesOf(box).elements.find(({ tag, element }) => tag === 'input' && matches(element, NAME_FIELDS))?.element;
  const field = fieldIn(row);
  if (!(field instanceof HTMLInputElement) || !row.element.querySelector(`${BUTTONS}, a[href]`)) return undefined;
  const neighbours = [row.element.previousElementSibling, row.element.nextElementSibling].flatMap((other) =>
    other?.localName === row.tag ? row.cache.at(other) : [],
  );
  const isAlike = (other: CachedElement) =>
    ['placeholder', 'aria-label'].every((name) => fieldIn(other)?.getAttribute(name) === field.getAttribute(name)) &&
    piecesOf(row).plain.every((piece) => piecesOf(other).plain.includes(piece));
  return neighbours.some(isAlike) ? field : undefined;
}

/** Older pages put their menu and their content into the cells of one row. */
function laysOutPage({ element, box }: CachedElement): boolean {
  if (!(element instanceof HTMLTableRowElement) || !element.querySelector('h1, table')) return false;
  return element.closest('table')?.rows.length === 1 || box.height > TALLEST_UNLIKE_ROW;
}

function hasLookAlikeBeside(box: CachedElement, control: CachedElement, word: string | undefined): boolean {
  const { element, tag, cache } = box;
  return [neighbourOf(element, 'previousElementSibling'), neighbourOf(element, 'nextElementSibling')].some(
    (sibling) => {
      if (sibling?.localName !== tag) return false;
      const { all, elements } = piecesOf(cache.at(sibling));
      const isLike = (other: CachedElement) => other.tag === control.tag && shapeOf(other) === shapeOf(control);
      if (word === undefined ? !elements.some(isLike) : !all.includes(word)) return false;
      if (kindOf(sibling) === kindOf(element)) return true;
      // The panels and toolbars of an application have buttons too, and are no series.
      if ([box, cache.at(sibling)].some((each) => each.box.height > TALLEST_UNLIKE_ROW)) return false;
      return word !== undefined || elements.some((other) => isLike(other) && verbOf(other) === verbOf(control));
    },
  );
}

/** An anchor or a rule may stand between two items. */
function neighbourOf(box: Element, side: 'previousElementSibling' | 'nextElementSibling'): Element | null {
  const beside = box[side];
  return beside && !beside.firstChild && matches(beside, 'div, span, a, hr') ? beside[side] : beside;
}

const kindOf = (box: Element) => `${box.getAttribute('class')} ${box.getAttribute('id')?.replace(/\d+/g, '')}`;

/** What "Delete Alice" and "Delete Bob" have in common. */
const verbOf = ({ element }: CachedElement) => (element.ariaLabel ?? element.getAttribute('title'))?.split(' ')[0];

// Fields of one form differ in their names; those of a list's rows differ at most in a number.
const shapeOf = ({ element }: CachedElement) =>
  `${element.getAttribute('type')} ${element.role} ${element.getAttribute('name')?.replace(/\d+/g, '')}`;

/** What tells the billing address's "City" from the shipping address's. */
export function headingBefore(element: Element): Element | undefined {
  for (const box of ancestorsOf(element).take(MOST_LEVELS)) {
    let before = box.previousElementSibling;
    for (let steps = 0; before && steps < MOST_PIECES; steps++, before = before.previousElementSibling) {
      const isTitleBar = before.childElementCount <= 2 && !before.querySelector('input, select, textarea');
      const heading = isTitleBar && matches(before.firstElementChild, HEADINGS) ? before.firstElementChild : before;
      if (heading && matches(heading, HEADINGS)) return heading;
    }
  }
  return undefined;
}

export interface Pieces {
  /** The first texts in an element, seen or not. They are for comparing, and never leave the page. */
  all: string[];
  /** Those outside buttons and suggestions, whose words change with their state. */
  plain: string[];
  elements: CachedElement[];
}

export function piecesOf(cached: CachedElement): Pieces {
  cached.pieces ??= collectPieces(cached);
  return cached.pieces;
}

function collectPieces(root: CachedElement): Pieces {
  const pieces: Pieces = { all: [], plain: [], elements: [] };
  let visits = MOST_PIECES * 10;
  function collect(cached: CachedElement, inButton: boolean): void {
    if (WORDLESS.has(cached.tag) || cached.element.hasAttribute('contenteditable')) return;
    for (const child of cached.firstContents(visits)) {
      if (pieces.all.length >= MOST_PIECES || visits-- <= 0) return;
      if (child instanceof CachedElement) {
        pieces.elements.push(child);
        collect(child, inButton || matches(child.element, `${BUTTONS}, [role=listbox]`));
        continue;
      }
      const text = child.data.trim();
      if (text) pieces.all.push(text);
      if (text && !inButton) pieces.plain.push(text);
    }
  }
  collect(root, false);
  return pieces;
}
