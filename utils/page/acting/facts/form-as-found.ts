// A widget may change a field with no event, and keep no default. So a form is noted when it is first worked in.
import { DomCache } from '../../dom/dom-cache';
import { selectBehind } from '../../dom/labels';
import { holds, matches } from '../../dom/members';
import { dialogOf } from '../../dom/rows';
import { ancestorsOf, closest } from '../../dom/tree';
import { FIELDS, heldBy, type State } from './field-states';
import { formOf } from './forms';
import { savesByName } from './saving-names';

const MOST_FIELDS = 100;
const MOST_LEVELS = 8;
const MOST_AT_ONCE = 2;
const POPUPS =
  '[role=listbox], [role=dialog], [role=grid], [class*=dropdown i], [class*=picker i], [class*=calendar i], [class*=select i][class*=menu i]';
const WIDGETS = '[role=combobox], [role=switch], [role=checkbox]';

type States = Map<Element, State | undefined>;

let found: { box: Element; address: string; first: States; latest: States } | undefined;

const statesOf = (fields: Iterable<Element>, cache: DomCache): States =>
  new Map([...fields].map((field) => [field, heldBy(field, cache)]));

/** Call it before every action. One that is neither in the form nor in a popup may bring another record into it. */
export function noteForm(target: Element): void {
  const cache = new DomCache();
  const floats = (box: Element) => !holds(box, found?.box) && cache.at(box).floats;
  const isInPopup = !formOf(target) && closest(target, POPUPS) && closest(target, floats);
  if (found?.box.checkVisibility() && (holds(found.box, target) || isInPopup) && formAsFound(cache).size > 0) return;
  const box = formOf(target) ?? dialogOf(target, cache) ?? boxWithSave(target);
  const fields = box?.querySelectorAll(`${FIELDS}, ${WIDGETS}`).values().filter(showsValue).take(MOST_FIELDS);
  const states = statesOf(fields ?? [], cache);
  found = box && { box, address: location.href, first: states, latest: states };
}

/** What stands for a form around a widget that is in none. */
function boxWithSave(widget: Element): Element | undefined {
  const saves = ({ textContent }: Element) => savesByName(textContent.trim());
  const boxes = matches(widget, WIDGETS) ? ancestorsOf(widget).take(MOST_LEVELS).toArray() : [];
  return boxes.find((box) => box !== document.body && box.querySelectorAll('button').values().some(saves));
}

/** A list or a tick box is often hidden under the widget that draws it, which then need not be noted too. */
function showsValue(field: Element): boolean {
  if (matches(field, 'select, [type=checkbox i], [type=radio i]')) return true;
  return field.checkVisibility() && !selectBehind(field) && !field.querySelector(FIELDS);
}

export function forgetForm(): void {
  found = undefined;
}

/** What each field held at first. Where many have changed at one stroke, the form has been given another record. */
export function formAsFound(cache: DomCache): States {
  if (found?.address !== location.href) return new Map();
  const { latest } = found;
  const now = statesOf(
    latest.keys().filter((field) => field.isConnected),
    cache,
  );
  const changed = [...now].filter(([field, state]) => state !== latest.get(field));
  if (changed.length > MOST_AT_ONCE) found.first = now;
  found.latest = now;
  return found.first;
}
