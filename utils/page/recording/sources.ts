// Names a list, or a value with no label, by what stays the same when its content changes.

import type { Source } from '../../protocol/routines';
import { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { givenNameOf, nameOf } from '../dom/names';
import { roleOf } from '../dom/roles';
import { headingBefore } from '../dom/rows';
import { textOf } from '../dom/text';
import { contains, descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { locate } from '../reading/locate';
import { HEADER_CELLS } from '../values/beside';

const LONGEST_HEADING = 60;
/** Each try walks the page. */
const MOST_TRIES = 4;

export function shownWithRole(role: string, cache: DomCache): Element[] {
  const hasRole = (element: Element) => roleOf(element, cache) === role && isVisible(element, cache);
  return [...descendantsOf(document.documentElement)].filter(hasRole);
}

/** For what is the only one of its kind on the page, or under its heading. */
export function byRoleAlone(element: Element, cache: DomCache): Source | undefined {
  const role = roleOf(element, cache);
  if (role === 'text') return undefined;
  const others = shownWithRole(role, cache).filter((other) => other !== element);
  if (others.length === 0) return { role };
  const heading = headingBefore(element);
  if (!heading || others.some((other) => headingBefore(other) === heading)) return undefined;
  return { role, near: textOf(heading, LONGEST_HEADING, cache) };
}

/** A list is known by its name, by one of its headers, by its place, or at worst by some words that it holds today. */
export function sourceOf(list: Element): Source | undefined {
  const cache = new DomCache();
  function named(element: Element): Source | undefined {
    const [role, name] = [roleOf(element, cache), nameOf(element, cache)];
    const [only, another] = name ? locate(role, name, cache).elements : [];
    return only && !another && contains(list, only) ? { role, name } : undefined;
  }
  const firstNamed = (test: (part: Element) => boolean) =>
    descendantsOf(list)
      .filter((part) => test(part) && nameOf(part, cache) !== '')
      .take(MOST_TRIES)
      .map(named)
      .find(Boolean);
  return (
    (givenNameOf(list, cache) ? named(list) : undefined) ??
    firstNamed((part) => matches(part, HEADER_CELLS)) ??
    byRoleAlone(list, cache) ??
    firstNamed((part) => part.childElementCount === 0)
  );
}
