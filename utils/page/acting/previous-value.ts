import type { DomCache } from '../dom/dom-cache';
import { isKeySink } from '../dom/key-sinks';
import { fieldOf } from '../dom/labels';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import { isEditingHost } from '../dom/roles';
import { secretKindOfField } from '../dom/secrets';
import { checkedOf, rawValueOf, valueOfField } from '../dom/state';
import { closest, descendantsOf } from '../dom/tree';

const LONGEST = 20_000;
const RADIO = 'input[type=radio i], [role=radio]';
/** Filling in such a text would type a saved secret in its place. */
const NAMES_A_SECRET = /\{\{\s*[\w-]+\s*\}\}/;

/** What an undo would fill in to put a field back as it is now. Undefined where that would not do it exactly. */
export function previousOf(element: Element, cache: DomCache): string | undefined {
  const field = fieldOf(element);
  if (matches(field, RADIO)) {
    const chosen = groupOf(field).find((radio) => checkedOf(radio) === true);
    return (chosen && nameOf(chosen, cache)) || undefined;
  }
  const checked = checkedOf(field);
  if (checked !== undefined) return checked === 'mixed' ? undefined : String(checked);
  // An editor's text leaves out its formatting, and what it has scrolled out of sight.
  const isEditor = isEditingHost(field) || isKeySink(field);
  if (isEditor || matches(field, '[type=file i], [multiple]') || secretKindOfField(field, cache)) return undefined;
  const value = valueOfField(field, cache);
  if (value === undefined || value !== rawValueOf(field, cache)) return undefined;
  return value.length > LONGEST || NAMES_A_SECRET.test(value) ? undefined : value;
}

function groupOf(radio: Element): Element[] {
  if (radio instanceof HTMLInputElement) {
    const inputs = [...(radio.getRootNode() as ParentNode).querySelectorAll('input')];
    return inputs.filter(({ type, name, form }) => type === 'radio' && name === radio.name && form === radio.form);
  }
  const group = closest(radio, '[role=radiogroup]');
  return group ? [...descendantsOf(group)].filter((part) => matches(part, RADIO)) : [];
}
