// A page's own script may refuse a form, a save or an upload, so that no request tells how it went.

import type { Move } from '../../protocol/intent';
import { isReceipt, refusesInWords } from '../../safety/vocabulary/outcomes';
import { holds, matches } from '../dom/members';
import { dialogOf } from '../dom/rows';
import { valueOfField } from '../dom/state';
import { referencedBy } from '../dom/tree';
import { SAVES } from './facts/saving-names';
import { enteredIn, errorMarksIn, filledFields, formWith, MOST_ERRORS, redNotesIn, wordsOfMark } from './form-errors';
import { dialogsThatOnlyTell, errorsShown, failuresTold } from './notices';

/** A bare tick is named after its icon. */
const ALSO_SAVES = /^(?:Update|(?:check|tick)(?: icon)?|(?:Save|Submit) .*)$/;

const SENDS = new RegExp(`${SAVES.source}|^(?:save|add|create|update|send|invite|register|continue|next)\\b`, 'i');
const APOLOGY = /^\W*(?:oops|whoops|sorry)\b[^?]*$/i;
const FIELD_ERRORS = '[aria-invalid=true], [class*=error i], [class*=invalid i]';

/** Call it before a move. Gives a function that says what the page objects to since, should nothing be sent. */
export function watchForObjections(move: Move, control: Element, isApproved: boolean): () => string[] {
  const fields = move.form?.fields.map(({ name }) => name);
  const inForm = fields && watchForm(fields, isApproved);
  const onPage = watchPage(move, control, isApproved);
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
  const filled = filledFields();
  const belongsTo = (field: Element, mark: Element) =>
    mark === field || referencedBy(field, 'aria-describedby').includes(mark);
  const isAtField = (mark: Element) =>
    matches(mark, 'mat-error, [class*=field-error i]')
      ? filled.length > 0
      : filled.some((field) => belongsTo(field, mark));
  return watchFor(() => [
    ...errorMarksIn(document).filter(isAtField).map(wordsOfMark),
    ...dialogsThatOnlyTell().filter((text) => APOLOGY.test(text)),
  ]);
}

/** Watches the whole page for what it says against an upload or a save, which may be of fields in no form. */
function watchPage(
  { gesture, target, form }: Move,
  control: Element,
  isApproved: boolean,
): (() => string[]) | undefined {
  const saves = form ? isApproved : gesture === 'activate' && (SAVES.test(target.name) || ALSO_SAVES.test(target.name));
  if (!saves && gesture !== 'upload') return undefined;
  // A dialog that checks its fields as they are filled says nothing more when it is saved.
  const dialog = saves && !form && dialogOf(control);
  const standing = dialog ? errorMarksIn(dialog).filter((mark) => matches(mark, FIELD_ERRORS)) : [];
  const toldInDialog = () => (dialog ? failuresTold().filter(([words]) => holds(dialog, words)) : []);
  const shown = () => [
    ...[...errorsShown(true), ...toldInDialog()].map(([, text]) => text),
    ...errorMarksIn(document).map(wordsOfMark),
    ...dialogsThatOnlyTell(),
  ];
  return watchFor(() => shown().filter(refusesInWords), standing.map(wordsOfMark));
}

/** What `shown` gives anew, or of `standing`, so long as no field was emptied, as by a save that went well. */
function watchFor(shown: () => string[], standing: string[] = []): () => string[] {
  const filled = filledFields();
  const earlier = shown().filter((text) => !standing.includes(text));
  return () => {
    if (filled.some((field) => !field.isConnected || !field.value)) return [];
    const added = [...new Set(shown())].filter((text) => /\p{L}/u.test(text) && !earlier.includes(text));
    return added.filter((text) => !added.some((other) => other !== text && other.includes(text))).slice(0, MOST_ERRORS);
  };
}
