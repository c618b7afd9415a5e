// What a field holds, as a card would show it.
import { shorten } from '../../../lib/text';
import type { Change } from '../../../protocol/intent';
import type { DomCache } from '../../dom/dom-cache';
import { drawnText } from '../../dom/editor-text';
import { isKeySink, surfaceOf } from '../../dom/key-sinks';
import { selectBehind } from '../../dom/labels';
import { matches } from '../../dom/members';
import { isEditingHost } from '../../dom/roles';
import { redact, secretKindOfField } from '../../dom/secrets';
import { checkedOf, valueOfField } from '../../dom/state';
import { gatherText, textOf } from '../../dom/text';
import { frameOf } from '../aim';
import { framedTextOf } from './framed-editors';
import { transferredTo } from './transfer-lists';

export const LONGEST_VALUE = 200;
export const FIELDS = 'input:not([type=hidden i], [type=file i]), select, textarea';

export type State = Change['to'];

export const isEditor = (field: Element) => isEditingHost(field) || isKeySink(field);

function wholeStateOf(field: Element, cache: DomCache): State | undefined {
  const checked = checkedOf(field);
  return checked === undefined ? valueOfField(field, cache) : checked === true;
}

export function stateOfField(field: Element, cache: DomCache): State | undefined {
  const state = wholeStateOf(field, cache);
  return typeof state === 'string' ? shorten(state, LONGEST_VALUE) : state;
}

/** In full, and from the editor or the widget where the field itself does not say. */
export function heldBy(field: Element, cache: DomCache): State | undefined {
  if (isKeySink(field) && !secretKindOfField(field, cache)) return redact(drawnText(surfaceOf(field)), cache);
  return (
    framedTextOf(field, cache) ??
    transferredTo(field, cache) ??
    drawnChoiceOf(field, cache) ??
    wholeStateOf(field, cache)
  );
}

/** A dropdown's own field may only search, and an option that a script has made may have no words, or markup. */
function drawnChoiceOf(field: Element, cache: DomCache): string | undefined {
  if (field instanceof HTMLSelectElement) {
    const isUnworded = [...field.selectedOptions].some(({ value, label }) => value && /^$|<\/\w+>/.test(label));
    const widget = isUnworded && field.nextElementSibling?.querySelector('[role=combobox]');
    return widget && selectBehind(widget) === field
      ? textOf(widget, LONGEST_VALUE, cache).replace(/ ?× ?/g, ' ').trim()
      : undefined;
  }
  if (!matches(field, 'input[role=combobox]') || valueOfField(field, cache)) return undefined;
  const isAside = (part: Element) =>
    matches(part, 'label, button, [aria-live], [role=listbox], [class*=placeholder i], [id*=placeholder i]');
  return redact(
    gatherText(frameOf(field), LONGEST_VALUE, cache, (part) => (isAside(part) ? '' : undefined)),
    cache,
  );
}
