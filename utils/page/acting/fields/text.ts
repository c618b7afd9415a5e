import { Failure } from '../../../lib/failure';
import type { ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import { type ActionContext, done } from '../action-context';
import { isSearchField } from '../facts/forms';
import { commit, isTextInput, type TextInput } from '../input/editing';
import { exactChoice, listChoices } from '../values/choices';
import { parseNumber } from '../values/numbers';
import { pick, reportChoice } from './dropdown';
import { Popup } from './popup';
import { type Entry, echo, isAsTyped, readBack } from './read-back';
import { enter, insertOver, typeOver } from './typing';

const SUGGESTS = '[role=combobox]:not([list]), [aria-autocomplete=list], [aria-autocomplete=both], [role=combobox] > *';

export async function fillText(field: TextInput, given: Entry, context: ActionContext): Promise<ActionResult> {
  const mention = context.mention(field);
  const entry = { ...given, text: textFor(field, given) };
  // Picking a search suggestion would leave the page.
  const popup = matches(field, SUGGESTS) && !isSearchField(field) && !entry.isSecret ? new Popup(field) : undefined;
  const receiver = await enter(field, context);
  const heldIn = (fields: Element[]) => fields.map((each) => textIn(each, context)).join('');

  let reached = await typeOver(receiver, entry.text, context);
  const options = popup?.choices() ?? [];
  const option = exactChoice(options, entry.text);
  if (option) {
    await pick(option, context);
    await popup?.close(context);
    return reportChoice(field, mention, [option.label]);
  }
  // A page that redraws late loses keys that come fast. An emptied field has passed its text on, as to a tag.
  if (reached.length === 1 && heldIn(reached) && !isAsTyped(heldIn(reached), entry.text)) {
    reached = await insertOver(receiver, entry.text, context);
  }
  const last = reached.at(-1) ?? null;
  if (isTextInput(last) && !popup) await context.play(() => commit(last));

  const result = readBack(receiver, mention, heldIn(reached), entry);
  if (result.failed || options.length === 0 || !entry.text) return result;
  return done(`Typed ${echo(entry.text)} into ${mention}. No option is chosen yet: it offers ${listChoices(options)}.`);
}

function textFor(field: TextInput, { text, isSecret }: Entry): string {
  if (field.type === 'textarea') return text.replace(/\r\n?/g, '\n');
  if (field.type !== 'number' || !text || isSecret) return text.replace(/\s*[\r\n]+\s*/g, ' ');
  const number = parseNumber(text);
  if (number === undefined) throw new Failure(`This field takes a number, and ${echo(text)} is not one.`);
  return /^-?\d+(?:\.\d+)?$/.test(text) ? text : String(number);
}

function textIn(field: Element, context: ActionContext): string {
  const current = context.current(field);
  return isTextInput(current) ? current.value : current.textContent;
}
