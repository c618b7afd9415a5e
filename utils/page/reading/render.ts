import { shorten } from '../../lib/text';
import { describe } from '../dom/describe';
import type { DomCache } from '../dom/dom-cache';
import { givenNameOf, nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { declaredRoleOf, roleOf } from '../dom/roles';
import { redact } from '../dom/secrets';
import { stateOf } from '../dom/state';
import { textOf, tidy } from '../dom/text';
import { defuse, formatControl, quote } from '../dom/wording';
import { cardTitleOf } from './card-titles';
import type { Line, Mark } from './lines';

const LONGEST_CONTAINER_NAME = 40;

export function renderLine(line: Line, refs: Refs, cache: DomCache): string {
  if (line.frame) return `Frame ${quote(givenNameOf(line.frame.element, cache))}:`;
  let text = '';
  for (const part of line.parts) {
    const words = typeof part === 'string' ? defuse(cleanText(part, cache)) : renderMark(part, refs, cache);
    if (words) text += text && !/^[.,;:!?)]( |$)/.test(words) ? ` ${words}` : words;
  }
  if (/^[ |]*$/.test(text)) return '';
  const title = cardTitleOf(line, cache);
  if (title) text += ` in ${quote(title)}`;
  if (line.level > 0) return `${'#'.repeat(line.level)} ${text}`;
  // A bullet before a control says nothing, and menus are made of those.
  return line.bullet && !(line.bullet === '•' && text.startsWith('[')) ? `${line.bullet} ${text}` : text;
}

export const cleanText = (raw: string, cache: DomCache) => redact(tidy(raw), cache);

export function renderMark(mark: Mark, refs: Refs, cache: DomCache): string {
  const { element, kind } = mark;
  if (kind === 'control') return describe(element, refs, cache);
  return formatControl(
    refs.refOf(element, cache),
    roleOfMark(mark, cache),
    nameOfMark(mark, cache),
    stateOfMark(mark, cache),
  );
}

export function roleOfMark({ element, kind }: Mark, cache: DomCache): string {
  return kind === 'control' || kind === 'container' ? roleOf(element, cache) : kind;
}

export function nameOfMark({ element, kind }: Mark, cache: DomCache): string {
  if (kind === 'control') return nameOf(element, cache);
  if (kind === 'container') return shorten(nameOf(element, cache), LONGEST_CONTAINER_NAME);
  const title = kind === 'dialog' && element.querySelector('h1, h2, h3, h4, [role=heading]');
  return givenNameOf(element, cache) || (title ? textOf(title, LONGEST_CONTAINER_NAME, cache) : '');
}

function stateOfMark({ element, kind }: Mark, cache: DomCache): string {
  if (kind === 'container') return stateOf(element, cache);
  if (kind === 'scrollable') return scrollStateOf(element);
  if (kind === 'dialog') return declaredRoleOf(element) === 'alertdialog' ? 'alert' : '';
  if (kind === 'canvas') return '(a drawing, not readable as text)';
  const rows = Number(element.getAttribute('aria-rowcount')) || (element as HTMLTableElement).rows?.length;
  return rows > 0 ? `${rows} rows` : '';
}

function scrollStateOf(area: Element): string {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = area;
  // A reversed area counts from its end, in negative numbers.
  const isReversed = getComputedStyle(area).flexDirection === 'column-reverse';
  const above = isReversed ? scrollHeight - clientHeight + area.scrollTop : area.scrollTop;
  const more = [
    above > 1 && `${screens(above, clientHeight)} above`,
    scrollHeight - clientHeight - above > 1 && `${screens(scrollHeight - clientHeight - above, clientHeight)} below`,
    scrollWidth - clientWidth > 1 && 'more sideways',
  ];
  return `(${more.filter(Boolean).join(', ')})`;
}

export function screens(pixels: number, screen: number): string {
  const count = Math.ceil(pixels / Math.max(screen, 1));
  return count === 1 ? '1 screen' : `${count} screens`;
}
