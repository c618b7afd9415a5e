// A server often refuses a form with status 200: it shows the form again, and marks what is wrong.

import { pageLoad } from '../../lib/page-load';
import { isReceipt, refusesInWords } from '../../safety/vocabulary/outcomes';
import { DomCache } from '../dom/dom-cache';
import { isInRed } from '../dom/looks';
import { matches, nearest } from '../dom/members';
import { nameOf } from '../dom/names';
import { valueOfField } from '../dom/state';
import { textOf } from '../dom/text';
import { isVisible } from '../dom/visibility';
import { quote } from '../dom/wording';
import { fieldsIn } from './facts/forms';

export const MOST_ERRORS = 5;
export const LONGEST_ERROR = 150;
const CANDIDATES =
  '[aria-invalid=true], [role=alert], [class*=error i], [class*=invalid i], [class*=alert-danger], [id*=error i]';
const ERROR_NAME =
  /^(?!(no|not|ng|hide|text|btn|bg|border)[-_])[\w-]*(invalid|errors?|alert-danger)[-_]?(feedback|message|msg|text|list|note|summary|explanation|field)?$/i;
/** A Delete button wears the colour of errors too. */
const COMMANDS = 'button, [role=button], input[type=submit], input[type=button]';
const NO_NOTES = `${COMMANDS}, a, input, select, textarea`;
const MOST_FIELDS = 100;
const SUCCESS = '[class*=success i]:not(button, a, input), .updated';
export const ENTERED = 'select, textarea, input:not([type=hidden], [type=checkbox], [type=radio])';

export function wordsOfMark(mark: Element): string {
  // What an editor shows is its value.
  const field = mark.ariaInvalid === 'true' ? (mark.querySelector('[contenteditable]') ?? mark) : mark;
  return matches(field, `${ENTERED}, [contenteditable]`)
    ? `${quote(nameOf(field))} is invalid.`
    : textOf(mark, LONGEST_ERROR);
}

const namesError = (name: string): boolean => ERROR_NAME.test(name) && !/colou?r/i.test(name);

/** What is marked as wrong in `root`. */
export function errorMarksIn(root: ParentNode): Element[] {
  const isMark = (element: Element) =>
    element.ariaInvalid === 'true' ||
    (matches(element, '[role=alert]') && refusesInWords(element.textContent)) ||
    (!nearest(element, COMMANDS) && [...element.classList, element.id].some(namesError));
  return [...root.querySelectorAll(CANDIDATES)].filter((element) => isMark(element) && isVisible(element));
}

/** Words in red just after a field. Only those that are new say anything, since a hint may be red too. */
export function redNotesIn(root: ParentNode): Element[] {
  const cache = new DomCache();
  const fields = [...root.querySelectorAll(ENTERED)].slice(0, MOST_FIELDS);
  const followers = fields.flatMap(
    (field) => field.nextElementSibling ?? field.parentElement?.nextElementSibling ?? [],
  );
  const isNote = (note: Element) =>
    /\p{L}{3}/u.test(note.textContent) && !matches(note, `${NO_NOTES}, :has(${NO_NOTES})`) && isVisible(note, cache);
  const isRed = (note: Element) => isInRed(cache.at(note.querySelector(':only-child') ?? note));
  return followers.filter((note) => isNote(note) && isRed(note));
}

export const filledFields = () =>
  [...document.querySelectorAll<HTMLInputElement>(ENTERED)].filter(
    (field) => field.value && !matches(field, `${COMMANDS}, [type=reset], [type=image]`),
  );

export const enteredIn = (form: HTMLFormElement) => fieldsIn(form).filter((field) => matches(field, ENTERED));

/** The form that has most of the fields that were sent, if the page shows one. */
export function formWith(sentFields: string[]): HTMLFormElement | undefined {
  return [...document.forms].find((form) => {
    const fields = enteredIn(form);
    const sent = fields.filter((field) => sentFields.includes(field.getAttribute('name') || nameOf(field)));
    return sent.length > 0 && sent.length * 2 >= fields.length;
  });
}

/**
 * `earlier` has the marks from before the form was sent, if that was in this very document.
 * `standing` has the words of the errors that the page showed then.
 */
export function formErrors(sentFields: string[], earlier: Element[] | undefined, standing: string[] = []): string[] {
  const form = formWith(sentFields);
  // A script that empties a form after saving it may leave its required fields marked.
  if (!form || (earlier && !enteredIn(form).some((field) => valueOfField(field)))) return [];

  const own = errorMarksIn(form).filter((mark) => !earlier?.includes(mark));
  const isNews = (mark: Element) => isMessage(mark) && !standing.includes(wordsOfMark(mark));
  const marks = own.length > 0 || earlier || !isDirectRefusal() ? own : errorMarksIn(document).filter(isNews);
  const words = marks.map(wordsOfMark);
  return [...new Set(words.filter((text) => /\p{L}/u.test(text) && !isReceipt(text)))].slice(0, MOST_ERRORS);
}

/** A section that is styled as dangerous is none. */
const isMessage = (mark: Element): boolean => !matches(mark, 'h2, h3, h4, :has(form, input)');

/** Only then is an error outside the form taken to be about it: a page that was saved redirects, or says so. */
function isDirectRefusal(): boolean {
  const load = pageLoad();
  return load?.redirectCount === 0 && ![...document.querySelectorAll(SUCCESS)].some((notice) => textOf(notice));
}
