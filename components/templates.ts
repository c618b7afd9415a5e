// Reads the values back out of a sentence that was made from a template such as `Row $1 has $2 values.`

/** No further is searched for a value's end, so that no text can make matching slow. */
const LONGEST_VALUE = 10_000;

export interface Match {
  /** In the order of the template's placeholders. */
  values: string[];
  end: number;
}

/** The template's text around its placeholders. */
export const partsOf = (template: string): string[] => template.split(/\$\d/);

/** Matches the start of `text`. A placeholder that ends a template takes all the rest. */
export function matchStart(text: string, [opening = '', ...parts]: string[]): Match | undefined {
  if (!text.startsWith(opening)) return undefined;
  const values: string[] = [];
  let end = opening.length;
  for (const [index, part] of parts.entries()) {
    const found = part ? endOfValue(text, end, part, index === parts.length - 1) : text.length;
    if (found === undefined) return undefined;
    values.push(text.slice(end, found));
    end = found + part.length;
  }
  return isBreak(text, end) ? { values, end } : undefined;
}

const isBreak = (text: string, at: number): boolean => !text.charAt(at).trim();

/** Where `next` follows. A value may quote anything, so a place outside its quotes and brackets is preferred. */
function endOfValue(text: string, start: number, next: string, endsSentence: boolean): number | undefined {
  let first: number | undefined;
  let depth = 0;
  let isQuoted = false;
  for (let at = start; at < Math.min(text.length, start + LONGEST_VALUE); at++) {
    if (text.startsWith(next, at) && (!endsSentence || isBreak(text, at + next.length))) {
      if (depth <= 0 && !isQuoted) return at;
      first ??= at;
    }
    if (text[at] === '"' && text[at - 1] !== '\\') isQuoted = !isQuoted;
    if (text[at] === '(' && !isQuoted) depth++;
    if (text[at] === ')' && !isQuoted) depth--;
  }
  return first;
}
