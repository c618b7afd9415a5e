// What one element or one text node adds to the lines of a walk.

import { boxOfText, overlaps, sliceOf } from '../dom/boxes';
import type { CachedElement } from '../dom/cached-element';
import type { DomCache } from '../dom/dom-cache';
import { drawingOf, isSizeable } from '../dom/drawings';
import { isLineNumber } from '../dom/editor-text';
import { asDrawn } from '../dom/figures';
import { awaitsHover } from '../dom/hover-rules';
import { fieldOf, isSeenField } from '../dom/labels';
import { leadingDotOf } from '../dom/leading-dots';
import { ligatureOf } from '../dom/ligatures';
import { isSpinner } from '../dom/loading';
import { nameOf } from '../dom/names';
import { controlRoleOf } from '../dom/roles';
import { isVisible, showsText } from '../dom/visibility';
import { copyTextOf, describedRowsOf, showsSelectableText } from './canvas-text';
import { listingOf, saysNoMoreThan } from './controls';
import { keepsBreaks, withStroke } from './layout';
import { type Line, type Lines, showsLoading } from './lines';
import type { Place } from './place';

const TELLING_TAGS = new Set(['iframe', 'frame', 'canvas', 'label']);
const ON_HOVER = ' (more on hover) ';
const THINNEST_CANVAS = 20;
const UNREAD_TEXT = '(Its text is drawn as a picture. It may be readable once the field has the focus.)';

/** Adds the element itself, if it is more than a box, and adjusts `place` for its content. False if that is not read. */
export function addElement(out: Lines, cached: CachedElement, place: Place): boolean {
  const { element, tag } = cached;
  const role = controlRoleOf(cached);
  const dot = leadingDotOf(cached);
  if (dot && cached.isPainted) out.add(` (image: ${dot}) `, place, place.inView);
  if (!role && !TELLING_TAGS.has(tag)) return place.isMuted || addDrawing(out, cached, place);
  if (!cached.isPainted) {
    noteHover(out, cached, place);
    return true;
  }
  if (tag === 'iframe' || tag === 'frame') {
    if (isSizeable(cached)) out.addAlone('', element, place.inView).frame = { element, clip: place.clip };
    return false;
  }
  if (tag === 'canvas') {
    addCanvas(out, cached, place);
    return false;
  }
  if (role) return addControl(out, cached, role, place);
  place.isMuted ||= isSaidByField(element, cached.cache);
  return true;
}

/** For something that is hidden. */
export function noteHover(out: Lines, cached: CachedElement, place: Place): void {
  if (!place.inView || !awaitsHover(cached)) return;
  const isNoted = (out.isOpen || !place.inRow) && hasMoreOnHover(out.all.at(-1));
  if (!isNoted) out.add(ON_HOVER, place, !out.isOpen);
}

export const hasMoreOnHover = (line: Line | undefined): boolean =>
  Boolean(line?.parts.some((part) => typeof part === 'string' && part.includes(ON_HOVER)));

function addCanvas(out: Lines, canvas: CachedElement, place: Place): void {
  if (isOrnament(canvas)) return;
  const { element } = canvas;
  if (!showsSelectableText(canvas)) {
    out.add({ element, kind: 'canvas' }, place, place.inView);
    for (const line of describedRowsOf(canvas)) out.addAlone(line, element, place.inView);
    return;
  }
  const text = copyTextOf(canvas) ?? UNREAD_TEXT;
  for (const line of text.split('\n')) out.addAlone(line, element, place.inView);
}

/** A further layer of the canvas before it, or a strip such as the marks on a scroll bar. */
function isOrnament({ element, box, cache }: CachedElement): boolean {
  if (element.ariaHidden === 'true' && Math.min(box.width, box.height) < THINNEST_CANVAS) return true;
  const before = element.previousElementSibling;
  const below = before?.localName === 'canvas' && isVisible(before, cache) && cache.at(before).box;
  return box.width === 0 || (below && below.left === box.left && below.top === box.top && below.width === box.width);
}

function addDrawing(out: Lines, cached: CachedElement, place: Place): boolean {
  const drawing = drawingOf(cached);
  if (!drawing) return true;
  const { kind, words } = drawing;
  const text = kind === 'text' ? words : ` (${kind}: ${words}) `;
  const spins = kind === 'gauge' && isSpinner(cached.element);
  // One stands for all the grey boxes of a list.
  const last = out.all.at(-1);
  if (spins && last?.spinner && showsLoading(last)) return true;
  const line = out.add(text, place, place.inView);
  if (spins) line.spinner = text;
  // A gauge's content is for browsers that cannot draw it.
  return !(cached.tag === 'progress' || cached.tag === 'meter');
}

function addControl(out: Lines, cached: CachedElement, role: string, place: Place): boolean {
  const listing = listingOf(cached, role, place.isMuted);
  if (!listing) return true;
  out.add({ element: cached.element, kind: listing === 'container' ? 'container' : 'control' }, place, place.inView);
  place.isMuted = listing === 'muted';
  // Its content goes on the same line, unless it is a list or a card.
  place.inRow ||= listing !== 'container';
  return listing !== 'alone';
}

function isSaidByField(label: Element, cache: DomCache): boolean {
  const field = fieldOf(label);
  if (field === label || !controlRoleOf(cache.at(field)) || !isSeenField(field, cache)) return false;
  return saysNoMoreThan(label, nameOf(field, cache), cache);
}

export function addText(out: Lines, text: Text, parent: CachedElement, place: Place): void {
  const { data } = text;
  const isBlank = !/\S/.test(data);
  if (isBlank && !out.isOpen) return;
  const isBroken = !place.inRow && data.includes('\n') && keepsBreaks(parent);
  if (isBlank && !isBroken) {
    out.space();
    return;
  }
  if (!showsText(parent) || (!place.inRow && isLineNumber(text))) return;
  // In a box that runs far past the view, such as a log, each line is placed by itself.
  const box = place.isTall && place.inView ? boxOfText(text) : undefined;
  if (!isBroken && !box) {
    out.add(ligatureOf(parent.element) ? ` ${data} ` : withStroke(asDrawn(text, parent), parent), place, place.inView);
    return;
  }
  const rows = isBroken ? data.split('\n') : [data];
  for (const [index, row] of rows.entries()) {
    if (index > 0) out.end();
    if (row) out.add(row, place, box ? overlaps(sliceOf(box, index, rows.length), place.clip) : place.inView);
  }
}
