export const TASK_BOX_ID = 'task';

export function focusTaskBox(): void {
  document.getElementById(TASK_BOX_ID)?.focus();
}

/** Call it after the change of state that shows the box. A frame later, the user may be typing elsewhere. */
export const focusTaskBoxOnceDrawn = (): void => queueMicrotask(focusTaskBox);

/** Puts the focus on a waiting card or in the task box, unless something has it. */
export function claimFocus(): void {
  if (document.activeElement !== document.body) return;
  document.querySelector<HTMLElement>(`.card:not([data-kind=question]) .card-body, #${TASK_BOX_ID}`)?.focus();
}

/** Whether the focus is in a text box that has something in it. */
export function isTyping(): boolean {
  const element = document.activeElement;
  return (element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement) && element.value !== '';
}

/** Enter that means "send", and neither a new line nor the end of an input method's composition. */
export function isEnter({ key, shiftKey, isComposing }: KeyboardEvent): boolean {
  return key === 'Enter' && !shiftKey && !isComposing;
}

export function isEscape({ key, isComposing }: KeyboardEvent): boolean {
  return key === 'Escape' && !isComposing;
}
