// Finds a list's "next" control again. Its ref does not last, since it leads somewhere else on every page.
import type { NextMark } from '../../protocol/page-collecting';
import { DomCache } from '../dom/dom-cache';
import { nameOf } from '../dom/names';
import { controlRoleOf, roleOf } from '../dom/roles';
import { isDisabled } from '../dom/state';
import { ancestorsOf, descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { shapeOf } from './items';

const DISABLED_CLASS = /(?:^|[\s_-])disabled(?:\s|$)/i;
const PATH_LEVELS = 3;
const ELLIPSIS = /^(?:…|\.\.\.)$/;

type Look = Omit<NextMark, 'fromEnd'>;

/** "Show 20 more" may become "Show 7 more", and "Next: Bolts" "Next: Cables". */
const keyOf = (name: string) => name.replace(/\d[\d,.]*/g, '#').replace(/[:：].*/, '');
/** Once a pager's own is gone, a like control elsewhere on the page must not be pressed in its place. */
const pathOf = (control: Element) =>
  [...ancestorsOf(control).take(PATH_LEVELS)].map(({ localName }) => localName).join();
const wordsOn = (control: Element) => control.textContent.trim();

/** The last first. */
function controlsLike({ role, shape, path }: Look, fits: (control: Element) => boolean, cache: DomCache) {
  const fitting = [...descendantsOf(document.documentElement)].filter(
    (element) =>
      shape.startsWith(`${element.localName}.`) &&
      roleOf(element, cache) === role &&
      (path === undefined || pathOf(element) === path) &&
      fits(element) &&
      isVisible(element, cache),
  );
  const alike = fitting.filter((element) => shapeOf(element) === shape);
  return (alike.length > 0 ? alike : fitting).reverse();
}

/** After `presses` of a pager that has only numbers, the control is the one with a number that much higher. */
function candidatesFor(mark: Look, presses: number): Element[] {
  const cache = new DomCache();
  const isNamed = (control: Element) =>
    keyOf(nameOf(control, cache)) === keyOf(mark.name) && (mark.name !== '' || shapeOf(control) === mark.shape);
  if (mark.page === undefined) return controlsLike(mark, isNamed, cache);
  const page = mark.page + presses;
  const numbered = controlsLike(mark, (control) => wordsOn(control) === String(page), cache);
  // A pager that shows ten numbers at a time goes on by the dots after the last.
  const followsLast = (dots: Element) =>
    ancestorsOf(dots)
      .take(2)
      .some(({ previousElementSibling: before }) => before && wordsOn(before) === String(page - 1));
  return numbered.length > 0
    ? numbered
    : controlsLike(mark, (control) => ELLIPSIS.test(wordsOn(control)) && followsLast(control), cache);
}

export function markNext(element: Element): NextMark {
  const cache = new DomCache();
  const control =
    ancestorsOf(element)
      .take(3)
      .find((box) => controlRoleOf(cache.at(box))) ?? element;
  const page = /^\d{1,6}$/.test(wordsOn(control)) ? Number(wordsOn(control)) : undefined;
  const mark = {
    role: roleOf(control, cache),
    name: nameOf(control, cache),
    shape: shapeOf(control),
    path: pathOf(control),
    page,
  };
  const anywhere = { ...mark, path: undefined };
  // "Next" may be a slideshow's too, on a later page.
  if (mark.name.includes(' ') && candidatesFor(anywhere, 0).length === 1) return { ...anywhere, fromEnd: 0 };
  return { ...mark, fromEnd: candidatesFor(mark, 0).indexOf(control) };
}

export function findNext(mark: NextMark, presses: number): Element | undefined {
  const controls = candidatesFor(mark, presses);
  const control = controls[mark.fromEnd] ?? controls.at(-1);
  if (!control || isDisabled(control)) return undefined;
  const looksDisabled = (box: Element) => DISABLED_CLASS.test(box.getAttribute('class') ?? '');
  return ancestorsOf(control).take(2).some(looksDisabled) ? undefined : control;
}
