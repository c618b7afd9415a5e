// Whether a control's own line says all that is in it.

import { overlaps } from '../dom/boxes';
import type { CachedElement } from '../dom/cached-element';
import { isDrawingArea } from '../dom/diagrams';
import type { DomCache } from '../dom/dom-cache';
import { isKeySink } from '../dom/key-sinks';
import { fieldOf, isSeenField, labelsOf } from '../dom/labels';
import { ligatureOf } from '../dom/ligatures';
import { matches, nearest } from '../dom/members';
import { LONGEST_NAME, nameOf } from '../dom/names';
import { isControlRole, isCrossOfChip, isEditingHost, markupRoleOf } from '../dom/roles';
import { stateOf } from '../dom/state';
import { gatherText, textOf } from '../dom/text';
import { descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';

/**
 * - `alone`: nothing inside it is read.
 * - `muted`: controls inside it are listed, but its text is in its name.
 * - `worded`: its text follows, since its name says something else.
 * - `container`: a list, row or card, read like any other part of the page.
 */
export type Listing = 'alone' | 'muted' | 'worded' | 'container';

const FIELD = /^(?:input|select|textarea)$/;
const DECLARED =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [role]:not([role=img], [role=presentation], [role=none])';
const NESTED = `${DECLARED}, [onclick]`;
const ITEMS = '[role=tab], [role=menuitem], [role=option], [role=treeitem]';
/** What a widget is built from, and its own line has told already. */
const INNER_PARTS =
  ':is([role=checkbox], [role=radio], [role=switch]) :is([type=checkbox], [type=radio]), [role=combobox] [role=textbox][aria-readonly=true]';
/** An icon's link is empty when its font or picture did not load, and its label is a word or two. */
const LONGEST_EMPTY_LINK = 40;

/** Undefined for a control that is better left to another one inside or around it. */
export function listingOf(cached: CachedElement, role: string, isMuted: boolean): Listing | undefined {
  const { element, cache } = cached;
  if (isMuted && matches(element, INNER_PARTS)) return undefined;
  if (isMuted && (repeatsItem(cached, role) || isTitleOfItem(element))) return undefined;
  if (FIELD.test(cached.tag)) return isLeftToLabel(element, cache) ? undefined : 'alone';
  if (cached.tag === 'area' || (role === 'textbox' && (isEditingHost(element) || isKeySink(element)))) return 'alone';
  const isDeclared = isControlRole(markupRoleOf(cached)) || fieldOf(element) !== element;
  if (!isDeclared && isMuted && textOf(element, 10, cache) && !isCrossOfChip(cached)) return undefined;
  if (role === 'wire') return 'alone';
  if (role === 'menuitem' && isLeftToLink(cached)) return undefined;
  if (isSizeless(cached) || (!isDeclared && isPictureOfField(cached))) return undefined;
  if (role === 'listbox' || (role === 'draggable' && isDrawingArea(cached))) return 'container';
  const inner =
    (element.firstElementChild && element.querySelector(NESTED)) ?? cached.shadowRoot?.querySelector(NESTED);
  if (!isDeclared && inner && !isTitleOfItem(inner))
    return wrapsOnly(element, role, inner, cache) ? undefined : 'container';
  if (role === 'row' || (inner && element.querySelector('[role=group], [role=menu]'))) return 'container';
  if (role === 'combobox' || role === 'textbox') return 'muted';
  const name = nameOf(element, cache);
  // A form or a region takes no name from its words, which must then be read.
  if (!name && !isDeclared && textOf(element, 10, cache)) return 'container';
  const isNamedByText =
    name.length < LONGEST_NAME - 1 && !matches(element, '[aria-label], [aria-labelledby], button[id]');
  if (isNamedByText || saysNoMoreThan(element, name, cache))
    return inner || !isDeclared || hasSlot(element) ? 'muted' : 'alone';
  return textOf(element, LONGEST_NAME + 1, cache).length > LONGEST_NAME ? 'container' : 'worded';
}

/** The link or button that fills a tab or a menu's entry, and has the same words. */
function repeatsItem({ element, cache }: CachedElement, role: string): boolean {
  const item = /^(?:link|button|tab)$/.test(role) && nearest(element.parentElement, ITEMS);
  return Boolean(item && item.querySelectorAll(NESTED).length === 1 && nameOf(item, cache) === nameOf(element, cache));
}

/** A menu's entry that only adds an icon to its link. A click on that icon would miss the link. */
function isLeftToLink({ element, cache }: CachedElement): boolean {
  const [link, another] = element.querySelectorAll(NESTED);
  if (!link || another || !matches(link, 'a[href]') || matches(element, '[aria-label], [aria-haspopup]')) return false;
  const wordsOf = (part: Element) => textOf(part, LONGEST_NAME, cache).replace(/[^\p{L}\p{N}]/gu, '');
  const hasSameWords = isVisible(link, cache) && wordsOf(link) !== '' && wordsOf(link) === wordsOf(element);
  return hasSameWords && nameOf(link, cache) !== nameOf(element, cache) && !stateOf(element, cache);
}

/** A list that is walked with the arrow keys makes the name in its current item a button. */
function isTitleOfItem(button: Element): boolean {
  const item = matches(button, 'span[role=button]') && nearest(button, 'li[title]');
  const words = item && item.querySelectorAll(NESTED).length === 1 && button.textContent.trim();
  return Boolean(words && item.textContent.trim().startsWith(words));
}

export function saysNoMoreThan(element: Element, name: string, cache: DomCache): boolean {
  const text = textOf(element, LONGEST_NAME + 1, cache).toLowerCase();
  const said = name.toLowerCase();
  if (said.includes(text) || text.split(' ').every((word) => said.includes(word))) return true;
  return name !== '' && !text.includes(' ') && descendantsOf(element).some((part) => ligatureOf(part) === text);
}

function isLeftToLabel(field: Element, cache: DomCache): boolean {
  if (!matches(field, '[type=checkbox], [type=radio], [type=file]') || isSeenField(field, cache)) return false;
  return labelsOf(field, cache).some((label) => isVisible(label, cache));
}

/** A styled checkbox or radio is often a drawing, with the real one laid over it unseen. */
function isPictureOfField({ element, box, cache }: CachedElement): boolean {
  if (element.textContent.trim()) return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (field) =>
      field &&
      matches(field, '[type=checkbox], [type=radio]') &&
      isSeenField(field, cache) &&
      overlaps(cache.at(field).box, box),
  );
}

const hasSlot = (element: Element) => element.firstElementChild !== null && element.querySelector('slot') !== null;

/** Takes no room, so that all there is of it is a label that nobody sees. */
function isSizeless({ element: control, box, style, cache }: CachedElement): boolean {
  if ((box.width > 0 && box.height > 0) || control.firstElementChild || textOf(control, 10, cache)) return false;
  // An icon may be drawn around a button's empty box.
  const isDrawn =
    style.display === 'inline' ||
    (matches(control, 'button') && getComputedStyle(control, '::before').content !== 'none');
  return !isDrawn || nameOf(control, cache).length > LONGEST_EMPTY_LINK;
}

/** A styled box that holds nothing but a real control, or the links of one teaser. */
function wrapsOnly(box: Element, role: string, inner: Element, cache: DomCache): boolean {
  if (role === 'row' || !isVisible(inner, cache)) return false;
  if (inner.localName !== 'a' && box.querySelectorAll(NESTED).length > 1) return false;
  return gatherText(box, 1, cache, (part) => (matches(part, NESTED) ? '' : undefined)) === '';
}
