import { shorten } from '../../../lib/text';
import type { Field, FormFacts } from '../../../protocol/intent';
import { MASK, secretKindOf } from '../../../safety/secrets/recognise';
import { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { CROSS, controlRoleOf } from '../../dom/roles';
import { rowOf } from '../../dom/rows';
import { redact, secretKindOfField } from '../../dom/secrets';
import { valueOfField } from '../../dom/state';
import { ancestorAt, ancestorsOf, closest, contains, descendantsOf } from '../../dom/tree';
import { isVisible } from '../../dom/visibility';
import { isRichText, isTextInput } from '../input/editing';

const MOST_FIELDS = 100;
const LONGEST_VALUE = 2000;
const COMPOSER_LEVELS = 6;
const COMPOSER_GAP = 80;
const COMPOSER_PARTS = 400;
const SUBMITTERS =
  'button:not([type=button i], [type=reset i], [commandfor]), input:is([type=submit i], [type=image i])';
const SENT_FIELDS = 'input:not([type=submit i], [type=button i], [type=reset i], [type=image i]), select, textarea';
const TYPED_TEXT = 'input:not([type=hidden], [type=checkbox], [type=radio])';
const NOT_SENDING =
  /\b(?:clear|close|cancel|reset|show|hide|attach|emoji|open|toggle|full ?screen|copy|download|print|help|undo|redo|zoom|expand|collapse|settings|view|export|import|columns|refresh|delete|remove|more|menu)\b|^[#@]\p{L}|^\P{L}*\d\P{L}*$/iu;
const STEPS = /\b(?:up|down|plus|minus|icon)$|^(?:in|de)cre|^[+−-]?$/i;
const SEARCHES = /^(?:search|filter|find|such|recherch|busca|cerca|поиск|搜索|検索|검색)/i;
export const SAVES = /^(?:save|save changes|submit|speichern|enregistrer|guardar|salvar?|сохранить|保存|저장)$/i;
const CONFIRMS =
  /^(?:go|ok|apply|save|update|add|send|done|submit|confirm|check|tick|icon|[+✓✔]|speichern|enregistrer|guardar|salvar?|保存|确定)(?!\p{L})/iu;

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

/** The one control that says Save, in a form whose script sends it. */
export function savingButtonOf(form: HTMLFormElement): Element | undefined {
  const cache = new DomCache();
  const saves = (part: Element) =>
    controlRoleOf(cache.at(part)) === 'button' && SAVES.test(nameOf(part, cache)) && isVisible(part, cache);
  const [button, another] = descendantsOf(form).filter(saves).take(2);
  return another ? undefined : button;
}

/** For a form with no submit button. A field's own Send comes before the form's Save, and that before any other. */
export function drawnSubmitterOf(field: Element, form: HTMLFormElement | undefined): Element | undefined {
  const beside = sendButtonBeside(field);
  return beside && CONFIRMS.test(nameOf(beside)) ? beside : ((form && savingButtonOf(form)) ?? beside);
}

/** The button that a person would press to send a field that has no submit button. */
export function sendButtonBeside(field: Element): Element | undefined {
  const cache = new DomCache();
  for (const box of ancestorsOf(field).drop(1).take(COMPOSER_LEVELS)) {
    const parts = descendantsOf(box).take(COMPOSER_PARTS).toArray();
    const later = parts.slice(parts.indexOf(field) + 1).filter((part) => !contains(field, part));
    if (!parts.includes(field)) break;
    const buttons = later.filter((part) => controlRoleOf(cache.at(part)) === 'button' && isVisible(part, cache));
    // What stands before a further field may be that field's label.
    const leadsToField = (button: Element) =>
      later.slice(later.indexOf(button)).some((part) => isTextInput(part) && part.checkVisibility());
    const candidates = buttons.filter(
      (button) => isBeside(button, field) && maySend(button, field, leadsToField(button), cache),
    );
    // In a composer the tools come first and the send button last; a wide box holds unrelated ones after it.
    const [first] = candidates;
    if (first) return candidates.findLast((button) => button.parentElement === first.parentElement);
    if (box === document.body) break;
  }
  return undefined;
}

function maySend(button: Element, field: Element, leadsToField: boolean, cache: DomCache): boolean {
  const name = nameOf(button, cache);
  if (NOT_SENDING.test(name) || CROSS.test(name) || button.querySelector(TYPED_TEXT)) return false;
  const row = rowOf(button, cache);
  if (row && !contains(row, field)) return false;
  if (matches(field, '[type=number], [role=spinbutton]') && STEPS.test(name)) return false;
  // A search box and a cell's editor take Enter, and stand among buttons that are about something else.
  const takesEnter =
    matches(field, 'input') && (isNamedSearch(field, cache) || (row && isEditorIn(row, field, button)));
  const isApart = leadsToField && matches(field, 'input') && !contains(ancestorAt(field, 2), button);
  return !(takesEnter || isApart) || CONFIRMS.test(name) || SEARCHES.test(name);
}

/** The rows around have no field, so this one has opened in a cell. A button that came with it follows it. */
const isEditorIn = (row: Element, field: Element, button: Element): boolean =>
  field.nextElementSibling !== button &&
  ![row.previousElementSibling, row.nextElementSibling].some(
    (other) =>
      other?.localName === row.localName && other.className === row.className && other.querySelector(TYPED_TEXT),
  );

const isNamedSearch = (field: Element, cache: DomCache) => SEARCHES.test(nameOf(field, cache));

/** Level with the field or just below it, and not part of a list that the field adds to, or of a table's tools. */
function isBeside(button: Element, field: Element): boolean {
  const item = closest(button, 'li, tr, article, [role=row], [role=listitem]');
  const ownBox = [...ancestorsOf(button)].findLast((box) => !contains(box, field));
  if (closest(button, '[role=toolbar]') && ownBox?.querySelector('table, [role=grid], canvas')) return false;
  const gap = button.getBoundingClientRect().top - field.getBoundingClientRect().bottom;
  return gap < COMPOSER_GAP && (!item || contains(item, field));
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
  const hidden = input.type === 'hidden' || (!isTickBox && input.type !== 'file' && !field.checkVisibility());
  const label = input.type === 'hidden' ? '' : nameOf(field, cache);
  const name = field.getAttribute('name') || label;
  const isHiddenSecret = input.type === 'hidden' && secretKindOf({ label: name }) !== undefined;
  const value = isTickBox ? input.value : (valueOfField(field, cache) ?? '');
  return {
    name,
    value: isHiddenSecret ? MASK : shorten(value, LONGEST_VALUE),
    ...(label && label !== name && { label }),
    ...(hidden && { hidden }),
  };
}
