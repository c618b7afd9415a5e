import { shorten } from '../../../lib/text';
import type { Move } from '../../../protocol/intent';
import { targetOf } from '../../dom/describe';
import { DomCache } from '../../dom/dom-cache';
import { iconNameOf } from '../../dom/icons';
import { fieldOf } from '../../dom/labels';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import type { Refs } from '../../dom/refs';
import { dialogOf } from '../../dom/rows';
import { redact, secretKindOfField } from '../../dom/secrets';
import { checkedOf } from '../../dom/state';
import { tidy } from '../../dom/text';
import { closest } from '../../dom/tree';
import { previousOf } from '../previous-value';
import { changesBy, noteState } from './changes';
import { stateOfField } from './field-states';
import { defaultButtonOf, factsOfForm, formOf, formSubmittedBy } from './forms';
import { pricesNear } from './prices';
import { silhouetteNameOf } from './silhouette';
import { subjectOf, titleOfPage } from './subject';
import { hasSave } from './submitters';

const MOST_CHANGES = 30;
const LONGEST_HINTS = 300;
const TELLING_ATTRIBUTES = /^(?:title|id|class|name|aria-label|onclick|data-.*|hx-.*)$/;
/** What libraries change as the pointer and the focus come and go. */
const PASSING_ATTRIBUTES = /^data-(?:errand|v-|state|hover|focus|highlighted|headlessui)/;

/** The facts of a gesture on an element, to which the caller adds what is particular to it. */
export function moveOn(element: Element, gesture: Move['gesture'], refs: Refs, value?: string): Move {
  const cache = new DomCache();
  const isPage = element === document.body || element === document.documentElement;
  const target =
    isPage && !document.body.isContentEditable
      ? { ref: '', role: 'page', name: redact(document.title, cache), surroundings: '' }
      : targetOf(element, refs, cache);
  const icon = isPage || !isWordless(element) ? '' : iconNameOf(element) || silhouetteNameOf(element);
  const isChanged = gesture === 'edit' || (gesture === 'activate' && checkedOf(element) !== undefined);
  // Filling in the same value again, as after a restart, must not erase what the field held first.
  if (isChanged && value !== stateOfField(fieldOf(element), cache)) noteState(fieldOf(element), cache);
  const maySave =
    !isPage &&
    !isChanged &&
    (gesture === 'activate' || (gesture === 'key' && /Enter$|(Control|Meta)\+s$/i.test(value ?? '')));
  const changes = maySave ? changesBy(element, cache) : [];
  return {
    gesture,
    target,
    url: location.protocol.startsWith('http') ? location.href : window.origin,
    hints: isPage ? '' : redact(hintsOf(element, icon), cache),
    prices: isPage || gesture === 'point' || gesture === 'edit' ? [] : pricesNear(element, cache),
    ...(value !== undefined && { value }),
    ...(gesture === 'edit' && { field: kindOfField(element, cache) }),
    ...(icon && { icon }),
    ...(cache.at(element).isNamedByLooks && { looksLike: nameOf(element, cache) }),
    ...(target.dialog !== undefined && hasSave(dialogOf(element, cache), cache) && { awaitsSave: true }),
    ...(gesture === 'edit' && target.role === 'combobox' && hasSubmitButton(element) && { awaitsSubmit: true }),
    ...(gesture === 'activate' && headsColumn(element) && { headsColumn: true }),
    ...(isChanged && { before: stateOfField(element, cache), previous: previousOf(element, cache) }),
    // The page may save it at once.
    ...(isChanged && !target.inRow && { page: titleOfPage(cache) }),
    ...(changes.length > 0 && { changes: changes.slice(0, MOST_CHANGES) }),
    ...(changes.length > MOST_CHANGES && { moreChanges: changes.length - MOST_CHANGES }),
    ...(maySave && subjectOf(element, target, cache)),
  };
}

function hasSubmitButton(field: Element): boolean {
  const form = formOf(field);
  return form !== undefined && defaultButtonOf(form) !== undefined;
}

function headsColumn(control: Element): boolean {
  const heading = closest(control, 'tr:not(:has(> td)) > th, [role=columnheader]');
  const words = control.textContent.trim();
  return /\p{L}/u.test(words) && heading?.textContent.trim() === words;
}

const isWordless = (element: Element): boolean =>
  !matches(element, 'input, [aria-label], [aria-labelledby], [title]') && element.textContent.trim() === '';

function kindOfField(field: Element, cache: DomCache): Move['field'] {
  if (secretKindOfField(field, cache)) return 'secret';
  return matches(field, 'input, select') ? undefined : 'multiline';
}

/** A click on a control, or a key that counts as one. `shown` stands for a control that is not drawn itself. */
export function activation(control: Element, refs: Refs, shown = control): Move {
  const form = formSubmittedBy(control);
  const href = hrefOf(control);
  return {
    ...moveOn(shown, 'activate', refs),
    ...(href && { href }),
    ...(form ? { form: factsOfForm(form, control) } : discloses(control) && { discloses: true }),
  };
}

export function hrefOf(control: Element): string | undefined {
  const link = closest(control, 'a[href], area[href]');
  return link && URL.parse(link.getAttribute('href') ?? '', document.baseURI)?.href;
}

function discloses(control: Element): boolean {
  return matches(control, 'summary, [popovertarget], [aria-expanded], [aria-haspopup]:not([aria-haspopup=false])');
}

function hintsOf(element: Element, icon: string): string {
  const attributes = [...element.attributes]
    .filter(({ name }) => TELLING_ATTRIBUTES.test(name) && !PASSING_ATTRIBUTES.test(name))
    .map(({ name, value }) => `${name.match(/^(?:data|hx)-(.*)/)?.[1] ?? ''} ${value.slice(0, 80)}`);
  return shorten(tidy(`${icon || iconNameOf(element)} ${attributes.join(' ')}`), LONGEST_HINTS);
}
