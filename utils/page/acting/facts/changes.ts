// What a control would act on and what it would change, for its card.
import { shorten } from '../../../lib/text';
import type { Change } from '../../../protocol/intent';
import { MASK } from '../../../safety/secrets/recognise';
import type { DomCache } from '../../dom/dom-cache';
import { labelsOf } from '../../dom/labels';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { dialogOf, rowOf } from '../../dom/rows';
import { searchIn } from '../../dom/searches';
import { redact, secretKindOfField } from '../../dom/secrets';
import { checkedOf, valueOfField } from '../../dom/state';
import { textOf } from '../../dom/text';
import { contains } from '../../dom/tree';
import { noteTyped } from '../../dom/typed';
import { fieldsIn, formOf } from './forms';

const MOST_CHANGES = 30;
const MOST_RECORDS = 20;
const LONGEST_VALUE = 200;
const LONGEST_RECORD = 100;
const TICK_BOXES = 'input:is([type=checkbox i], [type=radio i])';
const MAYBE_TICKED = 'input[type=checkbox i], [role=checkbox][aria-checked=true], [aria-selected=true]';
/** A tab or an option is selected too, and picks no record. */
const PICKS_ROW = 'input[type=checkbox i]:checked, [role=checkbox], tr, [role=row]';
const NO_RECORDS = 'thead *, tfoot *, [class~=filter], [class~=filters] *, [id=filters] *';

type State = Change['to'];

/** The fields that were edited lately. A script's form keeps no default values, so theirs are noted here. */
const edited = new Map<Element, { from: State; to?: State }>();

export function stateOfField(field: Element, cache: DomCache): State | undefined {
  const checked = checkedOf(field);
  if (checked !== undefined) return checked === true;
  const value = valueOfField(field, cache);
  return value === undefined ? undefined : shorten(value, LONGEST_VALUE);
}

/** Call it before a field is edited. */
export function noteState(field: Element, cache: DomCache): void {
  const now = stateOfField(field, cache);
  if (now === undefined || !matches(field, 'input, select, textarea')) return;
  if (!edited.has(field)) {
    field.addEventListener('input', () => {
      const noted = edited.get(field);
      if (noted) noted.to = rawStateOf(field);
      if (field instanceof HTMLInputElement) noteTyped(field);
    });
  }
  edited.set(field, { from: now });
  for (const each of edited.keys()) if (!each.isConnected) edited.delete(each);
}

const rawStateOf = (field: Element): State =>
  matches(field, TICK_BOXES) ? (field as HTMLInputElement).checked : (field as HTMLInputElement).value;

/** The fields of the control's form, dialog or page that no longer hold what they did. */
export function changesBy(control: Element, cache: DomCache): Change[] {
  const form = formOf(control);
  const dialog = dialogOf(control, cache);
  const box = dialog ?? rowOf(control, cache) ?? document.documentElement;
  // A dialog's buttons often stand under its form.
  const isSaved = (field: Element) => contains(box, field) && (dialog !== undefined || !formOf(field));
  const fields = form ? fieldsIn(form) : [...edited.keys()].filter(isSaved);
  return fields
    .flatMap((field) => {
      if (!matches(field, 'input:not([type=hidden i], [type=file i]), select, textarea')) return [];
      const from = earlierStateOf(field, cache);
      const to = from === undefined ? undefined : stateOfField(field, cache);
      if (from === undefined || to === undefined || from === to) return [];
      return { label: nameOf(field, cache) || (field.getAttribute('name') ?? ''), from, to };
    })
    .filter(({ label }) => label !== '')
    .slice(0, MOST_CHANGES);
}

/** As the page was served, else as it was before our latest edit. Undefined if it has not changed. */
function earlierStateOf(field: Element, cache: DomCache): State | undefined {
  const noted = edited.get(field);
  // If the page has put in another value since, it may be showing another record.
  const beforeEdit = noted?.to === rawStateOf(field) ? noted.from : undefined;
  if (beforeEdit !== undefined) return beforeEdit;
  if (matches(field, TICK_BOXES)) {
    const { checked, defaultChecked } = field as HTMLInputElement;
    return checked === defaultChecked ? undefined : defaultChecked;
  }
  if (field instanceof HTMLSelectElement) {
    const served = [...field.options].filter((option) => option.defaultSelected).map(({ label }) => label);
    return served.length > 0 ? redact(served.join(', '), cache) : undefined;
  }
  const { value, defaultValue } = field as HTMLInputElement;
  if (value === defaultValue || defaultValue === '') return undefined;
  return secretKindOfField(field, cache)
    ? MASK
    : shorten(redact(defaultValue, cache, { holder: field }), LONGEST_VALUE);
}

/** The ticked rows that a control outside them may act on. */
export function tickedRowsFor(control: Element, cache: DomCache): { names: string[]; count: number } | undefined {
  const scope = formOf(control) ?? document.documentElement;
  const ticks = searchIn<HTMLInputElement>(scope, MAYBE_TICKED).filter(
    (tick) => tick.checked !== false && matches(tick, PICKS_ROW),
  );
  // A box with a label of its own is a setting.
  const isSetting = (tick: Element) => labelsOf(tick, cache).length > 0 || /^(?!select)./i.test(tick.ariaLabel ?? '');
  const rowAround = (tick: Element) =>
    tick.closest('tr, li, [role=row], [role=listitem]') ?? (!isSetting(tick) && rowOf(tick, cache));
  const rows = new Set(ticks.flatMap((tick) => rowAround(tick) || []));
  const records = [...rows].filter((row) => !matches(row, NO_RECORDS) && row.checkVisibility());
  if (records.length === 0 || rowOf(control, cache)?.querySelector('[type=checkbox i], [role=checkbox]'))
    return undefined;
  const names = records.slice(0, MOST_RECORDS).map((row) => textOf(row, LONGEST_RECORD, cache));
  return { names, count: records.length };
}
