// Two lists, with buttons between them that move entries across. The page selects all of the second as the form is sent.
import type { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import { optionLabelsOf } from '../../dom/state';
import { ancestorsOf } from '../../dom/tree';

const LISTS = 'select[multiple]';
const MOVES = /^(?:choose|add|remove|[<>←→«»‹›]+)(?: selected.*)?$/i;
const MOST_LEVELS = 3;

/** What the second list of such a pair holds. */
export function transferredTo(field: Element, cache: DomCache): string | undefined {
  if (!(field instanceof HTMLSelectElement) || !field.multiple) return undefined;
  const pair = ancestorsOf(field)
    .drop(1)
    .take(MOST_LEVELS)
    .find((box) => box.querySelectorAll(LISTS).length > 1);
  const controls = [...(pair?.querySelectorAll(`${LISTS}, a, button`) ?? [])];
  const [first, second, another] = controls.filter((control) => matches(control, LISTS));
  if (!first || second !== field || another) return undefined;
  const between = controls.slice(controls.indexOf(first) + 1, controls.indexOf(field));
  const moves = between.some(({ textContent }) => MOVES.test(textContent.trim()));
  return moves ? optionLabelsOf(field, cache).join(', ') : undefined;
}
