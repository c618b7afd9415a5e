// After https://www.w3.org/TR/accname-1.2/, with one change: what a person sees comes before hidden text.

import { shorten } from '../../protocol/text';
import { isScrollArea } from './clipping';
import { showsPicture } from './contrast';
import { generatedTextOf, titleOfShape } from './drawings';
import type { Figure } from './figure';
import { Glance } from './glance';
import { iconNameOf } from './icons';
import { captionOf, columnHeaderOf, fieldOf, labelsOf } from './labels';
import { holds, matches } from './members';
import { controlRoleOf, isEditingHost, markupRoleOf } from './roles';
import { redact } from './secrets';
import { gatherText, textOf, tidy } from './text';
import { isElement, referencedBy } from './tree';
import { isVisible, showsText } from './visibility';

export const LONGEST_NAME = 200;
/** Enough to name a control, and little room for a message that only the model would get. */
const LONGEST_UNSEEN_NAME = 100;
const LONGEST_DESTINATION = 30;
/** Their content is their value, or too much to be a name. */
const NOT_NAMED_BY_CONTENT =
  /^(?:textbox|searchbox|combobox|listbox|slider|spinbutton|(?:alert)?dialog|table|grid|form|navigation|main|iframe)$/;
const BUTTON_INPUTS = new Map([
  ['submit', 'Submit'],
  ['reset', 'Reset'],
  ['button', ''],
]);

export function nameOf(element: Element, glance = new Glance()): string {
  const figure = glance.at(element);
  figure.name ??= computeName(element, glance);
  return figure.name;
}

function computeName(element: Element, glance: Glance): string {
  const field = fieldOf(element);
  const isNamedByContent = isNamedByItsContent(glance.at(field));
  return (
    ariaNameOf(field, isNamedByContent, glance) ||
    textOfLabels(labelsOf(field, glance), field, glance) ||
    unseen(nativeNameOf(field), glance) ||
    (isNamedByContent &&
      (seen(contentOf(element, glance), glance) || unseen(wordsForPicture(element, glance), glance))) ||
    unseen(placeholderOf(field) || field.getAttribute('title'), glance) ||
    unseen(guessedNameOf(field, glance), glance)
  );
}

/** A virtual list's content changes as it scrolls. */
const isNamedByItsContent = (figure: Figure) =>
  !NOT_NAMED_BY_CONTENT.test(markupRoleOf(figure)) && (controlRoleOf(figure) !== null || !isScrollArea(figure));

/** The name that markup gives a region, a table or a frame, which is never its content. */
export function givenNameOf(element: Element, glance: Glance): string {
  return ariaNameOf(element, false, glance) || unseen(element.getAttribute('title'), glance);
}

function ariaNameOf(element: Element, mayNameItself: boolean, glance: Glance): string {
  const labels = referencedBy(element, 'aria-labelledby').filter((label) => mayNameItself || label !== element);
  // A dropdown may name its own value after its label, and would then be another control with each choice.
  const outer = element.role === 'combobox' ? labels.filter((label) => !holds(element, label)) : [];
  return (
    textOfLabels(outer.length > 0 ? outer : labels, element, glance) ||
    unseen(element.getAttribute('aria-label'), glance)
  );
}

function textOfLabels(labels: Element[], field: Element, glance: Glance): string {
  if (labels.length === 0) return '';
  const texts = labels.map((label) => {
    const text = isVisible(label, glance) && seen(contentOf(label, glance, field), glance);
    return text || unseen(hiddenTextOf(label), glance);
  });
  return shorten(texts.join(' ').trim(), LONGEST_NAME);
}

const seen = (text: string, glance: Glance) => shorten(redact(text, glance), LONGEST_NAME);
const unseen = (text: string | null | undefined, glance: Glance) =>
  text ? shorten(redact(tidy(text), glance), LONGEST_UNSEEN_NAME) : '';

function nativeNameOf(element: Element): string | null | undefined {
  if (element instanceof HTMLInputElement && BUTTON_INPUTS.has(element.type)) {
    return element.value || BUTTON_INPUTS.get(element.type);
  }
  if (element instanceof HTMLOptionElement) return element.label;
  return /^(?:img|input|area)$/.test(element.localName) ? element.getAttribute('alt') : titleOfShape(element);
}

const placeholderOf = (field: Element) =>
  field.getAttribute('placeholder') ?? field.getAttribute('aria-placeholder') ?? field.getAttribute('data-placeholder');

function contentOf(element: Element, glance: Glance, except?: Element): string {
  return gatherText(element, LONGEST_NAME, glance, (part) => {
    if (part === except || matches(part, '[role=group], [role=menu]')) return '';
    const label = part.getAttribute('aria-label') || (part.localName === 'img' ? part.getAttribute('alt') : null);
    return label && !part.textContent.trim() ? shorten(label, LONGEST_UNSEEN_NAME) : undefined;
  });
}

/** The words kept for screen readers in a control that shows only a picture. One that shows nothing gets none. */
function wordsForPicture(control: Element, glance: Glance): string {
  return !control.textContent.trim() || showsPicture(control, glance) ? hiddenTextOf(control) : '';
}

function hiddenTextOf(element: Element): string {
  if (element.querySelector('style, script, textarea, select'))
    return element.querySelector('title')?.textContent ?? '';
  const labelled = () => element.querySelector('[aria-label], [alt]:not([alt=""]), [title]');
  const text = element.textContent.trim();
  if (text) return text.slice(0, 1000);
  const part = labelled();
  return part?.getAttribute('aria-label') ?? (part?.getAttribute('alt') || part?.getAttribute('title')) ?? '';
}

/** For a control that its author left nameless. */
function guessedNameOf(element: Element, glance: Glance): string {
  const id = element.getAttribute('id')?.match(/^[a-z_-]{3,30}$/i)?.[0] ?? '';
  if (matches(element, 'input, select, textarea')) {
    const caption = seenTextOf(columnHeaderOf(element), glance) || seenTextOf(captionOf(element), glance);
    const sent = ['name', ...(matches(element, '[type=radio]') ? ['value'] : [])].map((name) =>
      element.getAttribute(name),
    );
    return caption || sent.filter(Boolean).join(' ') || id;
  }
  const generated = generatedTextOf(element);
  if (/[\p{L}\p{N}]/u.test(generated)) return generated;
  if (
    element instanceof HTMLAnchorElement &&
    /^https?:/.test(element.href) &&
    !element.getAttribute('href')?.startsWith('#')
  ) {
    return iconNameOf(element) || destinationOf(element);
  }
  if (isEditingHost(element)) return 'editor';
  return iconNameOf(element) || id || (element.localName === 'svg' || element.querySelector('svg') ? 'icon' : '');
}

function destinationOf({ hostname, pathname }: HTMLAnchorElement): string {
  return shorten(hostname === location.hostname ? pathname : hostname.replace(/^www\./, ''), LONGEST_DESTINATION);
}

function seenTextOf(node: Node | undefined, glance: Glance): string {
  if (!node?.parentElement) return '';
  if (isElement(node)) return isVisible(node, glance) ? textOf(node, LONGEST_NAME, glance) : '';
  return showsText(glance.at(node.parentElement)) ? (node.textContent ?? '') : '';
}
