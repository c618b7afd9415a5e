// What a ref stands for. A node can be replaced and keep its meaning, or be kept and given another.

import { digest } from '../../lib/digest';
import type { CachedElement } from './cached-element';
import type { DomCache } from './dom-cache';
import { isKeySink } from './key-sinks';
import { elementsIn, matches, nearest } from './members';
import { nameOf } from './names';
import { isEditingHost, roleOf } from './roles';
import { DIALOGS, HEADINGS, isDialog, namingFieldOf, piecesOf, rowOf } from './rows';
import { ancestorsOf } from './tree';
import { holdsTypedText } from './typed';

const SECTIONS = `${DIALOGS}, form, section, main, aside, fieldset`;
const NAMED_FIELD =
  '[name], [id], [placeholder], [aria-label], [aria-labelledby], label *, label + input, label + * input';
const RECORD_NUMBER = /^(#|[A-Z]+-?)\d+$|^\d{4,}$/;
/** As against a sum or a priority, this names a record in any column. */
const RECORD_CODE = /^(?=.*\d{3})(#|[A-Z]+[-/_]?)\d+([-/_.]\d+)*$/;
const ROW_KEYS = ['data-id', 'data-key', 'data-index', 'data-row-key', 'aria-rowindex'];

export interface Meaning {
  tag: string;
  /** Role, name, and the link's address or the section's title: all must stay as they are. */
  label: string;
  address?: string;
  /** The texts of its row, which may change in part. */
  row: string[];
  rowKey: string;
  /** What a field holds, in a row that has no other words of its own. */
  rowName?: string;
  /** Where an anonymous field stands. A cell's editor is such a one, and the next cell's looks just like it. */
  slot?: string;
  /** Its own address or row says what it is about. Any other control is about the page. */
  isSpecific: boolean;
}

export function meaningOf(element: Element, cache: DomCache): Meaning {
  const address = element.getAttribute('href')?.match(/^(?!#?$|#!$|javascript:).*/)?.[0];
  const row = address && !isForEveryRow(address, element) ? undefined : recordOf(element, cache);
  const isOwnRow = row === element;
  const { parent } = cache.at(element);
  const place = address ?? (row || !parent ? '' : cache.once(titleAround, parent));
  return {
    tag: element.localName,
    label: `${lastingRoleOf(element, cache)}\n${isOwnRow ? '' : nameOf(element, cache)}\n${place}${placeInGrid(element)}`,
    address,
    row: row ? piecesOf(cache.at(row))[isOwnRow ? 'all' : 'plain'] : [],
    rowKey: row ? ROW_KEYS.map((key) => row.getAttribute(key)).join() : '',
    rowName: row && namingFieldOf(cache.at(row))?.value,
    slot: row ? undefined : slotOf(element),
    isSpecific: Boolean(address || row),
  };
}

/** Such as `#confirm`, the dialog that each row's link opens. */
const isForEveryRow = (address: string, link: Element): boolean =>
  /^#\D+$/.test(address) && matches(link, ':is(tr, [role=row]) *, [data-toggle=modal], [data-bs-toggle=modal]');

function slotOf(field: Element): string | undefined {
  if (field.localName !== 'input' || matches(field, NAMED_FIELD)) return undefined;
  return [...ancestorsOf(field).drop(1)].map((box) => elementsIn(box.parentNode).indexOf(box)).join();
}

/** A field is the same one once the page has given it suggestions. */
function lastingRoleOf(element: Element, cache: DomCache): string {
  const role = roleOf(element, cache);
  return role === 'combobox' && element.localName === 'input' ? 'textbox' : role;
}

/** A field that is typed into may draw words beside itself, and so come to look like a row. */
export const hasGrownRow = (before: Meaning, now: Meaning): boolean =>
  before.tag === 'input' && !before.isSpecific && now.isSpecific && before.label.startsWith(now.label);

/** A widget may take its placeholder away once it has a text, and with that its name. */
export function hasLostHint(before: Meaning, now: Meaning, field: Element): boolean {
  if (!(field instanceof HTMLInputElement) || field.placeholder || !holdsTypedText(field)) return false;
  const [role, name, ...rest] = signatureOf(now).split('\n');
  const [oldRole, , ...oldRest] = signatureOf(before).split('\n');
  return ['', field.name, field.id].includes(name ?? '') && [role, rest].join() === [oldRole, oldRest].join();
}

/** The row whose texts say what a control is about. */
function recordOf(element: Element, cache: DomCache): Element | undefined {
  const { tag } = cache.at(element);
  // An item that is clicked as a whole stays the same while its date or its size changes.
  if ((tag === 'li' || tag === 'tr') && piecesOf(cache.at(element)).all.length > 1) return element;
  // An editor is about its own text, whatever counters and toolbars come and go beside it.
  if ((isEditingHost(element) || isKeySink(element)) && !nearest(element, 'tr, [role=row]')) return undefined;
  return rowOf(element, cache);
}

/** Cells with the same text, or none, are told apart by where they are. */
function placeInGrid(cell: Element): string {
  const row = cell.getAttribute('role') === 'gridcell' && nearest(cell, 'tr, [role=row]');
  if (!row) return '';
  const indexOf = (part: Element) => elementsIn(part.parentNode).indexOf(part);
  const rowIndex = row.textContent.trim() ? '' : (row.ariaRowIndex ?? indexOf(row));
  return ` ${cell.ariaColIndex ?? indexOf(cell)} ${rowIndex}`;
}

export const signatureOf = ({ label, row, rowName }: Meaning) =>
  [label, ...row, ...(rowName ? [rowName] : [])].join('\n');

/**
 * Equal for the same control in two loads of one page. Another query may be another record,
 * so it leaves only those controls the same that say what they are about.
 */
export function lastingKeyOf(meaning: Meaning, cache: DomCache): string {
  const { page, query } = cache.once(identityOf, document);
  return digest([page, meaning.isSpecific ? '' : query, signatureOf(meaning), meaning.rowKey]);
}

/** Equal for the same control in the navigation of two pages of one site. A relative address leads elsewhere on each. */
export function siteKeyOf({ tag, label, row, address }: Meaning): string {
  return digest([location.origin, tag, label, row, address && URL.parse(address, document.baseURI)?.href]);
}

function identityOf({ location, title }: Document) {
  return { page: `${location.origin}${location.pathname} ${title}`, query: location.search + location.hash };
}

function titleAround(cached: CachedElement, cache: DomCache): string {
  const { element: box, parent } = cached;
  // One confirmation box is reused for every question, under the same heading.
  if (isDialog(cached) && !box.querySelector('input, select, textarea, [contenteditable]')) {
    return piecesOf(cached).plain.join(' ');
  }
  const heading = matches(box, SECTIONS) && box.querySelector(HEADINGS);
  // A count in a heading, as in "Inbox (3)" or "Total: 3", changes nothing about the controls under it.
  if (heading) return heading.textContent.replace(/\(\d+\)|: *\d{1,3}$/g, '').trim();
  return parent ? cache.once(titleAround, parent) : '';
}

/**
 * Whether an element whose row's text changed is still in the same row: a total or a status may change,
 * so long as the row still begins with words that no row beside it has.
 */
export function isSameRow(before: Meaning, now: Meaning, element: Element, cache: DomCache): boolean {
  if (before.label !== now.label || before.rowKey !== now.rowKey) return false;
  const row = recordOf(element, cache);
  if (!row) return false;
  const changed = before.row.findIndex((piece, index) => piece !== now.row[index]);
  const kept = changed < 0 ? before.row : before.row.slice(0, changed);
  const others = elementsIn(row.parentNode).filter((other) => other !== row);
  // Its name may be edited. If the page itself writes another there, it has given the node to another record.
  if (before.rowName !== undefined && now.rowName !== undefined) {
    if (before.rowName === now.rowName || !/\p{L}/u.test(before.rowName)) return true;
    const hasMoved = others.some((other) => namingFieldOf(cache.at(other))?.value === before.rowName);
    return !hasMoved && holdsTypedText(namingFieldOf(cache.at(row)));
  }
  // One customer may have many orders.
  const isRenumbered = (piece: string, index: number) =>
    piece !== now.row[index] &&
    [piece, now.row[index] ?? ''].every(
      (each) => RECORD_CODE.test(each) || (index === changed && RECORD_NUMBER.test(each)),
    );
  if (before.row.some(isRenumbered)) return false;
  const isTelling = (piece: string) =>
    /\p{L}/u.test(piece) && !others.some((other) => piecesOf(cache.at(other)).all.includes(piece));
  return kept.some(isTelling);
}
