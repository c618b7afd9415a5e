// Names a value by what stays the same when it changes. Each name is tried the way that a replay will use it.
import type { Reading } from '../../protocol/routines';
import { elementsOf } from '../collecting/items';
import { boxAround } from '../collecting/lists';
import { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import { roleOf } from '../dom/roles';
import { CELLS, headingBefore, rowOf, TABLES } from '../dom/rows';
import { secretKindOfField } from '../dom/secrets';
import { textOf, tidy } from '../dom/text';
import { ancestorsOf, childrenOf, closest, contains, descendantsOf, isElement } from '../dom/tree';
import { shownValueOf } from '../values/beside';
import { type Found, findLabelled } from '../values/labelled';
import { byRoleAlone } from './sources';

const LONGEST_LABEL = 60;
const MOST_LEVELS = 4;

/** Undefined for a secret, and for a value that no words on the page lead to. */
export function readingOf(element: Element): { reading: Reading; value: string } | undefined {
  const cache = new DomCache();
  if (secretKindOfField(element, cache)) return undefined;
  const shown = shownValueOf(element, cache);
  const isPicked = ({ text, element: label }: Found) =>
    (text.includes(shown) || shown.endsWith(text)) && contains(boxAround(element, MOST_LEVELS), label);

  for (const reading of labelsFor(element, shown, cache)) {
    const all = findLabelled(reading.label ?? '', reading.column, cache);
    const own = all.find(isPicked);
    if (!own) continue;
    const isAlone = all.every((found) => found === own);
    const within = isAlone ? undefined : sectionOf(own, all, cache);
    if (within || all.every(({ text }) => text === own.text))
      return { reading: { ...reading, within }, value: own.text };
  }
  const target = shown ? byRoleAlone(element, cache) : undefined;
  return target && { reading: { target }, value: shown };
}

/** The likeliest first: a field's name, a table's row and column, the start of its own line, and the words around it. */
function labelsFor(element: Element, shown: string, cache: DomCache): Reading[] {
  const textIn = (node: Node) =>
    isElement(node) ? textOf(node, 2 * LONGEST_LABEL, cache) : tidy(node.textContent ?? '');
  const neighbours = [...ancestorsOf(element).take(MOST_LEVELS)].flatMap((box) => {
    const siblings = box.parentElement ? childrenOf(box.parentElement) : [];
    const place = siblings.indexOf(box);
    const firstText = (nodes: Node[]) => nodes.values().map(textIn).find(Boolean) ?? [];
    return [firstText(siblings.slice(0, place).reverse()), firstText(siblings.slice(place + 1))].flat();
  });
  const own = matches(element, 'input, select, textarea')
    ? nameOf(element, cache)
    : /^[^:：\d\p{Sc}]+/u.exec(shown)?.[0];
  const labels = [own === shown ? '' : (own ?? ''), ...neighbours].map((label) => ({ label }));
  return [...inTable(element, cache), ...labels]
    .map((reading) => ({ ...reading, label: reading.label.replace(/[\s:：*]+$/, '') }))
    .filter(({ label }) => /\p{L}/u.test(label) && label.length <= LONGEST_LABEL);
}

/** Each other cell of its row may name the row, and each header its column. Trying them shows which. */
function inTable(element: Element, cache: DomCache): { label: string; column: string }[] {
  const cell = closest(element, CELLS);
  const table = cell && closest(cell, TABLES);
  const cells = cell?.parentElement ? elementsOf(cell.parentElement) : [];
  if (!cell || !table || cells.length < 3) return [];
  const headerRow = descendantsOf(table).find((part) => roleOf(part, cache) === 'row');
  const header = headerRow && elementsOf(headerRow)[cells.indexOf(cell)];
  const column = header ? textOf(header, LONGEST_LABEL, cache) : '';
  if (!column || header === cell) return [];
  return cells
    .filter((other) => other !== cell)
    .map((other) => ({ label: textOf(other, 2 * LONGEST_LABEL, cache), column }));
}

/** The heading that tells one label from others with its words. */
function sectionOf(own: Found, all: Found[], cache: DomCache): string | undefined {
  const titleOf = ({ element }: Found) => {
    const heading = headingBefore(element) ?? rowOf(element, cache)?.firstElementChild;
    return heading ? textOf(heading, LONGEST_LABEL, cache) : '';
  };
  const title = titleOf(own);
  return title && all.every((found) => found === own || titleOf(found) !== title) ? title : undefined;
}
