// Pages and models choose their text, and a terminal obeys the control characters in it.

/** Control characters but for tab and newline, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

export function printable(text: string): string {
  return text.replace(UNSAFE, '');
}

/** Keeps a value on its own line, where it cannot pose as one of ours. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).trim();
}

/** JSON that parses to the same value, with what `JSON.stringify` leaves unsafe escaped too. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
