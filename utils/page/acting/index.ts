import { shorten } from '../../lib/text';
import type { Move } from '../../protocol/intent';
import type { ActionResult, PageAction } from '../../protocol/page-acting';
import type { Refs } from '../dom/refs';
import { noteSurroundings } from '../dom/restless';
import { checkedOf, valueOfField } from '../dom/state';
import { ActionContext, type PreparedAction } from './action-context';
import { watchForAlerts } from './alerts';
import { prepareClick } from './click';
import type { Dispatcher } from './dispatcher';
import { prepareDrag } from './drag';
import { watchForNewLooks } from './effects';
import { noteForm } from './facts/form-as-found';
import { noteCommand } from './facts/last-command';
import { noteOpener } from './facts/opener';
import { sealOf } from './facts/seal';
import { prepareFill } from './fill';
import { mark } from './highlight';
import { Pointer } from './input/pointer';
import { noteSecretIn } from './input/selection';
import { watchForOutputs } from './outputs';
import { preparePress, prepareSubmit } from './press';
import { prepareScroll } from './scroll';
import { prepareSelectText } from './select-text';
import { prepareType } from './type';

export { highlight } from './highlight';

const LONGEST_VALUE = 200;

/** The pointer stays where an action left it, for as long as the document's refs last. */
const pointers = new WeakMap<Refs, Pointer>();

const rereadings = new WeakMap<Refs, (() => ActionResult) | undefined>();

export interface Inspection {
  element: Element;
  /** What the action would do. */
  move: Move;
  /** Changes when `move` does. */
  seal: string;
  /** Sends the deciding events before it returns, wherever the action is a single gesture. */
  perform(dispatcher: Dispatcher): Promise<ActionResult>;
}

/** Has no effect on the page. */
export function inspectAction(action: PageAction, refs: Refs): Inspection {
  const prepared = prepare(action, refs);
  noteSurroundings(prepared.element, prepared.move.target.surroundings);
  return {
    element: prepared.element,
    move: prepared.move,
    seal: sealOf(prepared.move, prepared.element),
    perform(dispatcher) {
      mark(action.kind === 'scroll' ? undefined : prepared.element);
      if (['activate', 'point'].includes(prepared.move.gesture))
        noteOpener(prepared.element, action.kind === 'click' && action.how === 'right');
      noteCommand(prepared.move);
      noteForm(prepared.element);
      return perform(action, prepared, refs, dispatcher);
    },
  };
}

async function perform(
  action: PageAction,
  prepared: PreparedAction,
  refs: Refs,
  dispatcher: Dispatcher,
): Promise<ActionResult> {
  const pointer = pointers.get(refs) ?? new Pointer();
  pointers.set(refs, pointer);
  const [passedAlerts, passedOutputs] = [watchForAlerts(), watchForOutputs()];
  const hasNewLooks =
    action.kind === 'click' || action.kind === 'press' ? watchForNewLooks(prepared.element) : undefined;
  try {
    const context = new ActionContext(refs, pointer, dispatcher);
    const wasChecked = checkedOf(prepared.element);
    const result = await prepared.perform(context);
    const outputs = passedOutputs();
    const [hadEffect, notes] = [hasNewLooks?.() || outputs, outputs + passedAlerts()];
    const complete = (found: ActionResult): ActionResult => {
      const element = context.current(prepared.element);
      if ('revealed' in action && action.revealed !== undefined) noteSecretIn(element);
      const checked = element.isConnected ? checkedOf(element) : wasChecked;
      const value = action.kind === 'fill' && action.revealed === undefined ? valueOfField(element) : undefined;
      return {
        ...found,
        ...(hadEffect && { hadEffect: true }),
        report: found.report + notes,
        value: value && shorten(value, LONGEST_VALUE),
        checked: checked === wasChecked ? undefined : checked === true,
      };
    };
    const { readAgain } = context;
    rereadings.set(refs, readAgain && (() => complete(readAgain())));
    return complete(result);
  } catch (error) {
    passedAlerts();
    passedOutputs();
    hasNewLooks?.();
    throw error;
  }
}

/** The result of the latest action, if that was provisional, as it is by now. */
export const resultByNow = (refs: Refs): ActionResult | null => rereadings.get(refs)?.() ?? null;

/** Takes back what hovering and marking have left in the page. */
export function releasePointer(refs: Refs): void {
  mark();
  pointers.get(refs)?.hoverStyles.restore();
}

function prepare(action: PageAction, refs: Refs): PreparedAction {
  switch (action.kind) {
    case 'click':
      return prepareClick(action, refs);
    case 'fill':
      return prepareFill(action, refs);
    case 'type':
      return prepareType(action, refs);
    case 'select':
      return prepareSelectText(action, refs);
    case 'submit':
      return prepareSubmit(action, refs);
    case 'press':
      return preparePress(action, refs);
    case 'scroll':
      return prepareScroll(action, refs);
    case 'drag':
      return prepareDrag(action, refs);
  }
}
