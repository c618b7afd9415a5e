import type { Target } from '../../protocol/intent';
import { Glance } from './glance';
import { nameOf } from './names';
import type { Refs } from './refs';
import { roleOf } from './roles';
import { dialogOf, headingBefore, rowOf } from './rows';
import { stateOf } from './state';
import { textOf } from './text';
import { parentOf } from './tree';
import { formatControl, quote } from './wording';

const LONGEST_SURROUNDINGS = 200;
const LONGEST_DIALOG = 500;
const LONGEST_PLACE = 120;

/** `[ref] role "name" state` */
export function describe(element: Element, refs: Refs, glance = new Glance()): string {
  const name = nameOf(element, glance);
  return formatControl(refs.refOf(element, glance), roleOf(element, glance), name, stateOf(element, glance));
}

/** As `describe`, with the row or dialog that tells it from others like it. */
export function describeInPlace(element: Element, refs: Refs, glance = new Glance()): string {
  return `${describe(element, refs, glance)}${placeOf(element, glance)}`;
}

export function placeOf(element: Element, glance: Glance): string {
  const box = rowOf(element, glance) ?? dialogOf(element, glance);
  const place = box && box !== element ? textOf(box, LONGEST_PLACE, glance) : '';
  return place && ` in ${quote(place)}`;
}

export function targetOf(element: Element, refs: Refs, glance = new Glance()): Target {
  const [dialog, heading] = [dialogOf(element, glance), headingBefore(element)];
  return {
    ref: refs.refOf(element, glance),
    role: roleOf(element, glance),
    name: nameOf(element, glance),
    surroundings: surroundingsOf(element, glance),
    ...(rowOf(element, glance) && { inRow: true }),
    ...(heading && { heading: textOf(heading, LONGEST_PLACE, glance) }),
    ...(dialog && { dialog: textOf(dialog, LONGEST_DIALOG, glance) }),
  };
}

/** The text of the element's row or card, else of the nearest box that says more than the element does. */
export function surroundingsOf(element: Element, glance = new Glance()): string {
  const row = rowOf(element, glance);
  if (row) return textOf(row, LONGEST_SURROUNDINGS, glance);
  const own = textOf(element, LONGEST_SURROUNDINGS, glance);
  for (let box = parentOf(element); box; box = parentOf(box)) {
    const text = textOf(box, LONGEST_SURROUNDINGS, glance);
    // The start of a long section may be far from the element, and about something else.
    if (text.endsWith('…') && !text.includes(own)) break;
    if (text !== own) return text;
  }
  return '';
}
