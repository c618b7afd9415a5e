import type { ActionOf, ActionResult, ClickStyle } from '../../protocol/page-acting';
import { opensOnHover } from '../dom/hover-rules';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { checkedOf } from '../dom/state';
import { type ActionContext, done, ElementNamer, effective, failed, type PreparedAction } from './action-context';
import { aimAt, aimAtWords, requireEnabled, requireShown, requireUncovered, spotAt } from './aim';
import { activatedBy, controlAround } from './facts/controls';
import { activation, moveOn } from './facts/moves';
import { watchForChooser } from './fields/chooser';
import { prepareOption } from './fields/native-select';
import { selectionReport } from './fields/read-back';
import { guardEffect, watchForRefusal } from './guards';
import { takesText } from './input/editing';
import { keyTarget } from './input/keyboard';
import { LEFT, RIGHT, type Spot } from './input/pointer';
import { caretState, caretToEnd, hasCaretMoved, selectAt, selectedText } from './input/selection';
import { LIMITS } from './limits';

const WIDEST_ICON_BOX = 40;
const NEEDS_PERSON = /full ?screen|^print\b/i;
const CLICKS: Partial<Record<ClickStyle, [count: number, verb: string]>> = {
  double: [2, 'Double-clicked'],
  triple: [3, 'Triple-clicked'],
};

export function prepareClick(action: ActionOf<'click'>, refs: Refs): PreparedAction {
  const { at, how, hold } = action;
  const spot = typeof at === 'string' ? undefined : spotAt(at);
  const element = spot?.element ?? refs.resolve(at as string);
  if (how === 'hover') {
    return { element, move: moveOn(element, 'point', refs), perform: (context) => hover(element, spot, context) };
  }
  if (element instanceof HTMLOptionElement) return prepareOption(element, refs, hold);
  const control = activatedBy(element);
  // Before the gate, so that nobody is asked to approve a click that cannot be made.
  requireEnabled(control, new ElementNamer(refs));
  if (!spot) requireUncovered(element, new ElementNamer(refs));
  requireShown(element, new ElementNamer(refs));
  const shown = element.localName === 'label' && !matches(control, 'button') ? element : control;
  const move =
    how === 'right' ? { ...moveOn(shown, 'activate', refs), discloses: true } : activation(control, refs, shown);
  // A label that says "Next" for a hidden submit button is all that a person sees of it.
  if (move.form && shown !== control) move.form.submitter = move.target.name;
  return {
    element: control,
    move,
    async perform(context) {
      if (matches(control, 'input[type=file]')) return failed(LIMITS.filePicker, LIMITS.howToUpload);
      return click(control, spot ?? aimAtWords(element, context), action, context, context.mention(shown));
    },
  };
}

async function hover(element: Element, given: Spot | undefined, context: ActionContext): Promise<ActionResult> {
  const [mention, spot] = [context.mention(element), given ?? aimAt(element, context)];
  context.pointer.hoverStyles.widenFor(element);
  await context.play(() => context.pointer.moveTo(spot));
  return done(`The pointer is over ${mention}.`);
}

async function click(
  control: Element,
  spot: Spot,
  { at, how, hold }: ActionOf<'click'>,
  context: ActionContext,
  mention: string,
) {
  const [hadFocus, caret] = [keyTarget() === control, caretState()];
  const wasChecked = checkedOf(control);
  const needsPerson = NEEDS_PERSON.test(nameOf(control));
  const refusal = watchForRefusal(control, context);
  const chooser = watchForChooser(control);
  if (opensOnHover(control)) context.pointer.hoverStyles.widenFor(control);
  const unhandled = await context.play(() => {
    const outcome = context.pointer.holding(hold, () => pressOn(control, spot, how, context, typeof at !== 'string'));
    // A ref names no place in the text, and whoever clicks a field to type in it means to go on from its end.
    const isEntered = how === 'single' && typeof at === 'string' && !hadFocus && keyTarget() === control;
    if (isEntered && takesText(control) && !selectedText()) caretToEnd(control);
    return outcome;
  });
  const [refused, wantsFile] = [refusal(), chooser()];
  if (refused) return failed(`Clicked ${mention}, but ${refused}`);
  if (how === 'right') return done(`Right-clicked ${mention}.${unhandled ? ` ${LIMITS.contextMenu}` : ''}`);

  const report = `${CLICKS[how]?.[1] ?? 'Clicked'} ${mention}${hold ? ` with ${hold} held` : ''}.`;
  const selected = CLICKS[how] && hasCaretMoved(caret) && selectionReport();
  if (selected) return effective(report + selected);
  if (!hadFocus && takesText(keyTarget()) && keyTarget() !== caret[0])
    return effective(`${report} The caret is in ${keyTarget() === control ? 'it' : context.mention(keyTarget())}.`);
  if (wantsFile) return done(`${report} ${LIMITS.filePicker} ${LIMITS.howToUpload}`);
  if (matches(control, 'select, input[type=color]')) return done(`${report} ${LIMITS.nativePicker}`);
  if (needsPerson) return done(`${report} ${LIMITS.needsPerson}`);
  if (wasChecked === undefined) return done(report);
  return context.provisionally(report, () => {
    const now = context.current(control);
    const checked = now.isConnected ? checkedOf(now) : undefined;
    if (checked === undefined) return done(report);
    return done(`${report} It is ${checked === wasChecked ? 'still' : 'now'} ${checked ? 'checked' : 'unchecked'}.`);
  });
}

/** The whole gesture, in one step. Throws rather than finish a click that no longer does what was inspected. */
export function pressOn(
  control: Element,
  spot: Spot,
  how: ClickStyle,
  context: ActionContext,
  placesCaret = false,
): boolean {
  const { pointer } = context;
  const requireUnchanged = guardEffect(control, context);
  const button = how === 'right' ? RIGHT : LEFT;
  // Hovering or pressing may redraw the control, or the icon in it.
  const here = () => ({ ...spot, element: spot.element.isConnected ? iconIn(spot.element) : context.current(control) });
  pointer.moveTo(spot);
  for (let count = 1; count <= (CLICKS[how]?.[0] ?? 1); count++) {
    requireUnchanged();
    const maySelect = pointer.down(here(), button, count) && how !== 'right';
    const isText = takesText(here().element) || (count > 1 && !controlAround(here().element));
    if (maySelect && isText && (count > 1 || placesCaret)) selectAt(spot, here().element, count);
    pointer.up(here(), button, count);
    requireUnchanged();
    if (how === 'right') return pointer.conclude(here(), 'contextmenu');
    pointer.conclude(here(), 'click', count);
    if (count === 2) pointer.conclude(here(), 'dblclick', 2);
  }
  return false;
}

/** An icon may be drawn only under a real pointer. It then fills its small box, and takes the click. */
function iconIn(box: Element): Element {
  const icon = box.querySelector(':scope > :only-child:empty');
  const isUndrawn = icon?.checkVisibility() && icon.getBoundingClientRect().width === 0 && !box.textContent.trim();
  return icon && isUndrawn && box.clientWidth <= WIDEST_ICON_BOX ? icon : box;
}
