// Which control a person's input was meant for, named as a run names it.
import type { Target } from '../../protocol/intent';
import { targetOf } from '../dom/describe';
import { DomCache } from '../dom/dom-cache';
import { fieldOf, labelsOf, standsInForField } from '../dom/labels';
import { matches } from '../dom/members';
import { Refs } from '../dom/refs';
import { controlRoleOf, isControlRole, isEditingHost, markupRoleOf } from '../dom/roles';
import { textOf } from '../dom/text';
import { closest, elementAt } from '../dom/tree';
import { withSteadyWords } from './rivals';

const LONGEST_CLICKED_TEXT = 100;
const WHOLE_CONTROLS = 'a[href], button, [role=button], [role=link], [role=option], [role^=menuitem]';

/** A hidden tick box is known by its label, as it is in a view of the page. */
export function describeTarget(element: Element): Target {
  const cache = new DomCache();
  const label = labelsOf(element, cache).find((each) => standsInForField(each, cache));
  const refs = new Refs({ prefix: '', next: 1 });
  return { ...withSteadyWords(label ?? element, (each) => targetOf(each, refs, cache), cache), ref: idOf(element) };
}

const ids = new WeakMap<Element, string>();
let count = 0;

/** Unlike a ref, it stays with its element while typing changes the words around it, and no other document has it. */
export function idOf(element: Element): string {
  const id = ids.get(element) ?? `${performance.timeOrigin}.${count++}`;
  ids.set(element, id);
  return id;
}

/** An event names only the host of a closed shadow root. */
export const elementUnder = (event: MouseEvent): Element | undefined =>
  elementAt(event.clientX, event.clientY) ?? undefined;

/** The control that an element is part of. */
export function controlAround(element: Element): Element | undefined {
  const cache = new DomCache();
  const editor = closest(element, isEditingHost);
  const control = editor ?? closest(element, (box) => fieldOf(box) !== box || controlRoleOf(cache.at(box)) !== null);
  if (!control || isControlRole(markupRoleOf(cache.at(control)))) return control;
  // An icon or a styled word inside a button only looks like a control of its own.
  return closest(control, WHOLE_CONTROLS) ?? fieldOf(control);
}

/** Words that may have a script's listener, though nothing shows that they can be clicked. */
export function isShortText(element: Element): boolean {
  if (matches(element, 'html, body') || element.childElementCount > 0) return false;
  const { length } = textOf(element, LONGEST_CLICKED_TEXT + 1);
  return length > 0 && length <= LONGEST_CLICKED_TEXT;
}

export const controlOrText = (element: Element): Element | undefined =>
  controlAround(element) ?? (isShortText(element) ? element : undefined);
