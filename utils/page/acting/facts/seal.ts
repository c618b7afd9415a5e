import type { Move } from '../../../protocol/intent';
import { saltedDigest } from '../../../safety/salted-digest';
import { matches } from '../../dom/members';
import { dialogOf, rowOf } from '../../dom/rows';
import { searchIn } from '../../dom/searches';
import { ancestorAt } from '../../dom/tree';
import { fieldsIn, formOf } from './forms';

/** Clocks, timestamps, countdowns and ages change by themselves, and change nothing about what a control does. */
const TICKING = /\d+:\d\d(?::\d\d)?(?:\.\d+)?|\b\d{13}\b|\d+ ?(?:s|secs?|seconds?|mins?|minutes?)\b/g;
const FIELDS = 'input, select, textarea, [contenteditable]';
const NEARBY_LEVELS = 2;

/** Stays the same as long as an approval of `move` would still mean the same. */
export function sealOf(move: Move, element: Element): string {
  const { gesture, target, value, href, form, prices, ticked, openedFrom } = move;
  const identity = [gesture, target.ref, target.role, target.name, value];
  // One field's surroundings change as the fields before it are filled.
  if (gesture === 'point' || gesture === 'edit' || matches(element, 'input:is([type=checkbox], [type=radio])')) {
    return saltedDigest(identity);
  }
  const place = `${target.surroundings}\n${target.dialog}\n${openedFrom}`.replace(TICKING, '');
  const rows = ticked && [ticked.count, ticked.names.join('\n').replace(TICKING, '')];
  return saltedDigest([identity, place, href, form, prices, rows, valuesAround(element)]);
}

/** In full, where the move has them masked or shortened; a script may also send fields that are in no form. */
function valuesAround(element: Element): unknown[] {
  const form = formOf(element);
  const box = dialogOf(element) ?? rowOf(element) ?? ancestorAt(element, NEARBY_LEVELS);
  const fields = form ? fieldsIn(form) : searchIn(box, FIELDS);
  return fields.map((field) => {
    const { value = field.textContent, checked } = field as Partial<HTMLInputElement>;
    return checked ? [value] : value;
  });
}
