// Checkboxes, switches and radios, native or not.

import { Failure } from '../../../lib/failure';
import { toWords } from '../../../safety/vocabulary/words';
import { describe } from '../../dom/describe';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import type { Refs } from '../../dom/refs';
import { checkedOf } from '../../dom/state';
import { closest, descendantsOf } from '../../dom/tree';
import { done, failed, type PreparedAction } from '../action-context';
import { aimAt, requireEnabled } from '../aim';
import { pressOn } from '../click';
import { activation } from '../facts/moves';
import { radioGroupOf } from '../input/focus';
import { exactChoice, parseBoolean, requireChoice } from '../values/choices';

const RADIOS = 'input[type=radio], [role=radio], [role=menuitemradio]';

/** Undefined if the field is none of these. */
export function prepareToggle(field: Element, shown: Element, value: string, refs: Refs): PreparedAction | undefined {
  const isOwnRadio = matches(field, RADIOS);
  const choices = radiosOf(field).map((item) => ({
    item,
    label: nameOf(item),
    value: item.getAttribute('value') ?? undefined,
  }));
  const wanted = parseBoolean(value);
  // Each row may have a radio of this name, and "No" is meant for the one called "No, thanks".
  const own = choices.filter(({ item }) => item === field);
  const isInName = /^(no|off)$/i.test(value) && toWords(nameOf(field)).split(' ').includes(toWords(value));
  const isOwnName = isNamed(own, value) || (isInName && !isNamed(choices, value));
  if (isOwnRadio && isOwnName) return setTo(true, field, shown, refs);
  if (choices.length > 0 && (!isOwnRadio || wanted === undefined || isNamed(choices, value))) {
    const radio = requireChoice(choices, value);
    return setTo(true, radio, radio === field ? shown : radio, refs);
  }
  if (stateOf(field) === undefined) return undefined;
  if (wanted === undefined && !exactChoice([{ item: field, label: nameOf(field) }], value)) {
    throw new Failure(`${describe(shown, refs)} is either on or off, and takes "true" or "false".`);
  }
  if (isOwnRadio && wanted === false && stateOf(field))
    throw new Failure('A radio button is cleared by choosing another.');
  return setTo(wanted ?? true, field, shown, refs);
}

/** In a group of "Yes" and "No", those words name a radio; "true" still means the one given. */
const isNamed = (choices: { label: string }[], value: string) =>
  choices.some(({ label }) => label.toLowerCase() === value.trim().toLowerCase());

function radiosOf(field: Element): Element[] {
  const native = radioGroupOf(field);
  if (native.length > 0) return native;
  const group = matches(field, RADIOS)
    ? (closest(field, '[role=radiogroup], [role=menu]') ?? field.parentElement)
    : field;
  if (!group || matches(group, '[role=combobox]')) return [];
  return descendantsOf(group)
    .filter((part) => matches(part, RADIOS) && !matches(part, '[aria-hidden=true]'))
    .toArray();
}

function stateOf(field: Element): boolean | 'mixed' | undefined {
  const pressed = field.getAttribute('aria-pressed') ?? (matches(field, '[role=option]') ? field.ariaSelected : null);
  return checkedOf(field) ?? (pressed === null ? undefined : pressed === 'true');
}

function setTo(wanted: boolean, field: Element, shown: Element, refs: Refs): PreparedAction {
  const word = wanted ? 'checked' : 'unchecked';
  return {
    element: field,
    move: { ...activation(field, refs, shown), value: word },
    async perform(context) {
      const mention = context.mention(shown);
      context.mention(field);
      requireEnabled(field, context);
      const before = stateOf(field);
      if (before === wanted) return done(`${mention} is already ${word}.`);
      const click = () => {
        const spot = aimAt(shown, context);
        return context.play(() => pressOn(field, spot, 'single', context));
      };
      await click();
      // From the mixed state, the first click may go either way.
      if (before === 'mixed' && stateOf(field) === !wanted) await click();
      const read = () => {
        const now = context.current(field);
        if (!now.isConnected) return done(`Clicked ${mention}, which the page has since removed or drawn anew.`);
        return stateOf(now) === wanted
          ? done(`${mention} is now ${word}.`)
          : failed(`Clicked ${mention}, but it is not ${word}.`);
      };
      return context.provisionally(`Clicked ${mention}.`, read);
    },
  };
}
