import type { DomCache } from '../../dom/dom-cache';
import { HEADINGS } from '../../dom/rows';
import { nodesAt } from '../../dom/searches';
import { textOf } from '../../dom/text';
import { ancestorsOf } from '../../dom/tree';
import { isVisible } from '../../dom/visibility';
import { formSubmittedBy } from './forms';

export const TO_FILL_IN =
  'textarea, input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=radio])';
const ANNOUNCING = /^\s*(?:You(?: are|['’]re) (?:about|\w+ing) to|This(?: action| operation)? will) /;
const SMALL_PAGE = 1000;
const LEVELS = 3;
const LONGEST_QUESTION = 300;

/** What a page asks above a form that has nothing but its answers. It often names the record, or how many there are. */
export function questionAbove(button: Element, cache: DomCache): string | undefined {
  const form = formSubmittedBy(button);
  if (!form) return undefined;
  if (form.querySelector(`${TO_FILL_IN}, select`)) return announcement(button, cache);
  const isAbove = (part: Element) => part.compareDocumentPosition(button) === Node.DOCUMENT_POSITION_FOLLOWING;
  for (const box of ancestorsOf(form).take(LEVELS)) {
    if (box.querySelectorAll('form').length > 1) break;
    const texts = [...box.querySelectorAll(`p, ${HEADINGS}`)].filter(isAbove).slice(-LEVELS);
    const question = texts.map((part) => textOf(part, LONGEST_QUESTION, cache)).findLast((text) => /[?？]/.test(text));
    if (question) return question;
  }
  return announcement(button, cache);
}

/** In place of a question, a page may tell what its form is about to do. */
function announcement(button: Element, cache: DomCache): string | undefined {
  if (document.getElementsByTagName('*').item(SMALL_PAGE)) return undefined;
  const found = nodesAt('//body//text()').find(({ nodeValue }) => ANNOUNCING.test(nodeValue ?? ''))?.parentElement;
  // One that follows the button, or stands in another form, is about something else.
  const isOwn =
    found?.compareDocumentPosition(button) !== Node.DOCUMENT_POSITION_PRECEDING &&
    (found?.closest('form')?.contains(button) ?? true);
  return found && isOwn && isVisible(found, cache) ? textOf(found, LONGEST_QUESTION, cache) : undefined;
}
