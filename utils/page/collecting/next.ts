// Finds a list's "next" control again. Its ref does not last, since it leads somewhere else on every page.
import type { NextMark } from '../../protocol/page-collecting';
import { DomCache } from '../dom/dom-cache';
import { nameOf } from '../dom/names';
import { controlRoleOf, roleOf } from '../dom/roles';
import { isDisabled } from '../dom/state';
import { ancestorsOf, descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { shapeOf } from './lists';

const DISABLED_CLASS = /(?:^|[\s_-])disabled(?:\s|$)/i;

/** "Show 20 more" may become "Show 7 more". A page's number is all of its name. */
const keyOf = (name: string) => (/^\d+$/.test(name) ? name : name.replace(/\d[\d,.]*/g, '#'));

function controlsLike({ role, name, shape }: Omit<NextMark, 'fromEnd'>, cache: DomCache): Element[] {
  const named = [...descendantsOf(document.documentElement)].filter(
    (element) =>
      shape.startsWith(`${element.localName}.`) &&
      roleOf(element, cache) === role &&
      keyOf(nameOf(element, cache)) === keyOf(name) &&
      isVisible(element, cache),
  );
  const alike = named.filter((element) => shapeOf(element) === shape);
  return alike.length > 0 || !name ? alike : named;
}

export function markNext(element: Element): NextMark {
  const cache = new DomCache();
  const control =
    ancestorsOf(element)
      .take(3)
      .find((box) => controlRoleOf(cache.at(box))) ?? element;
  const mark = { role: roleOf(control, cache), name: nameOf(control, cache), shape: shapeOf(control) };
  return { ...mark, fromEnd: controlsLike(mark, cache).reverse().indexOf(control) };
}

/** After `presses` of a pager that has only numbers, the control is the one with a number that much higher. */
export function findNext(mark: NextMark, presses: number): Element | undefined {
  const name = /^\d+$/.test(mark.name) ? String(Number(mark.name) + presses) : mark.name;
  const controls = controlsLike({ ...mark, name }, new DomCache()).reverse();
  const control = controls[mark.fromEnd] ?? controls.at(-1);
  if (!control || isDisabled(control)) return undefined;
  const looksDisabled = (box: Element) => DISABLED_CLASS.test(box.getAttribute('class') ?? '');
  return ancestorsOf(control).take(2).some(looksDisabled) ? undefined : control;
}
