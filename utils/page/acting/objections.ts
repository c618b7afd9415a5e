// A form's own script may refuse it, so that no request tells how it went.

import { saysDone } from '../../safety/vocabulary/outcomes';
import { valueOfField } from '../dom/state';
import { enteredIn, errorMarksIn, formWith, MOST_ERRORS, redNotesIn, wordsOfMark } from './form-errors';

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
