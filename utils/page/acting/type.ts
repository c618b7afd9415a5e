// Types at the caret, key by key, into a field or into a widget that takes the keys itself.

import { Failure } from '../../lib/failure';
import type { ActionOf, ActionResult } from '../../protocol/page-acting';
import { DomCache } from '../dom/dom-cache';
import { isKeySink, surfaceOf } from '../dom/key-sinks';
import { matches } from '../dom/members';
import type { Refs } from '../dom/refs';
import { declaredRoleOf, roleOf } from '../dom/roles';
import { rawValueOf, valueOfField } from '../dom/state';
import { ancestorsOf, contains } from '../dom/tree';
import { type ActionContext, done, effective, failed, type PreparedAction } from './action-context';
import { aimAt, requireEnabled } from './aim';
import { watchingRedraws } from './effects';
import { moveOn } from './facts/moves';
import { type Entry, echo, masked } from './fields/read-back';
import { isFull, typeKeys } from './fields/typing';
import { isTextInput, takesText } from './input/editing';
import { fieldJustLeft, isFocusable, moveFocus } from './input/focus';
import { keyTarget } from './input/keyboard';
import { caretToEnd, holdsCaret, holdsSecret } from './input/selection';
import { receiverIn } from './press';
import { isAsTyped } from './values/as-typed';
import { bare } from './values/choices';

/** A click on one of these only gives it the keyboard. */
const CLICKED_FIRST = /^(?:gridcell|cell|grid|table|canvas|application|scrollable|text)$/;
/** A space or a letter would press or choose something there, which is for click and fill. */
const COMMANDS = /^(?:button|link|checkbox|radio|switch|tab|menuitem.*)$/;
const TALLEST_BUTTON = 60;
const LONGEST_TAIL = 160;
/** How far out from a field its tags are drawn. */
const TAG_LEVELS = 4;

export function prepareType({ value, ref, revealed }: ActionOf<'type'>, refs: Refs): PreparedAction {
  const shown = ref ? refs.resolve(ref) : undefined;
  const element = shown ? receiverIn(shown) : (fieldJustLeft() ?? keyTarget());
  const role = roleOf(element);
  if (value && !takesText(element) && wouldPress(element, value)) {
    throw new Failure(`[${refs.refOf(element)}] is a ${role}, which takes no text.`, 'Give the `ref` of a field.');
  }
  const entry = { text: revealed ?? value, isSecret: revealed !== undefined };
  return {
    element,
    move: moveOn(shown ?? element, 'edit', refs, masked(value, element)),
    async perform(context) {
      requireEnabled(element, context);
      if (element !== keyTarget()) await giveCaret(element, context);
      return entry.text ? typeAtCaret(entry, context) : done('');
    },
  };
}

/** A box that merely takes the focus may be a terminal or a cell. It passes for a button only if it has a button's size. */
const wouldPress = (element: Element, text: string) =>
  COMMANDS.test(declaredRoleOf(element)) ||
  (text.includes(' ') && roleOf(element) === 'button' && element.clientHeight < TALLEST_BUTTON);

export async function giveCaret(element: Element, context: ActionContext): Promise<void> {
  const mention = context.mention(element);
  const isDrawnElsewhere = isKeySink(element) || (takesText(element) && element.clientWidth <= 2);
  const spot = isDrawnElsewhere ? undefined : aimAt(element, context);
  if (isDrawnElsewhere) surfaceOf(element).scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const isClicked = spot && !takesText(element) && CLICKED_FIRST.test(roleOf(element));
  const keepsCaret = isTextInput(element) ? element.selectionStart !== element.selectionEnd : holdsCaret(element);
  const before = keyTarget();
  await context.play(() => {
    if (isClicked) return context.pointer.click(spot);
    moveFocus(isFocusable(element) ? element : undefined);
    if (takesText(element) && !isDrawnElsewhere && !keepsCaret) caretToEnd(element);
  });
  const hasKeyboard =
    contains(context.current(element), keyTarget()) || (keyTarget() !== before && takesText(keyTarget()));
  if (!isClicked && !hasKeyboard) throw new Failure(`${mention} would not take the keyboard, so nothing was typed.`);
}

export async function typeAtCaret({ text, isSecret }: Entry, context: ActionContext): Promise<ActionResult> {
  const first = keyTarget();
  const where = matches(first, 'body:not(:read-write), html') ? 'the page' : context.mention(first);
  if (matches(first, 'input[readonly], textarea[readonly]')) return failed(`${where} is read-only.`);
  if (isSecret && !takesText(first)) return failed(`A secret is typed only into a field, and ${where} is none.`);
  const before = rawValueOf(first, new DomCache());
  const [{ reached, wasHandled, isWhole }, wasRedrawn] = await watchingRedraws(first, () =>
    typeKeys(text, context, true),
  );

  const fields = reached.map((field) => context.current(field)).filter(holdsOwnText);
  const isHidden = isSecret || reached.some(holdsSecret);
  const report = `Typed ${isHidden ? 'it' : echo(text)} into ${where}`;
  if (!isWhole)
    return failed(`Typed only a part of it into ${where}: the focus went to ${context.describe(keyTarget())}.`);
  const last = fields.at(-1);
  if (!last) {
    return wasHandled || wasRedrawn
      ? done(`${report}, which draws its own text. See below for what it shows.`)
      : failed(`${report}, but nothing took the keys.`, 'Click where they belong, or give its `ref`.');
  }
  const held = fields.map((field) => rawValueOf(field, new DomCache()) ?? '').join('');
  const shown = fields.map((field) => valueOfField(field) ?? '').join('');
  const tail = shown.length > LONGEST_TAIL ? `ends with ${echo(shown.slice(-LONGEST_TAIL))}` : `holds ${echo(shown)}`;
  const holding = isHidden ? '' : ` It ${tail}.`;
  // The field's own last letter may look like a first key that was lost.
  const hasLostKey = Boolean(before) && text.length > 1 && held === before + text.slice(1);
  const isAlike = isAsTyped(held, text) || (bare(text) !== '' && bare(held).includes(bare(text)));
  const hasArrived = held.includes(text.trim()) || (isAlike && !hasLostKey);
  const hadNoRoom = held === before && held !== text && isFull(last);
  if (hasArrived && !hadNoRoom && (held !== before || !wasHandled)) return effective(`${report}.${holding}`);
  // A prompt or a tag field passes its text on, and is empty again.
  if (!held && wasRedrawn) return done(`${report}, which is empty again. See below for what the page made of it.`);
  if (wasHandled && text.endsWith(held) && isShownBeside(last, text.slice(0, -held.length)))
    return effective(`${report}, which passed a part of it on.${holding}`);
  return failed(`${report}, but not all of it arrived.${holding}`);
}

function isShownBeside(field: Element, text: string): boolean {
  const boxes = ancestorsOf(field).take(TAG_LEVELS);
  return (
    bare(text) !== '' && boxes.some((box) => text.split(/[\s,;]+/).every((word) => box.textContent.includes(word)))
  );
}

const holdsOwnText = (field: Element) =>
  field.isConnected && !isKeySink(field) && (isTextInput(field) || (field as HTMLElement).isContentEditable);
