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

export interface Inspection {
  /** What the action would do. */
  move: Move;
  /** Changes when `move` does. */
  seal: string;
  /** Sends the deciding events before it returns, wherever the action is a single gesture. */
  perform(stage: Stage): Promise<ActionResult>;
}

/** Has no effect on the page. */
export function inspectAction(action: PageAction, refs: Refs): Inspection {
  const deed = prepare(action, refs);
  return {
    move: deed.move,
    seal: sealOf(deed.move, deed.element),
    perform(stage) {
      mark(action.kind === 'scroll' ? undefined : deed.element);
      return perform(deed, refs, stage);
    },
  };
}

async function perform(deed: Deed, refs: Refs, stage: Stage): Promise<ActionResult> {
  const pointer = pointers.get(refs) ?? new Pointer();
  pointers.set(refs, pointer);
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
