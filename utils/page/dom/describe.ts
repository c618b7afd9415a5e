import { shorten } from '../../lib/text';
import type { Target } from '../../protocol/intent';
import { DomCache } from './dom-cache';
import { isSeenField } from './labels';
import { looksOf } from './looks';
import { holds } from './members';
import { nameOf, soundNameOf } from './names';
import type { Refs } from './refs';
import { isRestless } from './restless';
import { roleOf } from './roles';
import { dialogOf, headingBefore, namingFieldOf, rowOf } from './rows';
import { redact, secretKindOfField } from './secrets';
import { stateOf } from './state';
import { gatherText, textOf } from './text';
import { parentOf } from './tree';
import { formatControl, quote } from './wording';

const LONGEST_SURROUNDINGS = 200;
const LONGEST_DIALOG = 500;
const LONGEST_PLACE = 120;
const SEEN_BY_LOOKS = /^(?:button|draggable|option|radio|listitem|cell|gridcell)$/;

/** `[ref] role "name" state` */
export function describe(element: Element, refs: Refs, cache = new DomCache()): string {
  const name = nameOf(element, cache);
  const role = roleOf(element, cache);
  const state = [stateOf(element, cache), SEEN_BY_LOOKS.test(role) && looksOf(cache.at(element), role === 'draggable')];
  return formatControl(refs.refOf(element, cache), role, name, state.filter(Boolean).join(' '));
}

/** As `describe`, with the row or dialog that tells it from others like it. */
export function describeInPlace(element: Element, refs: Refs, cache = new DomCache()): string {
  return `${describe(element, refs, cache)}${placeOf(element, cache)}`;
}

export function placeOf(element: Element, cache: DomCache): string {
  const box = rowOf(element, cache) ?? dialogOf(element, cache);
  const place = box && box !== element ? textOfRow(box, LONGEST_PLACE, cache) : '';
  return place && ` in ${quote(place)}`;
}

export function textOfRow(row: Element, longest: number, cache: DomCache): string {
  const field = namingFieldOf(cache.at(row));
  const name = field && isSeenField(field, cache) && !secretKindOfField(field, cache) ? redact(field.value, cache) : '';
  return shorten(`${name} ${textOf(row, longest, cache)}`.trim(), longest);
}

export function targetOf(element: Element, refs: Refs, cache = new DomCache()): Target {
  const [dialog, heading] = [dialogOf(element, cache), headingBefore(element)];
  return {
    ref: refs.refOf(element, cache),
    role: roleOf(element, cache),
    name: soundNameOf(element, cache),
    surroundings: surroundingsOf(element, cache),
    ...(rowOf(element, cache) && { inRow: true }),
    ...(heading && { heading: textOf(heading, LONGEST_PLACE, cache) }),
    ...(dialog && { dialog: textOf(dialog, LONGEST_DIALOG, cache) }),
  };
}

/** The text of the element's row or card, else of the nearest box that says more than the element does. */
export function surroundingsOf(element: Element, cache = new DomCache()): string {
  const row = rowOf(element, cache);
  if (row) return textOfRow(row, LONGEST_SURROUNDINGS, cache);
  const own = textOf(element, LONGEST_SURROUNDINGS, cache);
  for (let box = parentOf(element); box; box = parentOf(box)) {
    const steady = gatherText(box, LONGEST_SURROUNDINGS, cache, (part) =>
      isRestless(part) && !holds(part, element) ? '' : undefined,
    );
    const text = shorten(redact(steady, cache), LONGEST_SURROUNDINGS);
    // The start of a long section may be far from the element, and about something else.
    if (text.endsWith('…') && !text.includes(own)) break;
    if (text !== own) return text;
  }
  return '';
}
