import { Failure } from '../../../lib/failure';
import { contains } from '../../dom/tree';
import type { ActionContext } from '../action-context';
import { aimAt } from '../aim';
import { edit, isTextInput, selectAll, takesText } from '../input/editing';
import { moveFocus } from '../input/focus';
import { keyTarget, stroke, typeCharacter } from '../input/keyboard';
import { chordOf } from '../values/keys';

/** Longer text goes in at once, as a person would paste it. */
const LONGEST_TYPED = 120;

/** Clicks into a field. Returns what has the keyboard then, which is another field if the page opened one in its place. */
export async function enter(field: Element, context: ActionContext): Promise<Element> {
  const [mention, spot] = [context.mention(field), aimAt(field, context)];
  await context.play(() => {
    if (keyTarget() === field) return;
    const before = keyTarget();
    context.pointer.click(spot);
    if (keyTarget() === before || !takesText(keyTarget())) moveFocus(field);
  });
  if (!takesText(keyTarget())) context.send(() => moveFocus(field));
  const focused = keyTarget();
  if (takesText(focused)) return contains(focused, field) ? field : focused;
  throw new Failure(`${mention} would not take the keyboard, so nothing was typed.`);
}

/** Replaces the text of a field that has the focus, key by key. Returns each field that the page led the keys to. */
export async function typeOver(field: Element, text: string, context: ActionContext): Promise<Element[]> {
  if (text.length > LONGEST_TYPED || /[\n\t]/.test(text)) return insertOver(field, text, context);
  const reached = new Set([field]);
  context.send(() => clear(field, text));
  for (const character of text) {
    // Frameworks redraw in microtasks, which run between a person's keys.
    await afterMicrotasks();
    if (!takesText(keyTarget())) break;
    reached.add(keyTarget());
    context.send(() => typeCharacter(character));
  }
  await context.settle();
  return [...reached];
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
