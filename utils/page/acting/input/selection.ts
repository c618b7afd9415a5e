// The caret and the selection, which a browser moves only for a real pointer.

import type { Point } from '../../../protocol/page-acting';
import { MASK } from '../../../safety/secrets/recognise';
import { isKeySink } from '../../dom/key-sinks';
import { holds } from '../../dom/members';
import { redact, secretKindOfField } from '../../dom/secrets';
import { focusedElement } from '../../dom/tree';
import { announceSelection, isTextInput, moveCaret, selectAll } from './editing';

/** A saved secret is masked wherever it appears whole. In the fields that were given one, parts must be too. */
const givenSecrets = new WeakSet<Element>();

export const noteSecretIn = (field: Element): void => void givenSecrets.add(field);

export const holdsSecret = (field: Element): boolean =>
  givenSecrets.has(field) || (isTextInput(field) && secretKindOfField(field) !== undefined);

/** With secrets masked. A part of a secret is not known as one, so the text around it is asked too. */
export function selectedText(): string {
  const field = focusedElement();
  const selection = getSelection();
  const whole = isTextInput(field) ? field.value : (selection?.anchorNode?.parentElement?.textContent ?? '');
  const text = isTextInput(field)
    ? whole.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0)
    : String(selection ?? '');
  if (!text || (field && isKeySink(field))) return '';
  const isSecret = (field && holdsSecret(field)) || (redact(whole) !== whole && !redact(whole).includes(text));
  return isSecret ? MASK : text.replaceAll('\xa0', ' ');
}

/** Differs whenever the focus, the caret or the selection has moved. */
export function caretState(): unknown[] {
  const [field, selection] = [focusedElement(), getSelection()];
  if (isTextInput(field)) return [field, field.selectionStart, field.selectionEnd];
  return [field, selection?.anchorNode, selection?.anchorOffset, selection?.focusNode, selection?.focusOffset];
}

export const hasCaretMoved = (before: unknown[]): boolean => caretState().some((part, index) => part !== before[index]);

export const holdsCaret = (editor: Element): boolean => holds(editor, getSelection()?.anchorNode);

export function caretToEnd(field: Element): void {
  if (isTextInput(field) && field.selectionStart === null) {
    // An email or number field has no selection to set, but a new value puts its caret at the end.
    const { value } = field;
    if (value) Object.assign(field, { value: '' }).value = value;
    return;
  }
  if (!isTextInput(field)) getSelection()?.collapse(field, 0);
  moveCaret(field, 'forward', 'documentboundary');
}

/** One click places the caret, two select a word, and three a paragraph. */
export function selectAt({ x, y }: Point, element: Element, clicks: number): void {
  if (isTextInput(element)) {
    const offset = document.caretPositionFromPoint(x, y)?.offset ?? element.value.length;
    if (clicks > 2 && element.localName === 'input') selectAll(element);
    else if (element.selectionStart !== null) element.setSelectionRange(...spanAround(element.value, offset, clicks));
    return;
  }
  const [caret, selection] = [document.caretPositionFromPoint(x, y), getSelection()];
  if (!caret || !selection || getComputedStyle(element).userSelect === 'none') return;
  const { offsetNode: node, offset } = caret;
  if (!holds(element, node)) return;
  const [start, end] = node instanceof Text ? spanAround(node.data, offset, clicks) : [offset, offset];
  selection.setBaseAndExtent(node, start, node, end);
  if (clicks > 2 && !/^(?:pre|break)/.test(getComputedStyle(element).whiteSpace.replace('pre-wrap', ''))) {
    let block = element;
    while (block.parentElement && getComputedStyle(block).display === 'inline') block = block.parentElement;
    selection.selectAllChildren(block);
  }
  announceSelection();
}

function spanAround(text: string, offset: number, clicks: number): [start: number, end: number] {
  if (clicks === 1) return [offset, offset];
  if (clicks > 2) return [text.slice(0, offset).lastIndexOf('\n') + 1, `${text}\n`.indexOf('\n', offset)];
  const word = new Intl.Segmenter(undefined, { granularity: 'word' })
    .segment(text)
    .containing(Math.min(offset, text.length - 1));
  return word ? [word.index, word.index + word.segment.length] : [offset, offset];
}
