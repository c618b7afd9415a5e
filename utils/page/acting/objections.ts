// A form's own script may refuse it, so that no request tells how it went.

import type { Move } from '../../protocol/intent';
import { refusesInWords, saysDone } from '../../safety/vocabulary/outcomes';
import { dialogOf } from '../dom/rows';
import { valueOfField } from '../dom/state';
import { SAVES } from './facts/submitters';
import { ENTERED, enteredIn, errorMarksIn, formWith, MOST_ERRORS, redNotesIn, wordsOfMark } from './form-errors';
import { errorsShown } from './notices';

/** A bare tick, which is named after its icon, saves too. */
const TICK = /^(?:check|tick)(?: icon)?$/;

/**
 * Call it before a form with these fields is submitted. Gives a function that says what the form objects to since.
 * With `withEarlier`, a field that was already marked as invalid counts too.
 */
export function watchForObjections(sentFields: string[]): (withEarlier: boolean) => string[] {
  const shownIn = (form: HTMLFormElement) => enteredIn(form).filter((field) => field.checkVisibility());
  const marksIn = (form: HTMLFormElement) => [...errorMarksIn(form), ...redNotesIn(form)];
  const form = formWith(sentFields);
  if (!form) return () => [];
  const [fields, earlier] = [shownIn(form), marksIn(form).map(wordsOfMark)];
  const wasFilled = fields.some((field) => valueOfField(field));
  return (withEarlier) => {
    // A wizard shows its next step, and a form that was taken is emptied.
    const now = shownIn(form);
    const isEmptied = now.length === 0 || (wasFilled && !now.some((field) => valueOfField(field)));
    if (isEmptied || now.some((field) => !fields.includes(field))) return [];
    const counts = (mark: Element) =>
      !earlier.includes(wordsOfMark(mark)) || (withEarlier && mark.ariaInvalid === 'true');
    const words = marksIn(form).filter(counts).map(wordsOfMark);
    return [...new Set(words.filter((text) => /\p{L}/u.test(text) && !saysDone(text)))].slice(0, MOST_ERRORS);
  };
}

/** As `watchForObjections`, for an upload, or a control that saves fields and is no form's. */
export function watchForErrors({ gesture, target }: Move, control: Element): (() => string[]) | undefined {
  const saves = gesture === 'activate' && (SAVES.test(target.name) || TICK.test(target.name));
  if (!saves && gesture !== 'upload') return undefined;
  const shown = () => [...errorsShown(true).map(([, text]) => text), ...errorMarksIn(document).map(wordsOfMark)];
  const filled = [...document.querySelectorAll<HTMLInputElement>(ENTERED)].filter(({ value }) => value);
  // A dialog that checks its fields as they are filled says nothing more when it is saved.
  const dialog = saves && dialogOf(control);
  const standing = dialog ? errorMarksIn(dialog).map(wordsOfMark) : [];
  const earlier = shown().filter((text) => !standing.includes(text));
  return () => {
    if (filled.some((field) => !field.isConnected || !field.value)) return [];
    const added = [...new Set(shown())].filter((text) => !earlier.includes(text) && refusesInWords(text));
    return added.filter((text) => !added.some((other) => other !== text && other.includes(text))).slice(0, MOST_ERRORS);
  };
}
