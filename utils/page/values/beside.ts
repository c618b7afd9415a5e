// Which text belongs to a label: the rest of its line, the next cell or box, or the cell below.
import { CachedElement } from '../dom/cached-element';
import type { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { declaredRoleOf } from '../dom/roles';
import { CELLS, TABLES } from '../dom/rows';
import { redact, secretKindOfField } from '../dom/secrets';
import { checkedOf, valueOfField } from '../dom/state';
import { collapseSpaces, OPAQUE_TAGS, seamAfter, seamBefore, tidy } from '../dom/text';
import { closest } from '../dom/tree';
import { conceals } from '../dom/visibility';
import { isCell } from '../reading/layout';
import { outermost, readCell, spanOf } from '../reading/table';

type Part = CachedElement | Text;

const ANY_CELL = `${CELLS}, [role=rowheader], [role=columnheader]`;
const LABELS_OF_OTHERS = 'dt, h1, h2';
const MOST_HEADER_ROWS = 5;
export const HEADER_CELLS = 'th, [role=columnheader]';
/** What is crossed out is the value that it used to be. */
const isStruck = ({ style }: CachedElement) => style.all.textDecorationLine.includes('line-through');
const isDrawn = (part: CachedElement) => !conceals(part) && !['script', 'style', 'template'].includes(part.tag);
const isInLine = ({ tag, style }: CachedElement) => tag !== 'br' && /^(?:inline|contents)/.test(style.display);
const isLabel = (text: string) => /[:：]\s*$/.test(text);

/** A field's value, or anything else's text, with secrets masked. */
export function shownValueOf(element: Element, cache: DomCache): string {
  const value = checkedOf(element)?.toString() ?? valueOfField(element, cache);
  if (value !== undefined) return value;
  const cached = cache.at(element);
  const hasStruck =
    element.querySelector('del, s, strike') ||
    cached.contents.some((part) => part instanceof CachedElement && isStruck(part));
  const isPlain = !hasStruck || OPAQUE_TAGS.has(cached.tag) || secretKindOfField(element, cache);
  return isPlain ? readCell(element, cache).text : masked(cached.contents.map(textOfPart).join(''), cached);
}

function textOfPart(part: Part): string {
  if (!(part instanceof CachedElement)) return collapseSpaces(part.data);
  if (!isDrawn(part) || isStruck(part)) return '';
  const gap = isInLine(part) ? '' : ' ';
  return `${gap || seamBefore(part)}${shownValueOf(part.element, part.cache)}${gap || seamAfter(part)}`;
}

const masked = (text: string, { element, cache }: CachedElement): string =>
  redact(tidy(text), cache, { holder: element, presume: false });

/** The value of a label that is an element of its own. */
export function valueBeside(label: CachedElement): string {
  const { element, parent, cache } = label;
  if (matches(element, ANY_CELL)) {
    const cell = cellBeside(element, cache);
    const text = cell ? shownValueOf(cell, cache) : '';
    // A colon or a currency's sign may have a cell of its own.
    const next = /^[:：\p{Sc}]$/u.test(text) && cell?.nextElementSibling;
    return next ? text.replace(/[:：]/, '') + shownValueOf(next, cache) : text;
  }
  if (!parent || parent.tag === 'body') return parent ? valueAfter(label, parent) : '';
  const others = parent.contents.filter((part) => part !== label && /[\p{L}\p{N}]/u.test(textOfPart(part)));
  const [only, another] = others;
  // Under a tile's caption there may be a remark in small print.
  const isRemark = another instanceof CachedElement && another.tag === 'small' && others.length === 2;
  const isPair = only && (!another || isRemark) && parent.contents.indexOf(only) < parent.contents.indexOf(label);
  // A tile has its figure above its caption.
  if (isPair && /\p{Nd}/u.test(textOfPart(only)) && !isLabel(textOfPart(label)))
    return masked(textOfPart(only), parent);
  const isAlone = others.length === 0 && !matches(element, 'dt') && (isInLine(label) || !hasBoxAfter(label, parent));
  return valueAfter(label, parent) || (isAlone ? valueBeside(parent) : '');
}

const partsAfter = (part: Part, { contents }: CachedElement): Part[] => contents.slice(contents.indexOf(part) + 1);

/** An empty box after a label is its value, which is missing. What comes after that belongs to something else. */
const hasBoxAfter = (label: Part, parent: CachedElement): boolean =>
  partsAfter(label, parent).some((part) => part instanceof CachedElement && isDrawn(part));

/** A box like the label's own, with a label of its own: "City: Oslo" after "Phone:". */
const isNextEntry = (box: CachedElement, label: Part, text: string): boolean =>
  label instanceof CachedElement && box.tag === label.tag && /^\s*\p{L}[^:：\d]{0,40}(?::\s|：)/u.test(text);

/** The rest of the label's line, of which `start` is the beginning, or else the next box. */
export function valueAfter(label: Part, parent: CachedElement, start = ''): string {
  let line = start;
  const hasValue = () => /[^\s:：*]/.test(line);
  for (const part of partsAfter(label, parent)) {
    const text = textOfPart(part);
    if (/[^\s*]/.test(text.replace(/[:：]\s*$/, '')) && isLabel(text)) break;
    const endsLine = part instanceof CachedElement && isDrawn(part) && !isInLine(part);
    if (endsLine && (hasValue() || matches(part.element, LABELS_OF_OTHERS) || isNextEntry(part, label, text))) break;
    line += text;
    if (endsLine && part.tag !== 'br' && !isStruck(part)) break;
  }
  return masked(line.replace(/^[\s:：*]+/, '').split(/\s[|·•]\s/)[0] ?? '', parent);
}

/** A table's rows, with a merged cell in each column that it spans. */
function gridAround(cell: Element, cache: DomCache): Element[][] {
  const table = closest(cell, TABLES);
  const rows = table ? outermost(table, (part) => declaredRoleOf(part) === 'row', cache) : [];
  const grid = rows.map((): Element[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const each of outermost(row, (part) => isCell(part, declaredRoleOf(part)), cache)) {
      while (grid[top]?.[left]) left++;
      for (const line of grid.slice(top, top + spanOf(each, 'rowspan'))) {
        for (let column = left; column < left + spanOf(each, 'colspan'); column++) line[column] = each;
      }
    }
  }
  return grid;
}

/** The next cell, or the one below a column's header if that is the only one. */
function cellBeside(cell: Element, cache: DomCache): Element | undefined {
  const grid = gridAround(cell, cache);
  const top = grid.findIndex((row) => row.includes(cell));
  const row = grid[top] ?? [];
  const isBold = (each: Element) => each.querySelector('b, strong')?.textContent.trim() === each.textContent.trim();
  // Under a label, the next row begins with another label, and not with a figure.
  const isBoldHeader = top === 0 && row.every(isBold) && /\d/.test(grid[1]?.[0]?.textContent ?? '');
  if (!isBoldHeader && !row.every((each) => matches(each, HEADER_CELLS))) return row[row.lastIndexOf(cell) + 1];
  return grid.length === top + 2 ? grid[top + 1]?.[row.indexOf(cell)] : undefined;
}

/** The cell in a label's row that is below a header. */
export function cellInColumn(
  label: Element,
  isHeader: (text: string) => boolean,
  cache: DomCache,
): Element | undefined {
  const cell = closest(label, ANY_CELL);
  const grid = cell ? gridAround(cell, cache) : [];
  const top = grid.findIndex((row) => cell && row.includes(cell));
  for (const row of grid.slice(0, Math.min(top, MOST_HEADER_ROWS))) {
    const column = row.findIndex((each) => each && isHeader(readCell(each, cache).text));
    if (column >= 0) return grid[top]?.[column];
  }
  return undefined;
}
