// Edits go through the browser's own editing commands, which honour `maxlength`, keep undo and fire a trusted `input`.
import { PASTE_COMING } from '../../../protocol/page-outputs';
import { type EditContext, editContextOf } from '../../dom/key-sinks';
import { matches } from '../../dom/members';
import { focusedElement } from '../../dom/tree';
import { fire } from './focus';

export type TextInput = HTMLInputElement | HTMLTextAreaElement;

const TEXT_TYPES = /^(?:text|search|email|url|tel|password|number|textarea)$/;
/** Chrome sends no `beforeinput` for a command, and editors that keep their own model listen to nothing else. */
const COMMANDS_ANNOUNCE_THEMSELVES = navigator.userAgent.includes('Firefox');
const COMMANDS = {
  insertText: 'insertText',
  insertParagraph: 'insertParagraph',
  insertLineBreak: 'insertLineBreak',
  deleteContentBackward: 'delete',
  deleteContentForward: 'forwardDelete',
  historyUndo: 'undo',
  historyRedo: 'redo',
  formatBold: 'bold',
  formatItalic: 'italic',
  formatUnderline: 'underline',
};
/** What the caret passes over, going back and going forward. */
const CARET_UNITS: Record<string, [RegExp, RegExp]> = {
  character: [/.$/su, /^./su],
  word: [/\S*\s*$/, /^\s*\S*/],
  lineboundary: [/.*$/, /^.*/],
};
export type InputType = keyof typeof COMMANDS;

export function isTextInput(element: Element | null): element is TextInput {
  return matches(element, 'input, textarea') && TEXT_TYPES.test((element as TextInput).type);
}

/** Also true of an editor that draws its own text and takes input through an `EditContext`. */
export function isRichText(element: Element | null): element is HTMLElement {
  if (!(element instanceof HTMLElement) || matches(element, 'input, textarea, select, button')) return false;
  return element.isContentEditable || matches(element, '[role=textbox]:not(:has(input, textarea, [contenteditable]))');
}

export const takesText = (element: Element | null): boolean =>
  isTextInput(element) ? !element.readOnly : isRichText(element);

/** Edits whatever has the focus, at its selection. */
export function edit(inputType: InputType, data?: string): void {
  const target = focusedElement();
  if (!target || !takesText(target)) return;
  if (!COMMANDS_ANNOUNCE_THEMSELVES) {
    const init = { inputType, data, bubbles: true, cancelable: true, composed: true };
    if (!fire(target, new InputEvent('beforeinput', init))) return;
    if (inputType === 'insertText' && !fire(target, textInputEvent(data ?? ''))) return;
  }
  const context = editContextOf(target);
  if (!context) document.execCommand(COMMANDS[inputType], false, data);
  else if (inputType === 'insertText') updateEditContext(context, data ?? '');
}

/** Commands do not reach an `EditContext`, so this does what the browser does for a typed character. */
function updateEditContext(context: EditContext, text: string): void {
  const ends = [context.selectionStart, context.selectionEnd];
  const [updateRangeStart, updateRangeEnd] = [Math.min(...ends), Math.max(...ends)];
  const caret = updateRangeStart + text.length;
  context.updateText(updateRangeStart, updateRangeEnd, text);
  context.updateSelection(caret, caret);
  const TextUpdate: new (type: string, init: object) => Event = Reflect.get(window, 'TextUpdateEvent');
  const init = { updateRangeStart, updateRangeEnd, text, selectionStart: caret, selectionEnd: caret };
  fire(context, new TextUpdate('textupdate', init));
}

/** React makes its `onBeforeInput` of this older event, which has no constructor. */
function textInputEvent(data: string): Event {
  const event = document.createEvent('TextEvent');
  event.initTextEvent('textInput', true, true, window, data);
  return event;
}

/** Firefox hides from a page whatever an extension puts into a transfer, unless it is done with the page's own class. */
export function createTransfer(): DataTransfer {
  const page = (window as { wrappedJSObject?: typeof window }).wrappedJSObject ?? window;
  return new page.DataTransfer();
}

/** True if the page took the text itself: a synthetic paste inserts nothing. */
export function paste(target: Element, text: string): boolean {
  const clipboardData = createTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  // Firefox makes the event a store of its own, which the probe fills.
  if (event.clipboardData?.getData('text/plain') !== text)
    window.dispatchEvent(new CustomEvent(PASTE_COMING, { detail: text }));
  return !fire(target, event);
}

export function selectAll(target: Element): void {
  if (isTextInput(target)) target.select();
  else getSelection()?.selectAllChildren(target);
  announceSelection();
}

/** `direction` and `unit` are those of `Selection.modify`, which in Firefox does not reach into a field. */
export function moveCaret(target: Element, direction: string, unit: string, extend = false): void {
  if (isTextInput(target) && target.selectionStart !== null && unit !== 'line') {
    const { value, selectionStart: start, selectionEnd } = target;
    const end = selectionEnd ?? start;
    const isBack = /left|backward/.test(direction);
    const [behind, ahead] = CARET_UNITS[unit] ?? [/.*/s, /.*/s];
    const distance = (isBack ? value.slice(0, start).match(behind) : value.slice(end).match(ahead))?.[0].length ?? 0;
    const collapses = start !== end && !extend && unit === 'character';
    const caret = isBack ? start - (collapses ? 0 : distance) : end + (collapses ? 0 : distance);
    target.setSelectionRange(extend && !isBack ? start : caret, extend && isBack ? end : caret);
  } else {
    // Firefox has no such unit.
    if (unit === 'documentboundary' && isRichText(target))
      getSelection()?.[extend ? 'extend' : 'collapse'](...edgeOf(target, direction === 'forward'));
    getSelection()?.modify(extend ? 'extend' : 'move', direction, unit);
  }
  announceSelection();
}

/** The first or the last place for a caret. */
function edgeOf(box: Node, isEnd: boolean): [node: Node, offset: number] {
  if (box instanceof Text) return [box, isEnd ? box.length : 0];
  const all = [...box.childNodes];
  const parts = all.filter((part) => part instanceof HTMLElement || (part instanceof Text && part.data.trim()));
  const edge = parts.at(isEnd ? -1 : 0);
  if (!edge) return [box, 0];
  const isWhole = edge instanceof HTMLElement && !(edge.isContentEditable && edge.firstChild);
  // The break that ends a line has no place after it.
  return isWhole ? [box, all.indexOf(edge) + Number(isEnd && edge.nodeName !== 'BR')] : edgeOf(edge, isEnd);
}

/** The browser's own `selectionchange` comes a task too late for an editor that must know before the next key. */
export function announceSelection(): void {
  fire(document, new Event('selectionchange'));
}

/**
 * Sets what cannot be typed. A content script's `value` is the browser's own, so a framework that
 * watches the property sees a change that it did not make.
 */
export function setValue(field: TextInput, value: string): void {
  field.value = value;
  announceChoice(field);
}

export function announceChoice(field: Element): void {
  fire(field, new Event('input', { bubbles: true, composed: true }));
  fire(field, new Event('change', { bubbles: true }));
}

/** Sends the `change` that leaving the field would, and keeps the browser from sending it again then. */
export function commit(field: TextInput): void {
  fire(field, new Event('change', { bubbles: true }));
  const { value } = field;
  const watch = new AbortController();
  const options = { capture: true, signal: watch.signal };
  const dropEcho = (event: Event) => {
    if (event.isTrusted && event.target === field && field.value === value) event.stopImmediatePropagation();
  };
  field.getRootNode().addEventListener('change', dropEcho, options);
  for (const type of ['input', 'blur']) field.addEventListener(type, () => watch.abort(), options);
}
