// The edits that a control would save, for its card.
import { whereTheyDiffer } from '../../../lib/difference';
import type { Change } from '../../../protocol/intent';
import { MASK } from '../../../safety/secrets/recognise';
import { DomCache } from '../../dom/dom-cache';
import { isKeySink, surfaceOf } from '../../dom/key-sinks';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { roleOf } from '../../dom/roles';
import { dialogOf, ROWS, rowOf } from '../../dom/rows';
import { redact, secretKindOfField } from '../../dom/secrets';
import { checkedOf } from '../../dom/state';
import { contains } from '../../dom/tree';
import { noteTyped } from '../../dom/typed';
import { FIELDS, heldBy, isEditor, LONGEST_VALUE, type State } from './field-states';
import { forgetForm, formAsFound } from './form-as-found';
import { defaultButtonOf, fieldsIn, formOf } from './forms';
import { framedTextOf, textBeforeFramed } from './framed-editors';
import { savesByName } from './saving-names';
import { wordsOfRow } from './ticked';

const LONGEST_ROW = 60;
const DRAWN_TICKS = ':is([role=switch], [role=checkbox]):not(input)';
const TICK_BOXES = 'input:is([type=checkbox i], [type=radio i])';

/** The fields that were edited lately. A script's form keeps no default values, so theirs are noted here. */
const edited = new Map<Element, { from: State; to?: State; isPending: boolean }>();

/** These need not report their input. */
const isSilent = (field: Element) => isEditor(field) || matches(field, DRAWN_TICKS);
const isField = (field: Element) => matches(field, FIELDS) || isSilent(field);

/** Call it before a field is edited. Several edits in a row make one change. */
export function noteState(field: Element, cache: DomCache): void {
  const now = heldBy(field, cache);
  const noted = edited.get(field);
  if (now === undefined || !isField(field)) return;
  if (noted?.isPending && notedStateOf(field) !== undefined) return;
  if (!noted) field.addEventListener('input', () => noteInput(field));
  edited.set(field, { from: now, isPending: true });
  for (const each of edited.keys()) if (!each.isConnected) edited.delete(each);
}

function noteInput(field: Element): void {
  const noted = edited.get(field);
  if (noted && !isSilent(field)) noted.to = rawStateOf(field);
  if (field instanceof HTMLInputElement) noteTyped(field);
}

/** Whether the field held words before it was edited, and not just a quantity. */
export function isReworded(field: Element): boolean {
  const from = edited.get(field)?.from;
  return typeof from === 'string' && /\p{L}/u.test(from);
}

/** Call it as a save is allowed. The next edit of a field then starts from what that holds. */
export function noteSaved(): void {
  forgetForm();
  for (const [field, noted] of edited) {
    if (noted.isPending && isEditor(field)) noted.to = rawStateOf(field);
    noted.isPending = false;
  }
}

/** Call it once the application has taken a save. What that showed is then no change any more. */
export function noteStored(shown: Change[]): void {
  const cache = new DomCache();
  for (const [field, noted] of edited) {
    const wasShown = shown.some(({ label }) => label === nameOf(field, cache));
    if (wasShown && !noted.isPending && noted.to === rawStateOf(field)) noted.from = heldBy(field, cache) ?? noted.from;
  }
}

function rawStateOf(field: Element): State {
  if (isEditor(field)) return (isKeySink(field) ? surfaceOf(field) : field).textContent;
  return matches(field, `${TICK_BOXES}, ${DRAWN_TICKS}`)
    ? checkedOf(field) === true
    : (field as HTMLInputElement).value;
}

/** If the page has put in another value since, it may be showing another record. */
function notedStateOf(field: Element): State | undefined {
  const noted = edited.get(field);
  return (isSilent(field) && noted?.isPending) || noted?.to === rawStateOf(field) ? noted?.from : undefined;
}

/** The fields of the control's form, dialog or page that no longer hold what they did. */
export function changesBy(control: Element, cache: DomCache): Change[] {
  const form = formOf(control);
  const dialog = dialogOf(control, cache);
  const row = rowOf(control, cache);
  const saves = savesByName(nameOf(control, cache));
  const isInBar = saves && row && !row.querySelector(FIELDS);
  const box = form ?? dialog ?? (isInBar ? undefined : row) ?? document.documentElement;
  // A dialog's buttons often stand under its form, and a page's Save over one that has no button.
  const isLeftToControl = (own: HTMLFormElement | undefined) =>
    !own || own === form || dialog !== undefined || (saves && !defaultButtonOf(own));
  const asFound = formAsFound(cache);
  const noted = [...asFound.keys(), ...(form ? [] : edited.keys())];
  const isSaved = (field: Element) => contains(box, field) && isLeftToControl(formOf(field));
  const fields = [...new Set([...(form ? fieldsIn(form) : []), ...noted.filter(isSaved)])];
  return fields
    .flatMap((field) => {
      const from = earlierStateOf(field, asFound.get(field), cache);
      const to = from === undefined ? undefined : heldBy(field, cache);
      if (from === undefined || to === undefined || from === to || field.role === 'tab') return [];
      const label =
        nameOf(field, cache) || field.getAttribute('name') || (edited.has(field) ? roleOf(field, cache) : '');
      const place = rowNaming(field, label, control, cache);
      return { label, ...(place && { row: place }), ...whereTheyDiffer(from, to, LONGEST_VALUE) };
    })
    .filter(({ label }) => label !== '');
}

/** In a table of fields, a label names only the column. */
function rowNaming(field: Element, label: string, control: Element, cache: DomCache): string | undefined {
  const row = rowOf(field, cache);
  const text = row && matches(row, ROWS) && !contains(row, control) ? wordsOfRow(row, LONGEST_ROW, cache) : '';
  return label.includes(text) || text.startsWith(label) ? undefined : text;
}

/** As it was before our edits, else as the page was served. Undefined if it has not changed. */
function earlierStateOf(field: Element, found: State | undefined, cache: DomCache): State | undefined {
  const noted = notedStateOf(field);
  if (noted !== undefined || isEditor(field)) return noted;
  const framed = framedTextOf(field, cache);
  if (framed !== undefined) return textBeforeFramed(field as HTMLTextAreaElement, framed, cache);
  if (found !== undefined && found !== heldBy(field, cache)) return found;
  if (!matches(field, FIELDS)) return undefined;
  if (matches(field, TICK_BOXES)) {
    // A script ticks boxes as it draws them, and that changes nothing.
    const isUsers = matches(field, ':user-valid, :user-invalid');
    return isUsers ? (field as HTMLInputElement).defaultChecked : undefined;
  }
  if (field instanceof HTMLSelectElement) {
    const served = [...field.options].filter((option) => option.defaultSelected).map(({ label }) => label);
    const isAsServed = [...field.options].every((option) => option.selected === option.defaultSelected);
    return served.length > 0 && !isAsServed ? redact(served.join(', '), cache) : undefined;
  }
  const { value, defaultValue } = field as HTMLInputElement;
  const isSameNumber = value !== '' && matches(field, '[type=number]') && Number(value) === Number(defaultValue);
  if (value === defaultValue || defaultValue === '' || isSameNumber) return undefined;
  return secretKindOfField(field, cache) ? MASK : redact(defaultValue, cache, { holder: field });
}
