// Tells a text that was typed into a field from one that the page put there.

const typed = new WeakMap<Element, string>();

export const noteTyped = (field: HTMLInputElement): void => void typed.set(field, field.value);

export const holdsTypedText = (field: HTMLInputElement | undefined): boolean =>
  field !== undefined && typed.get(field) === field.value;
