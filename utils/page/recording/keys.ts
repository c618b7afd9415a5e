// Which key presses are steps of their own. Most only move the focus, scroll, or edit a field whose value is recorded.
import type { Sighting } from '../../protocol/teaching';
import { isCharacter, MODIFIERS, spell } from '../acting/values/keys';
import { isKeySink } from '../dom/key-sinks';
import { matches } from '../dom/members';
import { focusedElement } from '../dom/tree';
import { isMultiline, isTextField, PICKERS } from './fields';
import { activationOf, NATIVE_TOGGLES } from './pointer';
import { describeTarget } from './targets';

const NAMED_KEYS = /^(?:Enter|Escape|Tab|Backspace|Delete|Home|End|Page(?:Up|Down)|Arrow\w+|F2)$/;
const FOR_THE_BROWSER =
  /^(?:(?:Control|Meta)\+(?:Shift\+)?(?:[cflnprtw\d+=-]|Tab|Page\w+)|Alt\+(?:Tab|Arrow(?:Left|Right)|d)|Shift\+Alt\+.+)$/i;
const SCROLLS = /^(?:Space|Home|End|Page\w+|Arrow\w+)$/;
const MOVES_FOCUS = /^(?:Shift\+)?Tab$/;
const GRID_PARTS = 'table, td, [role=grid], [role=treegrid], [role=gridcell]';
/** In a text field these may submit, save, or work a list of suggestions. */
const COMMANDS_IN_TEXT = /^(?:Escape|(?:Control|Meta|Alt)\+Enter|(?:Control|Meta)\+s)$/;
const COMMANDS_IN_A_LINE = /^(?:Enter|Arrow(?:Up|Down))$/;
const PRESSED_BY_ENTER =
  'a[href], button, summary, input:is([type=button], [type=submit], [type=reset], [type=image]), [role=button], [role=link]';
const PRESSED_BY_SPACE = `:is(${PRESSED_BY_ENTER}, [role=checkbox], [role=switch], [role=radio]):not(a:not([role]))`;

export function sightingOfKey(event: KeyboardEvent): Sighting | undefined {
  const { key, code, keyCode, ctrlKey, shiftKey, altKey, metaKey } = event;
  if (event.isComposing || key in MODIFIERS || !(isCharacter(key) || NAMED_KEYS.test(key))) return undefined;
  const focused = focusedElement();
  const control = focused && (isTextField(focused) || !matches(focused, 'body, html')) ? focused : undefined;
  const isText = isCharacter(key) && ((!ctrlKey && !metaKey) || event.getModifierState('AltGraph'));
  const keys = spell({ key, code, keyCode, ctrlKey, shiftKey, altKey, metaKey });
  if (FOR_THE_BROWSER.test(keys) && !isText) return undefined;

  if (control && isKeySink(control)) {
    return isText ? { kind: 'type', target: describeTarget(control), text: key } : { kind: 'press', keys };
  }
  if (MOVES_FOCUS.test(keys)) return undefined;
  if (!control) return SCROLLS.test(keys) ? undefined : { kind: 'press', keys };
  if (matches(control, keys === 'Enter' ? PRESSED_BY_ENTER : PRESSED_BY_SPACE) && ['Enter', 'Space'].includes(keys)) {
    return activationOf(control);
  }
  const pressOnControl = (): Sighting => ({ kind: 'press', keys, target: describeTarget(control) });
  if (isTextField(control)) {
    const stepsNumber = matches(control, '[type=number]') && keys !== 'Enter';
    const isCommand =
      COMMANDS_IN_TEXT.test(keys) || (COMMANDS_IN_A_LINE.test(keys) && !isMultiline(control) && !stepsNumber);
    return isCommand ? pressOnControl() : undefined;
  }
  if (matches(control, `${PICKERS}, ${NATIVE_TOGGLES}`)) {
    const submits = keys === 'Enter' && matches(control, 'input:not([type=file], [type=color])');
    return submits ? pressOnControl() : undefined;
  }
  if (SCROLLS.test(keys) && matches(control, 'a:not([role])')) return undefined;
  // A menu or a grid moves the focus within itself, so only the key that opens a widget names it.
  return matches(control, '[aria-expanded=false]') ? pressOnControl() : { kind: 'press', keys };
}

/** Call it once the page has had the key. A dialog cancels Tab too, but only to keep the focus in it. */
export function sightingOfTab({ key, shiftKey, defaultPrevented, target }: KeyboardEvent): Sighting | undefined {
  const isOnCell = target instanceof Element && matches(target, GRID_PARTS);
  return key === 'Tab' && defaultPrevented && isOnCell
    ? { kind: 'press', keys: shiftKey ? 'Shift+Tab' : key }
    : undefined;
}
