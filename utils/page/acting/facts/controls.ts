// Which control an event really reaches.

import { DomCache } from '../../dom/dom-cache';
import { fieldOf } from '../../dom/labels';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { controlRoleOf, declaredRoleOf, isControlRole } from '../../dom/roles';
import { textOf } from '../../dom/text';
import { closest, descendantsOf } from '../../dom/tree';

const MOST_PARTS = 60;

/** Markup says that it is a control; a pointer cursor alone does not. */
export function isDeclaredControl(element: Element): boolean {
  return isControlRole(declaredRoleOf(element)) || element.hasAttribute('onclick') || fieldOf(element) !== element;
}

export const controlAround = (element: Element): Element | undefined => closest(element, isDeclaredControl);

/** Drawn, and not one of the stand-ins that widgets keep for forms and for measuring. */
export function isOperable(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && element.getAttribute('aria-hidden') !== 'true';
}

export const partsOf = (element: Element): Element[] => descendantsOf(element).take(MOST_PARTS).toArray();

/** The control that a click on `element` operates: a label's field, a span's button, a wrapper's only content. */
export function activatedBy(element: Element): Element {
  if (fieldOf(element) !== element) return fieldOf(element);
  const [inner, another] = partsOf(element).filter((part) => isDeclaredControl(part) && isOperable(part));
  const wrapsIt = inner && !another && textOf(inner) === textOf(element);
  const isSameControl = wrapsIt && matches(inner, 'a, button, [role=button]') && nameOf(inner) === nameOf(element);
  if (isDeclaredControl(element)) return isSameControl ? inner : element;
  if (wrapsIt) return fieldOf(inner);
  const cache = new DomCache();
  const isControl = (box: Element) => controlRoleOf(cache.at(box)) !== null || isDeclaredControl(box);
  return fieldOf(closest(element, isControl) ?? element);
}
