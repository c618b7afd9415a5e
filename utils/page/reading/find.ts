import { fold, type Query, scoreOf, snippetOf, toQuery } from '../../lib/search';
import { shorten } from '../../lib/text';
import type { Match } from '../../protocol/page-reading';
import { describeInPlace, placeOf } from '../dom/describe';
import type { DomCache } from '../dom/dom-cache';
import { elementsIn, holds, matches, nearest } from '../dom/members';
import type { Refs } from '../dom/refs';
import { CELLS, piecesOf, rowOf } from '../dom/rows';
import { optionLabelsOf, valueOfField } from '../dom/state';
import { textOf } from '../dom/text';
import { formatControl, quote } from '../dom/wording';
import type { Line, Mark } from './lines';
import { cleanText, nameOfMark, renderMark, roleOfMark } from './render';

/** How a match elsewhere than in a control's name compares with one there. */
const WEIGHTS = { detail: 0.5, row: 0.2 };
const LONGEST_ROW = 300;
const LONGEST_ADDRESS = 100;
const CELL_ROLE = /^(?:grid)?cell$/;
/** Roles that models use for one another. */
const ROLE_FAMILIES = [
  /^(?:textbox|searchbox|combobox|spinbutton|input|textarea|field)$/,
  /^(?:combobox|listbox|select|dropdown)$/,
  /^(?:checkbox|switch|menuitemcheckbox)$/,
  /^(?:option|menuitem|menuitemradio|treeitem|listitem)$/,
  /^(?:table|grid)$/,
];

interface Candidate {
  isControl: boolean;
  score: number;
  control?: Element;
  render(): string;
}

export class Finder {
  private readonly query: Query;
  private readonly role: string | undefined;

  constructor(
    { text, role }: { text: string; role?: string },
    private readonly refs: Refs,
    private readonly cache: DomCache,
  ) {
    this.query = toQuery(text);
    this.role = role?.trim().toLowerCase() || undefined;
  }

  /** Only the best are described, so that a common word does not give every row a ref. */
  search(lines: Line[], most: number): { matches: Match[]; total: number } {
    const candidates = lines.flatMap((line) => [
      ...line.parts.flatMap((part) => (typeof part === 'string' ? [] : this.matchMark(part, line))),
      ...this.matchText(line),
    ]);
    const ranked = candidates.sort((a, b) => b.score - a.score);
    const bestOf = (isControl: boolean) => ranked.filter((each) => each.isControl === isControl).slice(0, most);
    const matches = [...bestOf(true), ...bestOf(false)].map(({ isControl, score, control, render }) => ({
      isControl,
      score,
      line: render(),
      ref: control && this.refs.refOf(control, this.cache),
    }));
    return { matches, total: ranked.length };
  }

  private matchMark(mark: Mark, line: Line): Candidate[] {
    const fit = this.fitOfRole(roleOfMark(mark, this.cache));
    const score = fit && fit * this.scoreOfMark(mark);
    if (!score) return [];
    const isControl = mark.kind === 'control' || mark.kind === 'container';
    // Of two that match alike, the one in an open dialog or in view is more likely meant.
    const control = isControl ? mark.element : undefined;
    return [{ isControl, control, score: score + (line.inView ? 0.001 : 0), render: () => this.describeMark(mark) }];
  }

  private scoreOfMark(mark: Mark): number {
    if (this.query.phrase === '') return 1;
    const name = nameOfMark(mark, this.cache);
    const byName = scoreOf(this.query, fold(name));
    if (byName > 0 || mark.kind !== 'control') return byName;
    if (scoreOf(this.query, fold(`${name} ${this.detailsOf(mark.element)}`)) > 0) return WEIGHTS.detail;
    const row = rowOf(mark.element, this.cache);
    const rowText = row ? this.cache.once(foldedRow, row) : '';
    if (rowText === '') return 0;
    const own = fold(name);
    const named = this.query.words.filter((word) => own.includes(word)).length;
    return (
      scoreOf(this.query, `${own} ${rowText}`) && WEIGHTS.row * (scoreOf(this.query, rowText) + Math.min(named, 1))
    );
  }

  private detailsOf(control: Element): string {
    const options = control instanceof HTMLSelectElement ? optionLabelsOf(control, this.cache) : [];
    const attributes = ['placeholder', 'title'].map((name) => control.getAttribute(name) ?? '');
    const text = control.hasAttribute('aria-label') ? textOf(control, 100, this.cache) : '';
    return [valueOfField(control, this.cache) ?? '', text, ...attributes, ...options].join(' ');
  }

  private describeMark(mark: Mark): string {
    const { element } = mark;
    const href = element instanceof HTMLAnchorElement && /^https?:/.test(element.href) ? element.href : '';
    const address = href && ` to ${quote(shorten(cleanText(href, this.cache), LONGEST_ADDRESS))}`;
    return `${renderMark(mark, this.refs, this.cache)}${placeOf(element, this.cache)}${address}`;
  }

  private matchText(line: Line): Candidate[] {
    const role = line.level > 0 ? 'heading' : matches(line.block, 'tr, [role=row]') ? 'row' : 'text';
    const wantsCell = role === 'row' && CELL_ROLE.test(this.role ?? '');
    const isWanted = this.role ? this.role === role || this.role === 'text' || wantsCell : this.query.phrase !== '';
    const hasText = role === 'heading' || line.parts.some((part) => typeof part === 'string' && part.trim());
    if (!isWanted || !hasText) return [];
    const text = plainTextOf(line, this.cache);
    const score = this.query.phrase === '' ? 1 : scoreOf(this.query, fold(text));
    if (score === 0 || (role !== 'heading' && !this.role && line.parts.some((part) => this.isNamed(part)))) return [];
    return [{ isControl: false, score, render: () => this.describeText(line, role, text, wantsCell) }];
  }

  private isNamed(part: string | Mark): boolean {
    return typeof part !== 'string' && scoreOf(this.query, fold(nameOfMark(part, this.cache))) > 0;
  }

  /** A grid's cells and a table's headings are operated one by one, so there the match is the cell. */
  private describeText(line: Line, role: string, text: string, wantsCell: boolean): string {
    const words = role === 'heading' ? line.block : this.innermost(line.block);
    const cell =
      role === 'row' &&
      this.role !== role &&
      nearest(words, wantsCell ? CELLS : '[role=gridcell], [role=grid] td, thead th');
    if (cell && holds(line.block, cell)) return describeInPlace(cell, this.refs, this.cache);
    const ref = this.refs.refOf(role === 'row' ? line.block : words, this.cache);
    return formatControl(ref, role, snippetOf(this.query, text), '');
  }

  /** So that a click on the match lands on its words. */
  private innermost(element: Element): Element {
    if (element.childElementCount > 50) return element;
    const holders = elementsIn(element).filter((child) =>
      fold(textOf(child, 500, this.cache)).includes(this.query.phrase),
    );
    return holders.length === 1 && holders[0] ? this.innermost(holders[0]) : element;
  }

  private fitOfRole(role: string): number {
    if (!this.role || this.role === role) return 1;
    return ROLE_FAMILIES.some((family) => family.test(role) && family.test(this.role ?? '')) ? 0.9 : 0;
  }
}

function foldedRow(row: Element, cache: DomCache): string {
  // A row around a whole table lays out the page, and its links are not about that table's records.
  if (row.querySelector('tr + tr')) return '';
  const isShort = piecesOf(cache.at(row)).all.join(' ').length <= LONGEST_ROW;
  return isShort ? fold(textOf(row, LONGEST_ROW, cache)) : '';
}

/** A line as a person reads it, with controls as their names. */
export function plainTextOf(line: Line, cache: DomCache): string {
  const words = line.parts.map((part) => {
    if (typeof part === 'string') return part;
    return part.kind === 'control' ? nameOfMark(part, cache) : '';
  });
  return cleanText(words.join(' '), cache).replace(/ ([.,;:!?])/g, '$1');
}
