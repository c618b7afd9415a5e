import type { Move } from '../../../protocol/intent';
import { isTextInput } from '../input/editing';
import { fieldsIn, formOf } from './forms';

/** Clocks, countdowns and ages change by themselves, and change nothing about what a control does. */
const TICKING = /\d+:\d\d(?::\d\d)?|\d+ ?(?:s|secs?|seconds?|mins?|minutes?)\b(?! *\w*\d)/g;
/** Makes the seal useless for guessing the secrets that went into it, and binds it to this document. */
const SALT = String(crypto.getRandomValues(new Uint32Array(2)));

/** Stays the same as long as an approval of `move` would still mean the same. */
export function sealOf(move: Move, element: Element): string {
  const { gesture, target, value, href, form, prices } = move;
  const identity = [SALT, gesture, target.ref, target.role, target.name];
  // One field's surroundings change as the fields before it are filled.
  if (gesture === 'point' || gesture === 'edit' || element.matches('input:is([type=checkbox], [type=radio])')) {
    return digest(identity);
  }
  const place = `${target.surroundings}\n${target.dialog}`.replace(TICKING, '');
  return digest([identity, place, value, href, form, prices, form && unmaskedValuesAround(element)]);
}

/** The move has them masked or shortened. */
function unmaskedValuesAround(element: Element): (string | null)[] {
  const form = formOf(element);
  return (form ? fieldsIn(form) : []).map((field) => {
    return isTextInput(field) || field.matches('input, select') ? (field as HTMLInputElement).value : field.textContent;
  });
}

/** Two rounds of FNV-1a. `crypto.subtle` cannot answer within the same step. */
function digest(facts: unknown): string {
  const text = JSON.stringify(facts);
  const hashes = [0x01000193, 0x5bd1e995].map((prime) => {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), prime);
    return (hash >>> 0).toString(36);
  });
  return hashes.join('-');
}
