import { Failure } from '../../../lib/failure';
import { isKeySink } from '../../dom/key-sinks';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { contains } from '../../dom/tree';
import type { ActionContext } from '../action-context';
import { aimAt } from '../aim';
import { edit, isTextInput, selectAll, takesText } from '../input/editing';
import { moveFocus } from '../input/focus';
import { keyTarget, stroke, typeCharacter } from '../input/keyboard';
import { chordOf } from '../values/keys';

/** Longer text goes in at once, as a person would paste it. */
const LONGEST_TYPED = 120;
const LONGEST_CODE_PART = 6;
const WIDEST_CODE_BOX = 70;

/** Clicks into a field. Returns what has the keyboard then, which is another field if the page opened one in its place. */
export async function enter(field: Element, context: ActionContext): Promise<Element> {
  const [mention, spot] = [context.mention(field), aimAt(field, context)];
  const earlier = keyTarget();
  await context.play(() => {
    // An editable body passes for focused while its frame has neither the focus nor a caret.
    if (keyTarget() === field && field !== document.body) return;
    const before = keyTarget();
    context.pointer.click(spot);
    if (keyTarget() === before || !takesText(keyTarget())) moveFocus(field);
  });
  if (!takesText(keyTarget())) context.send(() => moveFocus(field));
  const focused = keyTarget();
  if (focused === earlier && focused !== field && [field, focused].every(isOwnInput))
    throw new Failure(
      `The page keeps the keyboard in ${context.mention(focused)}, so nothing was typed into ${mention}.`,
      'That field may want another value first.',
    );
  if (takesText(focused)) return contains(focused, field) ? field : focused;
  throw new Failure(`${mention} would not take the keyboard, so nothing was typed.`);
}

/** As against one that stands in for another, or that an editor keeps out of sight. */
const isOwnInput = (field: Element) =>
  isTextInput(field) && !field.readOnly && !isKeySink(field) && nameOf(field) !== '';

/** Replaces the text of a field that has the focus, key by key. Returns each field that the page led the keys to. */
export async function typeOver(field: Element, text: string, context: ActionContext): Promise<Element[]> {
  if (text.length > LONGEST_TYPED || /[\n\t]/.test(text)) return insertOver(field, text, context);
  context.send(() => clear(field, text));
  const { reached } = await typeKeys(text, context);
  return [...new Set([field, ...reached])];
}

interface Typing {
  /** Each element that the page led the keys to. */
  reached: Element[];
  /** The page cancelled a key, as it does with those that it handles itself. */
  wasHandled: boolean;
  /** False if the focus left for something that takes no text. */
  isWhole: boolean;
}

/** Types into whatever has the focus. With `anywhere` that may be no field, such as a cell that opens one at a key. */
export async function typeKeys(text: string, context: ActionContext, anywhere = false): Promise<Typing> {
  const reached = new Set<Element>();
  const mayBeNoField = anywhere && !takesText(keyTarget());
  let [wasHandled, isWhole] = [false, true];
  for (const [index, character] of [...text].entries()) {
    // Frameworks redraw in microtasks, which run between a person's keys.
    await afterMicrotasks();
    const isOpening = index === 1 && (mayBeNoField || [...reached].some(isKeySink));
    if (isOpening || (reached.has(keyTarget()) && mayPassFocusOn(keyTarget()))) await context.settle();
    const target = keyTarget();
    isWhole = mayBeNoField || (takesText(target) && (anywhere || !leavesValue([...reached].at(-1), target)));
    if (!isWhole) break;
    if (index > 0 && !reached.has(target) && isFull(target)) context.send(() => selectAll(target));
    reached.add(target);
    if (!context.send(() => typeCharacter(character))) wasHandled = true;
    if (mayBeNoField && takesText(keyTarget())) reached.add(keyTarget());
  }
  await context.settle();
  return { reached: [...reached], wasHandled, isWhole };
}

export const isFull = (field: Element) =>
  isTextInput(field) && field.maxLength > 0 && field.value.length >= field.maxLength;

/** A full postcode may hand the focus on to the town, which is no box of the same value. */
const leavesValue = (from: Element | undefined, to: Element): boolean =>
  from !== undefined &&
  from !== to &&
  isFull(from) &&
  isTextInput(to) &&
  to.maxLength < 0 &&
  to.clientWidth > WIDEST_CODE_BOX;

/** The boxes of a code hand the focus on, some from a timer. */
function mayPassFocusOn(field: Element): boolean {
  if (!matches(field, 'input') || !isTextInput(field)) return false;
  if (field.maxLength > 0) return field.maxLength <= LONGEST_CODE_PART && isFull(field);
  return field.value.length === 1 && field.clientWidth <= WIDEST_CODE_BOX;
}

/** Replaces the text in one edit, between a key going down and up for pages that only listen for those. */
export async function insertOver(field: Element, text: string, context: ActionContext): Promise<Element[]> {
  await context.play(() => {
    moveFocus(field);
    selectAll(field);
    stroke(chordOf('Unidentified'), { down: () => (text ? edit('insertText', text) : edit('deleteContentBackward')) });
  });
  return [field];
}

function clear(field: Element, replacement: string): void {
  selectAll(field);
  // Backspace in an empty field removes the tag before it, and a page may put a default into an emptied one.
  const isEmpty = isTextInput(field) && !field.value && !field.validity.badInput;
  if (!isEmpty && !replacement) stroke(chordOf('Backspace'), { down: () => edit('deleteContentBackward') });
}

async function afterMicrotasks(): Promise<void> {
  for (let turn = 0; turn < 4; turn++) await Promise.resolve();
}
