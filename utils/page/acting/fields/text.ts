import { Failure } from '../../../lib/failure';
import type { ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import { CELLS } from '../../dom/rows';
import { ancestorAt, closest, elementAt } from '../../dom/tree';
import { type ActionContext, done } from '../action-context';
import { aimAt } from '../aim';
import { formOf, isSearchField } from '../facts/forms';
import { commit, isTextInput, type TextInput } from '../input/editing';
import { leaveField } from '../input/focus';
import { keyTarget } from '../input/keyboard';
import { isAsTyped } from '../values/as-typed';
import { exactChoice, listChoices } from '../values/choices';
import { hasAmbiguousMark, parseNumber, withOtherDecimalMark } from '../values/numbers';
import { pick, reportChoice } from './dropdown';
import { floatsOver, Popup } from './popup';
import { type Entry, echo, readBack } from './read-back';
import { enter, insertOver, typeKeys, typeOver } from './typing';

const SUGGESTS = '[role=combobox]:not([list]), [aria-autocomplete=list], [aria-autocomplete=both], [role=combobox] > *';
/** It has the type of a search, but only narrows the options of a select. */
const FILTERS_SELECT =
  ':is([class$=-select], [class*="-select "]) [role=combobox]:not([name=q], search *, [role=search] *)';
const DISABLED_BUTTONS = ':is(button, [type=submit], [role=button]):is(:disabled, [aria-disabled=true])';
const MAY_DROP = 'It shows suggestions. A field for tags keeps its text only once one is clicked.';
const AMONG_TAGS =
  ':is([class*=chip i], [class*=tags i], [role=listbox] > *) > input, [placeholder*="press enter" i][placeholder*=tag i]';
const NEEDS_ENTER = 'A field for tags may keep its text only once Enter is pressed, after each tag.';
const NEARBY_LEVELS = 3;
const MOST_OFFERS = 200;
const LAYER_INSET = 16;

export async function fillText(field: TextInput, given: Entry, context: ActionContext): Promise<ActionResult> {
  const mention = context.mention(field);
  const entry = { ...given, text: textFor(field, given) };
  // Picking a search suggestion would leave the page.
  const isSearch = isSearchField(field) && !matches(field, FILTERS_SELECT);
  const popup = matches(field, SUGGESTS) && !isSearch && !entry.isSecret ? new Popup(field) : undefined;
  const hadFocus = keyTarget() === field;
  // What lies under the field can be seen only once that is scrolled into view.
  if (!hadFocus) aimAt(field, context);
  const hadLayer = !hadFocus && hasLayerBelow(field);
  const receiver = await enter(field, context);
  const offersBefore = countOffers(field);
  const box = field.parentElement?.parentElement;
  const timesShown = () => (box?.textContent ?? '').split(entry.text).length;
  const shownBefore = timesShown();
  const heldIn = (fields: Element[]) => fields.map((each) => textIn(each, context)).join('');

  let reached = await typeOver(receiver, entry.text, context);
  // A field that says that its list is shut offers nothing, whatever else has appeared.
  const choices = popup?.choices() ?? [];
  const options =
    field.ariaExpanded === 'false'
      ? choices.filter(({ item }) => floatsOver(item, field) && !matches(item, 'button'))
      : choices;
  const option = exactChoice(options, entry.text);
  if (option) {
    await pick(option, context);
    await popup?.close(context);
    return reportChoice(field, mention, [option.label]);
  }
  // A field for tags has made one at each comma, and waits for a comma after the last.
  const [, separator, lastTag] = /([,;])\s*([^,;]+)$/.exec(entry.text) ?? [];
  if (separator && !entry.isSecret && reached.length === 1 && heldIn(reached).trim() === lastTag) {
    await typeKeys(separator, context);
    if (!heldIn(reached)) return done(`Typed ${echo(entry.text)} into ${mention}, which has made an entry of each.`);
  }
  // A page that redraws late loses keys that come fast. An emptied field has passed its text on, as to a tag.
  if (reached.length === 1 && heldIn(reached) && !isAsTyped(heldIn(reached), entry.text)) {
    reached = await insertOver(receiver, entry.text, context);
  }
  // A field for amounts drops the decimal mark that its language does not use.
  const respelt = entry.isSecret ? undefined : withOtherDecimalMark(entry.text);
  if (respelt && reached.length === 1 && heldIn(reached) && !isAsTyped(heldIn(reached), entry.text)) {
    reached = await typeOver(receiver, respelt, context);
  }
  const last = reached.at(-1) ?? null;
  if (isTextInput(last) && !popup) await context.play(() => commit(last));
  // What opened with the focus in it is an editor in place, which leaving would save or cancel.
  const mayLeave = (!hadFocus && receiver === field) || awaitsLeaving(field);
  const isSuggesting = options.length > 0 || countOffers(field) > offersBefore || (!hadLayer && hasLayerBelow(field));
  if (last === keyTarget() && mayLeave && !popup && !isSuggesting && !isSearchField(field)) {
    await context.play(() => leaveField(last));
  }

  if (entry.text && !entry.isSecret && !heldIn(reached) && timesShown() > shownBefore && !isSuggesting)
    return done(`Typed ${echo(entry.text)} into ${mention}, which has moved it to an entry beside it.`);
  const result = readBack(receiver, mention, heldIn(reached), entry);
  if (result.failed || !entry.text) return result;
  if (options.length > 0)
    return done(
      `Typed ${echo(entry.text)} into ${mention}. No option is chosen yet: it offers ${listChoices(options)}.`,
    );
  const advice = adviceOnTags(field, isSuggesting);
  return advice ? { ...result, advice } : result;
}

function adviceOnTags(field: TextInput, isSuggesting: boolean): string | undefined {
  if (!isSuggesting) return matches(field, AMONG_TAGS) ? NEEDS_ENTER : undefined;
  return isSearchField(field) || field.type === 'password' ? undefined : MAY_DROP;
}

const boxAround = (field: Element): Element => formOf(field) ?? ancestorAt(field, NEARBY_LEVELS);

const awaitsLeaving = (field: Element) =>
  !closest(field, `${CELLS}, li`) && boxAround(field).querySelector(DISABLED_BUTTONS) !== null;

/** Suggestions that no markup declares close when their field is left. */
const countOffers = (field: Element) =>
  [...boxAround(field).querySelectorAll('li, [role=option], [class*=suggest i] > *')]
    .slice(0, MOST_OFFERS)
    .filter((offer) => offer.checkVisibility()).length;

function hasLayerBelow(field: Element): boolean {
  const { left, bottom } = field.getBoundingClientRect();
  const hit = elementAt(left + LAYER_INSET, bottom + LAYER_INSET);
  return hit !== null && floatsOver(hit, field);
}

function textFor(field: TextInput, { text, isSecret, mayHaveDecimalComma }: Entry): string {
  if (field.type === 'textarea') return text.replace(/\r\n?/g, '\n');
  if (field.type !== 'number' || !text || isSecret) return text.replace(/\s*[\r\n]+\s*/g, ' ');
  if (mayHaveDecimalComma && hasAmbiguousMark(text))
    throw new Failure(
      `${echo(text)} is ambiguous: its mark could be for decimals or for thousands. Write thousands with no mark, or add a 0 after the decimals.`,
    );
  const number = parseNumber(text);
  if (number === undefined) throw new Failure(`This field takes a number, and ${echo(text)} is not one.`);
  return /^-?\d+(?:\.\d+)?$/.test(text) ? text : String(number);
}

function textIn(field: Element, context: ActionContext): string {
  const current = context.current(field);
  return isTextInput(current) ? current.value : current.textContent;
}
