// Some icons show the pointer only under it, where no computed style tells of it.

import type { CachedElement } from './cached-element';
import { matches } from './members';

const HOVER = /(?<!\\):hover\b/g;

/** Reading a sheet takes long, so it is read again only when it has grown. */
const known = new WeakMap<CSSStyleSheet, { rules: number; selectors: string[] }>();

export function showsPointerOnHover({ element, cache }: CachedElement): boolean {
  const selectors = cache.once(selectorsIn, element.getRootNode() as Document | ShadowRoot);
  return selectors !== '' && matches(element, selectors);
}

const selectorsIn = (root: Document | ShadowRoot): string => [...root.styleSheets].flatMap(selectorsOf).join();

function selectorsOf(sheet: CSSStyleSheet): string[] {
  try {
    const rules = sheet.cssRules.length;
    const before = known.get(sheet);
    const selectors = before?.rules === rules ? before.selectors : pointingIn(sheet.cssRules);
    known.set(sheet, { rules, selectors });
    return selectors;
  } catch {
    // A sheet from another origin may not be read.
    return [];
  }
}

function pointingIn(rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? pointingIn(rule.cssRules) : [];
    if (!rule.selectorText.includes(':hover') || rule.style.cursor !== 'pointer') return [];
    // `:is()` forgives a selector that is no longer valid.
    return `:is(${rule.selectorText.replace(HOVER, ':is(*)')})`;
  });
}
