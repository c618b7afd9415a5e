// Rings are animations, so the document itself is never touched.
import type { Refs } from '../dom/refs';
import { resolveIfThere } from './action-context';

const ASKING = { outline: '3px solid #f59e0b', outlineOffset: '2px', boxShadow: '0 0 0 8px #f59e0b55' };
const ACTING = { outline: '2px solid #14b8a6cc', outlineOffset: '2px' };

/** A document shows one ring at a time. */
let ring: Animation | undefined;

function draw(element: Element | undefined, style: Keyframe): void {
  ring?.cancel();
  ring = element?.animate([style, style], { fill: 'forwards' });
}

/** Outlines an element while a card waits. */
export function highlight(refs: Refs, ref: string, on: boolean): void {
  const element = on ? resolveIfThere(refs, ref) : undefined;
  element?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  draw(element, ASKING);
}

/** Shows where the agent is acting, until it acts elsewhere. Without an element, removes the mark. */
export function mark(element?: Element): void {
  draw(element, ACTING);
}
