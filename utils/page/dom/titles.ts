/** Where tooltip libraries put a title, so that the browser does not show it too. */
const ATTRIBUTES = ['title', 'data-original-title', 'data-bs-original-title'];

const lastSeen = new WeakMap<Element, string>();

/** An element's title, also while a tooltip that describes it has taken that away. */
export function titleOf(element: Element): string {
  const title = ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean);
  if (title) lastSeen.set(element, title);
  return title || (element.hasAttribute('aria-describedby') && lastSeen.get(element)) || '';
}

/** A tooltip is often put on a wrapper, since a disabled button gets no pointer. */
export function titleAround(control: Element): string {
  const wrapper = control.parentElement;
  if (wrapper?.childElementCount !== 1) return '';
  return wrapper.localName === 'span' || !wrapper.textContent.trim() ? wrapper.ariaLabel || titleOf(wrapper) : '';
}

/** What a page's own script shows as the tooltip of a control, or of the icon in it. */
export function scriptedTooltipOf(control: Element): string {
  const parts = [control, control.firstElementChild, control.firstElementChild?.firstElementChild];
  const attributes = parts.flatMap((part) => [...(part?.attributes ?? [])]);
  const isWorded = (value: string) => /^\p{Lu}/u.test(value) && !isKey(value);
  return attributes.find(({ name, value }) => /^data-.*tooltip$/.test(name) && isWorded(value))?.value ?? '';
}

/** A library may keep a tooltip's words to itself, and give the element only a random key to them. */
export const isKey = (value: string): boolean => /^[\w-]{16,}$/.test(value) && /[a-z\d][A-Z]/.test(value);
