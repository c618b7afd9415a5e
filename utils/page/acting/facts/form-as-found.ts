// A widget may change a field with no event, and keep no default. So a form is noted when it is first worked in.
import type { Change } from '../../../protocol/intent';
import { DomCache } from '../../dom/dom-cache';
import { selectBehind } from '../../dom/labels';
import { holds, matches } from '../../dom/members';
import { dialogOf } from '../../dom/rows';
import { closest } from '../../dom/tree';
import { heldBy } from './field-states';
import { formOf } from './forms';

const MOST_FIELDS = 100;
const FIELDS = 'input:not([type=hidden i], [type=file i]), select, textarea';
const POPUPS =
  '[role=listbox], [role=dialog], [role=grid], [class*=dropdown i], [class*=picker i], [class*=calendar i], [class*=select i]';
const WIDGETS = '[role=combobox], [role=switch], [role=checkbox]';

let found: { box: Element; address: string; states: Map<Element, Change['from'] | undefined> } | undefined;

/** Call it before every action. One that is neither in the form nor in a popup may bring another record into it. */
export function noteForm(target: Element): void {
  const cache = new DomCache();
  const floats = (box: Element) => !holds(box, found?.box) && /absolute|fixed/.test(cache.at(box).style.position);
  const isStanding = found?.box.checkVisibility() && found.address === location.href;
  if (isStanding && (holds(found?.box, target) || (!formOf(target) && isInPopup(target, floats)))) return;
  const box = formOf(target) ?? dialogOf(target, cache);
  const fields = [...(box?.querySelectorAll(`${FIELDS}, ${WIDGETS}`) ?? [])].filter(showsValue).slice(0, MOST_FIELDS);
  const states = new Map(fields.map((field) => [field, heldBy(field, cache)]));
  found = box && { box, address: location.href, states };
}

const isInPopup = (target: Element, floats: (box: Element) => boolean): boolean =>
  closest(target, POPUPS) !== undefined && closest(target, floats) !== undefined;

/** A list or a tick box is often hidden under the widget that draws it, which then need not be noted too. */
function showsValue(field: Element): boolean {
  if (matches(field, 'select, [type=checkbox i], [type=radio i]')) return true;
  return field.checkVisibility() && !selectBehind(field) && !field.querySelector(FIELDS);
}

export function forgetForm(): void {
  found = undefined;
}

export const fieldsAsFound = (): Element[] => [...(found?.states.keys() ?? [])].filter((field) => field.isConnected);

export const stateAsFound = (field: Element): Change['from'] | undefined =>
  found?.address === location.href ? found.states.get(field) : undefined;
