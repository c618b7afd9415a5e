import type { Refs } from '../dom/refs';
import { resolveIfThere } from './scene';

const ID = 'errand-highlight';
const RING = { outline: '3px solid #f59e0b', outlineOffset: '2px', boxShadow: '0 0 0 8px #f59e0b55' };

/** Outlines an element while a card waits. It is an animation, so the document itself is never touched. */
export function highlight(refs: Refs, ref: string, on: boolean): void {
  const element = resolveIfThere(refs, ref);
  for (const animation of [...document.getAnimations(), ...(element?.getAnimations() ?? [])]) {
    if (animation.id === ID) animation.cancel();
  }
  if (!on || !element) return;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  element.animate([RING, RING], { id: ID, fill: 'forwards' });
}
