// What a page does only under the pointer, where no computed style tells of it.

import type { CachedElement } from './cached-element';
import { DomCache } from './dom-cache';
import { matches, nearest } from './members';
import { rowOf } from './rows';
import { sheetReader } from './sheets';
import { isVisible } from './visibility';

/** Not the `\:hover` in an escaped class name. */
export const HOVER = /(?<!\\):hover\b/g;
const LIGHTING = ['background-color', 'fill', 'cursor'];
const REVEALING = ['display', 'visibility', 'opacity', 'position', 'left'];

/** The selectors of `:hover` rules, as they would match without the pointer. */
interface HoverRules {
  pointing: string[];
  lighting: string[];
  revealing: string[];
}

const MENUS = 'nav, header, footer, [role=navigation], [role=menubar], [class*=menu i], [class*=nav i]';

const hoverRulesIn = sheetReader(':hover', sorted);

/** Whether a `:hover` rule of that kind would apply to the element. */
export function matchesOnHover(cached: CachedElement, kind: keyof HoverRules): boolean {
  const selector = selectorsFor(cached)[kind];
  return selector !== '' && matches(cached.element, selector);
}

/** Whether something hidden is brought out by hovering what is around it, and is worth hovering for. */
export const awaitsHover = (cached: CachedElement) => isHiddenHandle(cached) || holdsRowControls(cached);

/** The menu after it or in it is shown while the pointer is there, as a person's is after a click. */
export function opensOnHover({ nextElementSibling, lastElementChild }: Element): boolean {
  const cache = new DomCache();
  const menus = [nextElementSibling, matches(lastElementChild, 'ul, [role=menu]') ? lastElementChild : null];
  return menus.some((menu) => menu !== null && !isVisible(menu, cache) && matchesOnHover(cache.at(menu), 'revealing'));
}

/** Such as the edge by which a calendar's event is made longer. */
const isHiddenHandle = (cached: CachedElement) =>
  !cached.element.firstChild && cached.cursor.endsWith('-resize') && matchesOnHover(cached, 'revealing');

function holdsRowControls(cached: CachedElement): boolean {
  const { element } = cached;
  const { revealing } = selectorsFor(cached);
  const revealed = revealing && nearest(element, revealing);
  if (!revealed || !matches(element, 'a[href], button, :has(a[href], button)')) return false;
  // A site's menus are listed by their own entries.
  const isInRecord =
    nearest(revealed.parentElement, 'tr') || (!nearest(revealed, MENUS) && rowOf(revealed, cached.cache));
  return Boolean(isInRecord) && !isVisible(revealed, cached.cache);
}

const selectorsFor = ({ element, cache }: CachedElement) =>
  cache.once(selectorsIn, element.getRootNode() as Document | ShadowRoot);

function selectorsIn(root: Document | ShadowRoot): Record<keyof HoverRules, string> {
  const sheets = hoverRulesIn(root);
  const all = (kind: keyof HoverRules) => sheets.flatMap((rules) => rules[kind]).join();
  return { pointing: all('pointing'), lighting: all('lighting'), revealing: all('revealing') };
}

function sorted(rules: CSSStyleRule[]): HoverRules {
  // `:is()` forgives a selector that is no longer valid.
  const selectorsWhere = (test: (style: CSSStyleDeclaration, selector: string) => boolean) =>
    rules
      .filter(({ style, selectorText }) => test(style, selectorText))
      .map(({ selectorText }) => `:is(${selectorText.replace(HOVER, ':is(*)')})`);
  return {
    pointing: selectorsWhere(({ cursor }) => cursor === 'pointer'),
    // Not `tr:hover td`, which only leads the eye along a row.
    lighting: selectorsWhere(
      (style, selector) =>
        !/:hover\S*\s/.test(selector.replaceAll(', ', ',')) && LIGHTING.some((name) => style.getPropertyValue(name)),
    ),
    revealing: selectorsWhere((style) =>
      REVEALING.some((name) => !/^(?:|none|hidden)$/.test(style.getPropertyValue(name))),
    ),
  };
}
