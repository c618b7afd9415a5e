// Finds a value by the words that stand beside it, as in "Price: 40 €".
import { fold } from '../../lib/search';
import { CachedElement } from '../dom/cached-element';
import type { DomCache } from '../dom/dom-cache';
import { fieldOf } from '../dom/labels';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import { CELLS } from '../dom/rows';
import { OPAQUE_TAGS, textOf, tidy } from '../dom/text';
import { closest } from '../dom/tree';
import { conceals, isVisible, showsText } from '../dom/visibility';
import { cellInColumn, shownValueOf, valueAfter, valueBeside } from './beside';

export interface Found {
  element: Element;
  text: string;
}

const FIELDS = 'input, select, textarea, output, [role=textbox], [role=spinbutton], [role=combobox]';
const LABELS = 'dt, th, label, [role=term], [role=rowheader], [role=columnheader]';
/** The same word here names a place to go, and what follows is only the next one. */
const NAVIGATION = 'nav, button, [role=navigation], [role=menu], [role=menubar], [role=tablist], li > a:only-child';
const LONGEST_LABEL = 300;

/** "Price *:" is the label "price". */
const keyOf = (text: string) => fold(text).replace(/[\s:*]+$/, '');

/** A modal dialog that has the label leaves out the page behind it. */
export function findLabelled(label: string, column: string | undefined, cache: DomCache): Found[] {
  const modal = [...document.querySelectorAll(':modal, [aria-modal=true]')].findLast((box) => isVisible(box, cache));
  const inModal = modal ? findIn(modal, keyOf(label), column, cache) : [];
  return inModal.length > 0 ? inModal : findIn(document.documentElement, keyOf(label), column, cache);
}

/** Those that the page marks as labels, by a colon or by their markup, leave out those that merely have the words. */
function findIn(root: Element, key: string, column: string | undefined, cache: DomCache): Found[] {
  const { fields, wholes, texts } = survey(root, key, cache);
  if (column !== undefined) {
    const isHeader = (text: string) => keyOf(text) === keyOf(column);
    return wholes.flatMap((element) => {
      const cell = cellInColumn(element, isHeader, cache);
      return cell ? { element, text: shownValueOf(cell, cache) } : [];
    });
  }
  if (fields.length > 0) return fields.map((element) => ({ element, text: shownValueOf(element, cache) }));

  const besides = wholes
    .filter((element) => !closest(element, NAVIGATION) || closest(element, CELLS))
    .map((element) => ({ element, text: valueBeside(cache.at(element)), isMarked: isMarked(element, cache) }));
  const inLines = texts.flatMap(([node, parent]) => {
    const rest = wholes.includes(parent.element) ? undefined : restOfLine(tidy(node.data), key);
    return rest ? { element: parent.element, text: valueAfter(node, parent, rest.text), isMarked: rest.isMarked } : [];
  });
  const all = [...besides, ...inLines].filter(({ text }) => text);
  return all.some((found) => found.isMarked) ? all.filter((found) => found.isMarked) : all;
}

const isMarked = (element: Element, cache: DomCache): boolean =>
  Boolean(closest(element, LABELS)) || fold(textOf(element, LONGEST_LABEL, cache)).endsWith(':');

/** The fields that have this name, the innermost elements that say just this, and the texts that hold it. */
function survey(root: Element, key: string, cache: DomCache) {
  const fields: Element[] = [];
  const wholes: Element[] = [];
  const texts: [Text, CachedElement][] = [];
  const [firstWord = ''] = key.split(' ');

  /** True if the label may begin in it, and has not been found further in. */
  function visit(cached: CachedElement): boolean {
    const { element } = cached;
    if (matches(element, FIELDS) && isVisible(element, cache) && keyOf(nameOf(element, cache)) === key)
      fields.push(fieldOf(element));
    if (OPAQUE_TAGS.has(cached.tag) || conceals(cached)) return false;
    const before = wholes.length;
    let mayBegin = false;
    for (const part of cached.contents) {
      if (part instanceof CachedElement) mayBegin = visit(part) || mayBegin;
      else if (fold(part.data).includes(firstWord) && showsText(cached)) {
        texts.push([part, cached]);
        mayBegin = true;
      }
    }
    if (!mayBegin || wholes.length > before) return false;
    if (keyOf(textOf(element, LONGEST_LABEL, cache)) !== key) return true;
    wholes.push(element);
    return false;
  }

  visit(cache.at(root));
  return { fields, wholes, texts };
}

/** What follows the label in a text that has more. Without a colon that must be a number: "Price list" has no price. */
function restOfLine(line: string, key: string): { text: string; isMarked: boolean } | undefined {
  for (const part of line.split(/\s[|·•]\s/).flatMap(fromEachSentence)) {
    const words = part.split(/(?<=[\s:：])|(?=[:：])/);
    const end = words.slice(0, 30).findIndex((_, index) => fold(words.slice(0, index + 1).join('')) === key);
    if (end < 0) continue;
    const rest = words.slice(end + 1).join('');
    const [colon] = /^[\s*]*[:：]/.exec(rest) ?? [];
    if (colon) return { text: rest.slice(colon.length), isMarked: true };
    if (/^\s*(?:$|[-−+]?\p{Sc}?\s?\p{Nd}|\(\P{L}+\))/u.test(rest)) return { text: rest, isMarked: false };
  }
  return undefined;
}

const fromEachSentence = (text: string): string[] => [
  text,
  ...[...text.matchAll(/[.!?;] |[。！]/g)].map(({ 0: stop, index }) => text.slice(index + stop.length)),
];
