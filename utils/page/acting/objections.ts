// A page's own script may refuse a form, a save or an upload, so that no request tells how it went.

import type { Move } from '../../protocol/intent';
import { isReceipt, refusesInWords } from '../../safety/vocabulary/outcomes';
import { matches } from '../dom/members';
import { dialogOf } from '../dom/rows';
import { valueOfField } from '../dom/state';
import { referencedBy } from '../dom/tree';
import { SAVES } from './facts/submitters';
import { ENTERED, enteredIn, errorMarksIn, formWith, MOST_ERRORS, redNotesIn, wordsOfMark } from './form-errors';
import { dialogsThatOnlyTell, errorsShown } from './notices';

/** A bare tick is named after its icon. */
const ALSO_SAVES = /^(?:Update|(?:check|tick)(?: icon)?|(?:Save|Submit) .*)$/;

const SENDS = new RegExp(`${SAVES.source}|^(?:save|add|create|update|send|invite|register|continue|next)\\b`, 'i');
const APOLOGY = /^\W*(?:oops|whoops|sorry)\b[^?]*$/i;
const FIELD_ERRORS = '[aria-invalid=true], [class*=error i], [class*=invalid i]';

/** Call it before a move. Gives a function that says what the page objects to since, should nothing be sent. */
export function watchForObjections(move: Move, control: Element, isApproved: boolean): () => string[] {
  const fields = move.form?.fields.map(({ name }) => name);
  const inForm = fields && watchForm(fields, isApproved);
  const onPage = watchForErrors(move, control, isApproved);
  const atFields =
    !move.form && move.gesture === 'activate' && (isApproved || SENDS.test(move.target.name))
      ? watchFields()
      : undefined;
  return () => [inForm?.(), onPage?.(), atFields?.()].find((words) => words?.length) ?? [];
}

/** With `withEarlier`, a field that was already marked as invalid counts too. */
function watchForm(sentFields: string[], withEarlier: boolean): () => string[] {
  const shownIn = (form: HTMLFormElement) => enteredIn(form).filter((field) => field.checkVisibility());
  const marksIn = (form: HTMLFormElement) => [...errorMarksIn(form), ...redNotesIn(form)];
  const form = formWith(sentFields);
  if (!form) return () => [];
  const [fields, earlier] = [shownIn(form), marksIn(form).map(wordsOfMark)];
  const wasFilled = fields.some((field) => valueOfField(field));
  return () => {
    // A wizard shows its next step, and a form that was taken is emptied.
    const now = shownIn(form);
    const isEmptied = now.length === 0 || (wasFilled && !now.some((field) => valueOfField(field)));
    if (isEmptied || now.some((field) => !fields.includes(field))) return [];
    const counts = (mark: Element) =>
      !earlier.includes(wordsOfMark(mark)) || (withEarlier && mark.ariaInvalid === 'true');
    const words = marksIn(form).filter(counts).map(wordsOfMark);
    return [...new Set(words.filter((text) => /\p{L}/u.test(text) && !isReceipt(text)))].slice(0, MOST_ERRORS);
  };
}

/** With no form, a mark at a field that holds something objects in whatever words, and so does a dialog that apologises. */
function watchFields(): () => string[] {
  const filled = [...document.querySelectorAll(ENTERED)].filter((field) => valueOfField(field));
  const belongsTo = (field: Element, mark: Element) =>
    mark === field || referencedBy(field, 'aria-describedby').includes(mark);
  const isAtField = (mark: Element) =>
    matches(mark, 'mat-error, [class*=field-error i]')
      ? filled.length > 0
      : filled.some((field) => belongsTo(field, mark));
  const shown = () => [
    ...errorMarksIn(document).filter(isAtField).map(wordsOfMark),
    ...dialogsThatOnlyTell().filter((text) => APOLOGY.test(text)),
  ];
  const earlier = shown();
  return () => {
    if (filled.some((field) => !field.isConnected || !valueOfField(field))) return [];
    return shown()
      .filter((text) => /\p{L}/u.test(text) && !earlier.includes(text))
      .slice(0, MOST_ERRORS);
  };
}

/** Watches the whole page for what it says against an upload or a save, which may be of fields in no form. */
function watchForErrors(
  { gesture, target, form }: Move,
  control: Element,
  isApproved: boolean,
): (() => string[]) | undefined {
  const saves = form ? isApproved : gesture === 'activate' && (SAVES.test(target.name) || ALSO_SAVES.test(target.name));
  if (!saves && gesture !== 'upload') return undefined;
  const shown = () => [
    ...errorsShown(true).map(([, text]) => text),
    ...errorMarksIn(document).map(wordsOfMark),
    ...dialogsThatOnlyTell().filter(refusesInWords),
  ];
  const filled = [...document.querySelectorAll<HTMLInputElement>(ENTERED)].filter(({ value }) => value);
  // A dialog that checks its fields as they are filled says nothing more when it is saved.
  const dialog = saves && !form && dialogOf(control);
  const marks = dialog ? errorMarksIn(dialog) : [];
  const standing = marks.filter((mark) => matches(mark, FIELD_ERRORS)).map(wordsOfMark);
  const earlier = shown().filter((text) => !standing.includes(text));
  return () => {
    if (filled.some((field) => !field.isConnected || !field.value)) return [];
    const added = [...new Set(shown())].filter((text) => !earlier.includes(text) && refusesInWords(text));
    return added.filter((text) => !added.some((other) => other !== text && other.includes(text))).slice(0, MOST_ERRORS);
  };
}
