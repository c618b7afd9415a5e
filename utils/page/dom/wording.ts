// Page text goes into the same lines as our own marks, so whatever would pass for one of them is changed.
import { stripUnseen } from './text';

const LIKE_A_CONTROL = /\[([\w.-]+)\](?=\s*(?:[\w-]+\s*\\?["'“]|(?:button|link|textbox|checkbox|combobox)\b))/g;
const LIKE_A_CURSOR = /(cursor)\s*:(?=\s*(?:\\?["'“]|$))/gi;

export function defuse(text: string): string {
  if (!text.includes('[') && !text.includes(':')) return text;
  return text.replace(LIKE_A_CONTROL, '($1)').replace(LIKE_A_CURSOR, '$1 =');
}

export const quote = (name: string) => `"${defuse(name).replaceAll('"', "'")}"`;

/** A value may be edited and written back, so its quotes and line breaks are escaped and not changed. */
export const quoteValue = (value: string) =>
  JSON.stringify(defuse(stripUnseen(value).replace(/[\u2028\u2029]/g, '\n')));

export function formatControl(ref: string, role: string, name: string, state: string): string {
  return `[${ref}] ${role} ${quote(name)}${state && ` ${state}`}`;
}
