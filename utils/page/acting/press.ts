import { Failure } from '../../lib/failure';
import type { Move } from '../../protocol/intent';
import type { ActionOf, ActionResult } from '../../protocol/page-acting';
import { isKeySink } from '../dom/key-sinks';
import { fieldOf } from '../dom/labels';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { CELLS, dialogOf } from '../dom/rows';
import { closest, contains, focusedElement, referencedBy } from '../dom/tree';
import { quote } from '../dom/wording';
import { type ActionContext, done, failed, type PreparedAction } from './action-context';
import { aimAt, requireEnabled } from './aim';
import { prepareClick } from './click';
import { activatedBy, partsOf } from './facts/controls';
import { defaultButtonOf, factsOfForm, formOf, isSearchField } from './facts/forms';
import { activation, moveOn } from './facts/moves';
import { sendButtonBeside, submitterOf } from './facts/submitters';
import { selectionReport } from './fields/read-back';
import { guardEffect, watchForRefusal } from './guards';
import { edit, isTextInput, takesText } from './input/editing';
import { fieldJustLeft, isFocusable, moveFocus } from './input/focus';
import { defaultOf, isActivatedBy, submitsOnEnter } from './input/key-defaults';
import { isShortcut, keyTarget, stroke } from './input/keyboard';
import { caretState, caretToEnd, hasCaretMoved } from './input/selection';
import { LIMITS } from './limits';
import { type Chord, parseChord, spell } from './values/keys';

const ERASES = /^(?:Delete|Backspace)$/;

/** Fields in which Enter has been seen to add a line. Typing more lines there is no sending. */
const breaksLines = new WeakSet<Element>();

export function preparePress({ keys, ref, times = 1, inText = false }: ActionOf<'press'>, refs: Refs): PreparedAction {
  const chord = parseChord(keys);
  const element = ref ? receiverIn(refs.resolve(ref)) : (fieldJustLeft() ?? keyTarget());
  const addsLine = inText && chord.key === 'Enter' && breaksLines.has(element);
  return {
    element,
    move: addsLine ? moveOn(element, 'edit', refs, '\n') : moveOfKey(chord, element, refs),
    async perform(context) {
      const [caret, lines] = [caretState(), linesIn(element)];
      const result = await press(chord, element, { times, inText }, context);
      if (chord.key === 'Enter' && linesIn(element) > lines) breaksLines.add(element);
      else breaksLines.delete(element);
      return { ...result, report: result.report + selectionReport(), ...(hasCaretMoved(caret) && { hadEffect: true }) };
    },
  };
}

function linesIn(field: Element): number {
  if (isTextInput(field)) return isKeySink(field) ? 0 : field.value.split('\n').length;
  return takesText(field) ? field.querySelectorAll('br, p, div, li').length : 0;
}

/** Sends a field as a person would: by Enter where that sends, else by its form's button or the one beside it. */
export function prepareSubmit({ ref }: ActionOf<'submit'>, refs: Refs): PreparedAction {
  const field = receiverIn(refs.resolve(ref));
  const form = formOf(field);
  const button = submitterOf(field);
  // In an open suggestion list, Enter would pick.
  const isPicking = referencedBy(field, 'aria-activedescendant').length > 0;
  // A dialog often keeps its button outside its form, which then does nothing of itself.
  const isDefault = form ? button === defaultButtonOf(form) || !(defaultButtonOf(form) ?? dialogOf(field)) : !button;
  const entersWell =
    matches(field, 'input') && takesText(field) && isDefault && (!form || (submitsOnEnter(field) && !isPicking));
  if (button && !entersWell) return prepareClick({ kind: 'click', at: refs.refOf(button), how: 'single' }, refs);
  if (takesText(field)) return preparePress({ kind: 'press', keys: 'Enter', ref }, refs);
  throw new Failure(
    'The fields are filled, but there is no form or button to send them with.',
    'Click the one you mean.',
  );
}

/** The element that takes the keys that are meant for `element`. */
export function receiverIn(element: Element): Element {
  const field = fieldOf(element);
  const focused = focusedElement();
  if (focused && contains(field, focused) && field !== document.body) return focused;
  if (isFocusable(field)) return field;
  return partsOf(field).find(takesText) ?? field;
}

function moveOfKey(chord: Chord, element: Element, refs: Refs): Move {
  const keys = spell(chord);
  const [highlighted] = referencedBy(element, 'aria-activedescendant');
  const confirms = chord.key === 'Enter' || (chord.key === ' ' && !takesText(element));
  if (confirms && highlighted && !submitsOnEnter(element)) return activation(highlighted, refs);
  if (confirms && !takesText(element) && (isActivatedBy(chord, element) || !matches(element, 'input, select, body'))) {
    return activation(activatedBy(element), refs);
  }
  if (chord.key === 'Enter' && matches(element, 'input, select, textarea, [contenteditable], [role=textbox]')) {
    return moveOfEnter(chord, element, refs);
  }
  if (ERASES.test(chord.key) && !takesText(element)) {
    return moveOn(highlighted ?? selectedRowNear(element) ?? element, 'key', refs, keys);
  }
  return moveOn(element, 'key', refs, keys);
}

function moveOfEnter(chord: Chord, field: Element, refs: Refs): Move {
  const key = moveOn(field, 'key', refs, spell(chord));
  const isMultiline = !matches(field, 'input, select');
  if (isMultiline && chord.shiftKey) return key;
  const form = formOf(field);
  const submitter = form && defaultButtonOf(form);
  // Pages make Enter send from a text area too, and nothing in the markup says so.
  if (form) return { ...key, form: factsOfForm(form, submitter ?? sendButtonBeside(field)) };
  const button = isSearchField(field) || isShortcut(chord) ? undefined : sendButtonBeside(field);
  return button ? { ...activation(button, refs), value: key.value } : key;
}

function selectedRowNear(element: Element): Element | undefined {
  const selected = '[aria-selected=true]:not([role=tab]), tr.selected, li.selected';
  return closest(element, selected) ?? element.querySelector(selected) ?? undefined;
}

async function press(
  chord: Chord,
  element: Element,
  { times, inText }: { times: number; inText: boolean },
  context: ActionContext,
): Promise<ActionResult> {
  const isPage = element === document.body || element === document.documentElement;

  // Escape is how a person gets out from under a cover.
  if (!isPage && chord.key !== 'Escape' && (element !== keyTarget() || /^(?:Enter| )$/.test(chord.key))) {
    requireEnabled(element, context);
    if (!isKeySink(element) && (element !== keyTarget() || !takesText(element))) aimAt(element, context);
  }
  const form = chord.key === 'Enter' && submitsOnEnter(element) ? formOf(element) : undefined;
  const button = form && defaultButtonOf(form);
  const where = isPage ? '' : ` on ${context.mention(element)}`;
  const submitter = button && nameOf(button);
  // A button may disable itself once its form is on its way.
  const wasDisabled = button && matches(button, ':disabled');
  const pressed = `Pressed ${spell(chord)}${times > 1 ? ` ${times} times` : ''}${where}`;
  const refusal = watchForRefusal(element, context, form);
  const typesTab =
    inText &&
    chord.key === 'Tab' &&
    takesText(element) &&
    !matches(element, 'input') &&
    !isKeySink(element) &&
    !closest(element, CELLS);
  const byDefault = typesTab ? { down: () => edit('insertText', '\t') } : defaultOf(chord, element);
  const receiver = () => (isFocusable(element) || isPage ? undefined : element);
  const unhandled = await context.play(() => {
    if (element !== keyTarget()) giveKeyboard(element, guardEffect(button ?? element, context), context);
    return stroke(chord, byDefault, receiver());
  });

  const report = submitter && unhandled ? `${pressed}, which submits by ${quote(submitter)}` : pressed;
  const refused = refusal();
  for (let count = 1; count < times; count++) {
    // Outside a field these keys delete records, and the gate has seen only the first of those.
    if (ERASES.test(chord.key) && (keyTarget() !== element || !takesText(element)))
      return failed(
        `Pressed ${spell(chord)}${where}, but only ${count} of ${times} times: outside a field each press takes a call.`,
      );
    await context.play(() => stroke(chord, defaultOf(chord, keyTarget()), receiver()));
  }
  if (refused) return failed(`${report}, but ${refused}`);
  if (unhandled && wasDisabled && matches(button, ':disabled'))
    return failed(`${report}, but ${context.mention(button)} is disabled.`);
  if (submitter && !unhandled)
    return {
      ...done(`${report}, and the page took the key for itself.`),
      advice: `Unless a request follows, the form was not sent: click ${quote(submitter)}.`,
    };
  if (unhandled && !byDefault && chord.key !== 'Enter' && (isShortcut(chord) || /^F\d/.test(chord.key))) {
    return done(`${report}. ${/^[cvx]$/.test(chord.key) ? LIMITS.clipboard : LIMITS.browserShortcut}`);
  }
  const focused = keyTarget();
  if (focused === document.body || focused === element) return done(`${report}.`);
  return done(`${report}. The focus is on ${context.describe(focused)}.`);
}

function giveKeyboard(element: Element, requireUnchanged: () => void, context: ActionContext): void {
  moveFocus(isFocusable(element) ? element : undefined);
  // A page that takes the focus elsewhere would send the key to something that was never inspected.
  if (isFocusable(element) && !contains(element, keyTarget())) {
    throw new Failure(`${context.mention(element)} would not take the focus, so no key was pressed.`);
  }
  if (isTextInput(element) && !isKeySink(element)) caretToEnd(element);
  requireUnchanged();
}
