import { shorten } from '../../../lib/text';
import type { ActionResult } from '../../../protocol/page-acting';
import { MASK } from '../../../safety/secrets/recognise';
import { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import { redact, secretKindOfField } from '../../dom/secrets';
import { quoteValue } from '../../dom/wording';
import { done, failed } from '../action-context';
import { reasonOf } from '../guards';
import { selectedText } from '../input/selection';
import { isAsTyped } from '../values/as-typed';

/** What to put in a field. A saved secret is typed, and never shown. */
export interface Entry {
  text: string;
  isSecret: boolean;
  mayHaveDecimalComma?: boolean;
}

const LONGEST_ECHO = 200;

export const echo = (text: string): string => quoteValue(shorten(redact(text), LONGEST_ECHO));

/** A sentence to add to a report, if anything is selected. */
export function selectionReport(): string {
  const text = selectedText();
  return text.trim() ? ` Selected: ${echo(text)}.` : '';
}

/** Says what a field holds after `entry` went into it, and why that differs if it does. */
export function readBack(field: Element, mention: string, held: string, entry: Entry): ActionResult {
  const shown = held && (entry.isSecret || secretKindOfField(field)) ? `"${MASK}"` : echo(held);
  const input = matches(field, 'input, textarea') ? (field as HTMLInputElement) : undefined;
  const complaint = input?.validity.valid === false && !entry.isSecret ? ` The page objects: ${reasonOf(input)}` : '';
  if (held === entry.text) return done(`Filled ${mention}.${complaint}`);
  // No format applies to a password, and nobody could see what it had lost.
  const isPassword = input?.type === 'password' && /\p{L}/u.test(entry.text);
  if (!isPassword && isAsTyped(held, entry.text))
    return done(`${mention} now holds ${shown}, as the page formats it.${complaint}`);
  const most = input?.maxLength ?? -1;
  const cause = most >= 0 && entry.text.length > most ? ` It takes at most ${most} characters.` : complaint;
  return failed(`${mention} holds ${shown}, which differs from what was asked.${cause}`);
}

/** What the gate is told of a value. A placeholder gives nothing away. */
export function masked(value: string, field: Element): string {
  return value && secretKindOfField(field) && !/^\{\{[\w-]+\}\}$/.test(value)
    ? MASK
    : redact(value, new DomCache(), { holder: field });
}
