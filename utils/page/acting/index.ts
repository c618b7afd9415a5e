import { Failure } from '../../protocol/failure';
import type { Move } from '../../protocol/intent';
import type { PageAction } from '../../protocol/page-acting';
import { describe, targetOf } from '../dom/describe';
import type { Refs } from '../dom/refs';
import type { ActionResult, Stage } from './stage';

function clickTarget(action: PageAction, refs: Refs): HTMLElement {
  const element = action.kind === 'click' && typeof action.at === 'string' && refs.resolve(action.at);
  if (element instanceof HTMLElement) return element;
  throw new Failure('Only a click on a ref is supported.');
}

export function inspectAction(action: PageAction, refs: Refs): { move: Move; seal: string } {
  const target = targetOf(clickTarget(action, refs), refs);
  const move: Move = { gesture: 'activate', target, url: location.href, hints: '', prices: [] };
  return { move, seal: JSON.stringify(move) };
}

export async function performAction(action: PageAction, refs: Refs, stage: Stage): Promise<ActionResult> {
  const element = clickTarget(action, refs);
  const report = `Clicked ${describe(element, refs)}.`;
  stage.dispatch(() => element.click());
  return { report, failed: false };
}

export function highlight(refs: Refs, ref: string, on: boolean): void {
  if (on) refs.resolve(ref).scrollIntoView({ block: 'nearest' });
}
