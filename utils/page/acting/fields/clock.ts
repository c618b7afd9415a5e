// Sets the time in a picker that has a field for the hour and one for the minute.

import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import type { ActionContext } from '../action-context';
import { clickOn } from '../aim';
import { isTextInput } from '../input/editing';
import { moveFocus } from '../input/focus';
import { clockOf, twoDigits } from '../values/dates';
import type { Popup } from './popup';
import { enter, typeOver } from './typing';

const UNITS = [/hour/i, /minute/i, /second/i];

function fieldsIn(popup: Popup): (Element | undefined)[] {
  const inputs = popup.parts().filter(isTextInput);
  return UNITS.map((unit) => inputs.find((input) => unit.test(`${input.className} ${nameOf(input)}`)));
}

export const hasClock = (popup: Popup): boolean => fieldsIn(popup).slice(0, 2).every(Boolean);

/** `time` is as in `14:30`, with or without seconds. */
export async function pickTime(time: string, popup: Popup, context: ActionContext): Promise<void> {
  const halfDay = popup.parts().find((part) => !matches(part, ':has(*)') && /^[AP]M$/i.test(part.textContent.trim()));
  const { hour, minute, second, half } = clockOf(time, halfDay !== undefined);
  const values = [hour, minute, second];
  for (const [at, field] of fieldsIn(popup).entries()) {
    if (field) await typeOver(await enter(field, context), twoDigits(values[at] ?? 0), context);
  }
  // A field is read as it is left, and Escape closes the picker only from within.
  await context.play(() => moveFocus(fieldsIn(popup)[0]));
  if (halfDay && !halfDay.textContent.toUpperCase().includes(half)) await clickOn(halfDay, context);
}
