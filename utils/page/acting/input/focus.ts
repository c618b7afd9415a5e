import { matches } from '../../dom/members';
import { isEditingHost } from '../../dom/roles';
import { closest, descendantsOf, focusedElement, shadowRootOf } from '../../dom/tree';

const FOCUSABLE = 'a[href], area[href], button, input, select, textarea, summary, iframe, [tabindex]';

export function isFocusable(element: Element): element is HTMLElement {
  return (matches(element, FOCUSABLE) || isEditingHost(element)) && !matches(element, ':disabled');
}

/** A page that does not have the keyboard, as when the user is in the panel, gets no focus events from the browser. */
function withFocusEvents<T>(events: () => T): T {
  const before = focusHolder();
  const result = events();
  if (hasMovedUnheard(before)) announceMoveFrom(before);
  return result;
}

export const hasMovedUnheard = (before: Element | null): boolean => focusHolder() !== before && !document.hasFocus();

/** Gives the focus to an element, or to none. */
export function moveFocus(element: Element | undefined): void {
  withFocusEvents(() => {
    if (element) (element as HTMLElement).focus({ preventScroll: true });
    else (focusedElement() as HTMLElement | null)?.blur();
  });
}

/** The field that `leaveField` left. */
let left: WeakRef<Element> | undefined;

/** Leaves a field, as a person does on the way to the next thing. */
export function leaveField(field: Element): void {
  left = new WeakRef(field);
  moveFocus(undefined);
}

/** Keys that follow a fill are meant for its field, until something else has been pressed or has the focus. */
export function fieldJustLeft(): Element | undefined {
  const field = left?.deref();
  return !focusHolder() && field?.checkVisibility() ? field : undefined;
}

export function forgetLeftField(): void {
  left = undefined;
}

/** What takes the focus when `element` is pressed. */
export function focusTakerOf(element: Element): Element | undefined {
  return closest(element, (box) => isFocusable(box) || shadowRootOf(box)?.delegatesFocus === true);
}

/** Where Tab leads from `from`, within the modal dialog if one is open. */
export function tabStopAfter(from: Element, backwards: boolean): Element | undefined {
  const all = [...descendantsOf(closest(from, ':modal') ?? document.body)];
  const stops = all.filter((element) => element === from || isTabStop(element, from));
  const rank = (element: Element) => Math.max((element as HTMLElement).tabIndex, 0) || Number.MAX_SAFE_INTEGER;
  stops.sort((a, b) => rank(a) - rank(b));
  if (backwards) stops.reverse();
  return stops[(stops.indexOf(from) + 1) % stops.length];
}

function isTabStop(element: Element, from: Element): boolean {
  if (!isFocusable(element) || Number(element.getAttribute('tabindex')) < 0) return false;
  if (!element.checkVisibility({ visibilityProperty: true }) || closest(element, '[inert]')) return false;
  // A group of radios is one stop.
  const group = radioGroupOf(element);
  return !group.some((radio) => radio === from || (radio.checked && radio !== element));
}

export function radioGroupOf(element: Element): HTMLInputElement[] {
  if (!(element instanceof HTMLInputElement) || element.type !== 'radio' || !element.name) return [];
  const radios = (element.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]');
  return [...radios].filter((radio) => radio.name === element.name && radio.form === element.form);
}

export function announceMoveFrom(from: Element | null): void {
  const to = focusHolder();
  const fire = (target: Element | null, type: string, relatedTarget: Element | null, bubbles = false) =>
    target?.dispatchEvent(new FocusEvent(type, { bubbles, composed: true, relatedTarget }));
  fire(from, 'blur', to);
  fire(from, 'focusout', to, true);
  fire(to, 'focus', from);
  fire(to, 'focusin', from, true);
}

export function focusHolder(): Element | null {
  const focused = focusedElement();
  return focused === document.body ? null : focused;
}

/** Dispatches an event. False if the page cancelled it. */
export const fire = (target: EventTarget, event: Event): boolean => withFocusEvents(() => target.dispatchEvent(event));
