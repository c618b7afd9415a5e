// What only the style of a row, a column's heading or a badge says about it.

import type { CachedElement } from '../dom/cached-element';
import type { DomCache } from '../dom/dom-cache';
import { colourOf } from '../dom/looks';
import { matches, nearest } from '../dom/members';

const ROW_STATE = /(?:^|\s|(?<!no|not|non|un)[_-])(unread|overdue|completed|danger|warning|success|selected)(?:\s|$)/i;
const DIRECTION = /(?:[\s_-]|(?<=header))(asc|desc)(?:ending)?(?:\s|$)/i;
/** An older table names its columns in a first row of bold cells. */
const RECORDS = ':is(tr + tr, thead + * > tr):has(> td + td)';
const BADGES = 'td > span[class]';
const MOST_BADGES = 500;
const BOLD = 600;

/** Such as `looks-unread` or `sorted ascending`, or '' for none. */
export function accentOf(cached: CachedElement, role: string): string {
  if (role === 'columnheader') return orderOf(cached.element);
  const isBadge = cached.tag === 'span' && cached.parent?.tag === 'td';
  const look = role === 'row' || role === 'listitem' ? lookOfRow(cached) : isBadge && colourOfBadge(cached);
  return look ? `looks-${look.toLowerCase().replace(' ', '-')}` : '';
}

const classesOf = (box: Element) =>
  [box, box.childElementCount === 1 ? box.firstElementChild : null].map((each) => each?.getAttribute('class') ?? '');

function orderOf(heading: Element): string {
  const classes = classesOf(heading).join(' ');
  // A column of descriptions is called "desc" too.
  const direction =
    /^(asc|desc)/.exec(heading.ariaSort ?? '') ?? (/sort/i.test(classes) && DIRECTION.exec(` ${classes}`));
  return direction ? `sorted ${direction[1]?.toLowerCase()}ending` : '';
}

function lookOfRow({ element, tag, cache }: CachedElement): string {
  const [own = '', inner = ''] = classesOf(element);
  const state = ROW_STATE.exec(element.firstElementChild?.localName === 'dl' ? `${own} ${inner}` : own)?.[1];
  // The link in a menu's entry tells that it is selected.
  if (state) return state === 'selected' && tag === 'li' ? '' : state;
  const isBoldRecord = tag === 'tr' && isBold(element, cache) && matches(element, RECORDS);
  const body = isBoldRecord && element.parentElement;
  return body && cache.once(hasPlainRow, body) ? 'bold' : '';
}

const hasPlainRow = (body: Element, cache: DomCache): boolean => [...body.children].some((row) => !isBold(row, cache));

function isBold(row: Element, cache: DomCache): boolean {
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let count = 0;
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode as Text;
    if (!data.trim() || !parentElement) continue;
    if (Number(cache.at(parentElement).style.all.fontWeight) < BOLD) return false;
    count++;
  }
  return count > 0;
}

/** Where badges with the same words have different colours, the colour is the news. */
function colourOfBadge(badge: CachedElement): string {
  const { element, cache } = badge;
  const table = element.hasAttribute('class') && nearest(element, 'table');
  return table && cache.once(ambiguousBadgesIn, table).has(element.textContent) ? colourOf(badge) : '';
}

function ambiguousBadgesIn(table: Element, cache: DomCache): Set<string> {
  const badges = [...table.querySelectorAll(BADGES)]
    .slice(0, MOST_BADGES)
    .filter(({ textContent }) => textContent.trim());
  const differ = (alike: Element[]) =>
    alike.some(({ className }) => className !== alike[0]?.className) &&
    new Set(alike.map((badge) => colourOf(cache.at(badge)))).size > 1;
  const groups = [...Map.groupBy(badges, ({ textContent }) => textContent)];
  return new Set(groups.filter(([, alike]) => differ(alike)).map(([words]) => words));
}
