import { shorten } from '../../lib/text';
import { MASK } from '../../safety/secrets/recognise';
import { DomCache } from './dom-cache';
import { linksIn, textOfEditor } from './editor-text';
import { isKeySink } from './key-sinks';
import { fieldOf, tickBoxBehind } from './labels';
import { matches } from './members';
import { nameOf } from './names';
import { declaredRoleOf, isEditingHost } from './roles';
import { redact, secretKindOfField } from './secrets';
import { isBareThumb, trackOf } from './sliders';
import { styledStateOf } from './styled-state';
import { gatherText, tidy } from './text';
import { closest } from './tree';
import { quote, quoteValue } from './wording';

const LONGEST_VALUE = 500;
const LONGEST_HINT = 100;
const MOST_OPTIONS = 12;
/** A menu's entry may only wrap its button. */
const DISABLED = ':disabled, [aria-disabled=true], [role=menuitem]:has(> [aria-disabled=true]:only-child)';
/** Most controls are plain links and buttons, which one test clears. */
const STATELESS =
  ':is(a, button):not([role], :disabled, [aria-disabled], [aria-current], [aria-expanded], [aria-pressed], [aria-selected], [aria-checked], [aria-invalid])';
/** Some of these wrongly say that they are pressed. */
const TICKED = '[role=checkbox], [role=switch], [role=radio]';
const VALUELESS_INPUTS = /^(?:checkbox|radio|button|submit|reset|image)$/;
const TYPES_WORTH_TELLING = /^(?:date|time|datetime-local|month|week|color|file)$/;

/** What a field holds, as a person would read it, with secrets masked. Undefined for what holds no value. */
export function valueOfField(element: Element, cache = new DomCache()): string | undefined {
  const field = fieldOf(element);
  const value = rawValueOf(field, cache);
  if (!value) return value;
  return secretKindOfField(field, cache) ? MASK : redact(value, cache, { holder: field });
}

/** Unmasked. */
export function rawValueOf(field: Element, cache: DomCache): string | undefined {
  if (field instanceof HTMLInputElement) {
    if (field.type === 'file') return [...(field.files ?? [])].map((file) => file.name).join(', ');
    return VALUELESS_INPUTS.test(field.type) ? undefined : field.value;
  }
  if (isKeySink(field)) return '';
  if (field instanceof HTMLTextAreaElement) return field.value;
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label).join(', ');
  if (field instanceof HTMLProgressElement) return field.position < 0 ? '' : `${Math.round(field.position * 100)}%`;
  if (field instanceof HTMLMeterElement) return `${field.value} of ${field.max}`;
  const declared = field.getAttribute('aria-valuetext') ?? field.getAttribute('aria-valuenow');
  if (declared !== null) return declared;
  if (isEditingHost(field)) return textOfEditor(field, cache);
  const list = field.role === 'combobox' && field.querySelector('select[hidden]');
  if (list) return rawValueOf(list, cache);
  const holdsText = /^(?:textbox|searchbox|combobox|spinbutton)$/.test(declaredRoleOf(field));
  return holdsText ? gatherText(field, Number.POSITIVE_INFINITY, cache) : undefined;
}

/** Undefined for what cannot be ticked. */
export function checkedOf(element: Element): boolean | 'mixed' | undefined {
  const field = tickBoxBehind(element) ?? fieldOf(element);
  if (field instanceof HTMLInputElement && (field.type === 'checkbox' || field.type === 'radio')) {
    // A widget may keep its state in ARIA alone. Markup that came with both may never update the second.
    return field.indeterminate ? 'mixed' : field.checked || (field.ariaChecked === 'true' && !field.defaultChecked);
  }
  const checked = field.getAttribute('aria-checked') ?? (matches(field, TICKED) ? field.ariaPressed : null);
  if (checked === null) return undefined;
  return checked === 'mixed' ? checked : checked === 'true';
}

export function isDisabled(element: Element): boolean {
  const field = fieldOf(element);
  return matches(field, DISABLED) || closest(field, '[aria-disabled=true], [inert]') !== undefined;
}

/** The words that follow a control's name, such as `value="Oslo" required`. */
export function stateOf(element: Element, cache = new DomCache()): string {
  const field = fieldOf(element);
  if (matches(field, STATELESS) && !isBareThumb(field) && !tickBoxBehind(field)) return styledStateOf(field, cache);
  const flags = flagsOf(field).filter((flag) => flag !== false);
  // What the markup declares is not said twice.
  const styled = flags.every((flag) => /disabled|required/.test(flag)) && styledStateOf(field, cache);
  const states = [
    typeOf(field),
    valueStateOf(field, cache),
    ...flags,
    !flags.some((flag) => styled === `looks-${flag}`) && styled,
    optionsOf(field, cache),
    linksOf(field, cache),
  ];
  return states.filter(Boolean).join(' ');
}

function typeOf(field: Element): string {
  if (isBareThumb(field)) return `at=${Math.round((trackOf(field)?.share ?? 0) * 100)}%`;
  if (!(field instanceof HTMLInputElement)) return '';
  if (field.type === 'range') return `min=${Number(field.min)} max=${Number(field.max || 100)}`;
  return TYPES_WORTH_TELLING.test(field.type) ? `type=${field.type}` : '';
}

function valueStateOf(field: Element, cache: DomCache): string {
  const value = valueOfField(field, cache);
  if (secretKindOfField(field, cache)) return value ? 'masked filled' : 'masked empty';
  if (!value) return hintOf(field, cache);
  const rest = value.length > LONGEST_VALUE ? ` (${value.length} characters; read_page with its ref gives all)` : '';
  return `value=${quoteValue(shorten(value, LONGEST_VALUE))}${rest}`;
}

/** A placeholder beside a label often gives the format that is wanted. */
function hintOf(field: Element, cache: DomCache): string {
  const hint = shorten(redact(tidy(field.getAttribute('placeholder') ?? ''), cache), LONGEST_HINT);
  return hint && !nameOf(field, cache).includes(hint) ? `placeholder=${quote(hint)}` : '';
}

function flagsOf(field: Element): (string | false)[] {
  const aria = (name: string) => field.getAttribute(`aria-${name}`);
  const ticked = checkedOf(field);
  // A menu that works without scripts is opened by a checkbox.
  const opens = ticked !== undefined && field.hasAttribute('aria-haspopup');
  const checked = !opens && ticked;
  const isOpen = field.localName === 'summary' ? field.parentElement?.hasAttribute('open') : opens ? ticked : undefined;
  const expanded = isOpen === undefined ? aria('expanded') : String(isOpen);
  return [
    checked === 'mixed' ? 'mixed' : checked === true && 'checked',
    aria('pressed') === 'true' && ticked === undefined && 'pressed',
    aria('selected') === 'true' && 'selected',
    (aria('current') ?? 'false') !== 'false' && 'current',
    expanded === 'true' ? 'expanded' : expanded === 'false' && 'collapsed',
    matches(field, DISABLED) && 'disabled',
    matches(field, '[readonly]:not([type=radio], [type=checkbox]), [aria-readonly=true]') && 'readonly',
    matches(field, '[required], [aria-required=true]') && 'required',
    matches(field, ':user-invalid, [aria-invalid=true]') && 'invalid',
  ];
}

function linksOf(field: Element, cache: DomCache): string {
  const links = isEditingHost(field) ? linksIn(field, cache) : [];
  return links.length > 0 ? `links=${quoteValue(links.join(' | '))}` : '';
}

function optionsOf(field: Element, cache: DomCache): string {
  if (!(field instanceof HTMLSelectElement)) return '';
  const labels = optionLabelsOf(field, cache);
  const listed = labels.slice(0, MOST_OPTIONS).map((label) => shorten(label, 60));
  const rest = labels.length - listed.length;
  return `options=${quoteValue(listed.join('|'))}${rest > 0 ? ` and ${rest} more` : ''}`;
}

export function optionLabelsOf(select: HTMLSelectElement, cache: DomCache): string[] {
  const shown = [...select.options].filter((option) => !option.hidden);
  return shown.map((option) => redact(tidy(option.label), cache)).filter(Boolean);
}
