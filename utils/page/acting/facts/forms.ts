import { shorten } from '../../../lib/text';
import type { Field, FormFacts } from '../../../protocol/intent';
import { MASK, secretKindOf } from '../../../safety/secrets/recognise';
import { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { redact, secretKindOfField } from '../../dom/secrets';
import { valueOfField } from '../../dom/state';
import { closest, descendantsOf } from '../../dom/tree';
import { isVisible } from '../../dom/visibility';
import { isRichText, isTextInput } from '../input/editing';
import { framedTextOf } from './framed-editors';
import { transferredTo } from './transfer-lists';

const MOST_FIELDS = 100;
const LONGEST_VALUE = 2000;
const SUBMITTERS =
  'button:not([type=button i], [type=reset i], [commandfor]), input:is([type=submit i], [type=image i])';
const SENT_FIELDS = 'input:not([type=submit i], [type=button i], [type=reset i], [type=image i]), select, textarea';

/** A form's fields can shadow its properties by their names, so these are taken from the prototype. */
const elementsOf = (form: HTMLFormElement): Element[] => [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
const attributeOf = (element: Element | undefined, name: string) =>
  element ? Element.prototype.getAttribute.call(element, name) : null;

/** The form that a field belongs to. A web component's inner field belongs to the form around its host. */
export function formOf(field: Element): HTMLFormElement | undefined {
  return (field as HTMLInputElement).form ?? (closest(field, 'form') as HTMLFormElement | undefined);
}

export const formSubmittedBy = (control: Element) => (matches(control, SUBMITTERS) ? formOf(control) : undefined);

/** https://html.spec.whatwg.org/#default-button */
export function defaultButtonOf(form: HTMLFormElement): Element | undefined {
  const buttons = (form.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>(SUBMITTERS);
  return (
    [...buttons].find((button) => button.form === form) ?? descendantsOf(form).find((part) => matches(part, SUBMITTERS))
  );
}

export function fieldsIn(form: HTMLFormElement): Element[] {
  const own = elementsOf(form).filter((element) => matches(element, SENT_FIELDS));
  const drawn = descendantsOf(form).filter((part) => matches(part, SENT_FIELDS) || isEditor(part));
  return [...new Set([...drawn, ...own])].filter((field) => !matches(field, ':disabled'));
}

const isEditor = (element: Element) => element.hasAttribute('contenteditable') && isRichText(element);

export function factsOfForm(form: HTMLFormElement, submitter: Element | undefined): FormFacts {
  const cache = new DomCache();
  const setting = (name: string) => attributeOf(submitter, `form${name}`) ?? attributeOf(form, name) ?? '';
  const method = setting('method').toUpperCase() || 'GET';
  const fields = fieldsIn(form);
  const typed = fields.filter((field) => isTextInput(field) || isEditor(field));
  const isLoneQuery = method === 'GET' && typed.length === 1 && matches(typed[0], 'input[name]:not([type=email])');
  const [name, value] = [attributeOf(submitter, 'name'), attributeOf(submitter, 'value')];
  const pressed = name !== null && value !== null ? [{ name, value, hidden: true }] : [];
  const inUse = fields.filter((field) => field.checkVisibility() || valueOfField(field, cache));
  // An editor fills its hidden field only as the button is pressed.
  const isChecked = attributeOf(form, 'novalidate') === null && attributeOf(submitter, 'formnovalidate') === null;
  const isInvalid =
    isChecked &&
    fields.some((field) => matches(field, ':invalid') && (matches(field, 'select') || isVisible(field, cache)));
  return {
    method,
    action: redact(URL.parse(setting('action'), document.baseURI)?.href ?? location.href, cache),
    fields: [...fields.flatMap((field) => sentBy(field, cache) ?? []).slice(0, MOST_FIELDS), ...pressed],
    submitter: submitter ? nameOf(submitter, cache) : '',
    isSearch: isLoneQuery || (typed.length > 0 && typed.every(isSearchField)) || isInSearch(form),
    secrets: [...new Set(inUse.flatMap((field) => secretKindOfField(field, cache) ?? []))],
    ...(isInvalid && { isInvalid }),
    ...(!setting('method') && /^(#|javascript:|$)/i.test(setting('action')) && { isUnaddressed: true }),
  };
}

const isInSearch = (element: Element) => closest(element, 'search, [role=search]') !== undefined;

export const isSearchField = (field: Element): boolean =>
  matches(field, '[type=search], [role=searchbox], [name=q]') || isInSearch(field);

/** Named as the server gets it, where it has such a name. */
export function sentBy(field: Element, cache: DomCache): Field | undefined {
  const input = field as HTMLInputElement;
  const isTickBox = matches(field, '[type=checkbox i], [type=radio i]');
  if (isTickBox && !input.checked) return undefined;
  const framed = framedTextOf(field, cache);
  const isShown = isTickBox || input.type === 'file' || framed !== undefined || field.checkVisibility();
  const hidden = input.type === 'hidden' || !isShown;
  const label = input.type === 'hidden' ? '' : nameOf(field, cache);
  const name = field.getAttribute('name') || label;
  const isHiddenSecret = input.type === 'hidden' && secretKindOf({ label: name }) !== undefined;
  const value = isTickBox
    ? input.value
    : (framed ?? transferredTo(field, cache) ?? (valueOfField(field, cache) || valueOfOption(field, cache)));
  return {
    name,
    value: isHiddenSecret ? MASK : shorten(value, LONGEST_VALUE),
    ...(label && label !== name && { label }),
    ...(hidden && { hidden }),
  };
}

/** For an option that a script has made with no words. */
const valueOfOption = (field: Element, cache: DomCache): string =>
  field instanceof HTMLSelectElement && !secretKindOfField(field, cache) ? redact(field.value, cache) : '';
