import type { Move } from '../../protocol/intent';
import type { PageAction } from '../../protocol/page-acting';
import type { Refs } from '../dom/refs';
import { watchForAlerts } from './alerts';
import { prepareClick } from './click';
import { prepareDrag } from './drag';
import { sealOf } from './facts/seal';
import { prepareFill } from './fill';
import { mark } from './highlight';
import { Pointer } from './input/pointer';
import { preparePress, prepareSubmit } from './press';
import { type Deed, Scene } from './scene';
import { prepareScroll } from './scroll';
import type { ActionResult, Stage } from './stage';

export { highlight } from './highlight';

/** The pointer stays where an action left it, for as long as the document's refs last. */
const pointers = new WeakMap<Refs, Pointer>();

/** What the action would do, and a seal that changes when that does. Has no effect on the page. */
export function inspectAction(action: PageAction, refs: Refs): { move: Move; seal: string } {
  const { move, element } = prepare(action, refs);
  return { move, seal: sealOf(move, element) };
}

/** Sends the deciding events before it returns, wherever the action is a single gesture. */
export async function performAction(action: PageAction, refs: Refs, stage: Stage): Promise<ActionResult> {
  const pointer = pointers.get(refs) ?? new Pointer();
  pointers.set(refs, pointer);
  const deed = prepare(action, refs);
  mark(action.kind === 'scroll' ? undefined : deed.element);
  const passedAlerts = watchForAlerts();
  try {
    const result = await deed.perform(new Scene(refs, pointer, stage));
    return { ...result, report: result.report + passedAlerts() };
  } catch (error) {
    passedAlerts();
    throw error;
  }
}

/** Takes back what hovering and marking have left in the page. */
export function releasePointer(refs: Refs): void {
  mark();
  pointers.get(refs)?.hoverStyles.restore();
}

function prepare(action: PageAction, refs: Refs): Deed {
  switch (action.kind) {
    case 'click':
      return prepareClick(action, refs);
    case 'fill':
      return prepareFill(action, refs);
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
