import JSON5 from 'json5';
import { parseJson } from '../../lib/text';

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/.source;
const STRING_OR_BRACKET = new RegExp(`${STRING}|["'()[\\]{}]`, 'gs');
const NUMBER = /(?<![\w.])-?\d[\d.]*(?![\w.])/.source;
const TOKEN = new RegExp(`${STRING}|(${NUMBER})|\\b(?:True|False|None)\\b|=`, 'gs');
const ESCAPE = /\\(?:["'\\/bfnrt\n]|u[\da-fA-F]{4}|x[\da-fA-F]{2})?/g;
const FROM_PYTHON: Record<string, string> = { True: 'true', False: 'false', None: 'null', '=': ':' };
const DEEPEST = 32;

/** Also reads single quotes, bare keys, trailing commas, raw line breaks and Python. It never completes a cut value. */
export function parseLoose(text: string): unknown {
  const mended = text.replace(TOKEN, (token, number) => {
    // An argument of 1.10 or of 22 digits may be meant for a text field, and would not come back from a number.
    if (number) return token === text.trim() || String(Number(token)) === token ? token : `"${token}"`;
    return FROM_PYTHON[token] ?? withBackslashes(token).replace(/\r?\n/g, '\\n');
  });
  try {
    return parseJson(mended) ?? JSON5.parse(mended);
  } catch {
    return undefined;
  }
}

/** A backslash that escapes nothing is meant, as in `\d`. So is each one in `C:\Users\new`. */
function withBackslashes(quoted: string): string {
  const mended = quoted.replace(ESCAPE, (sequence) => (sequence === '\\' ? '\\\\' : sequence));
  return mended !== quoted && /^.[A-Z]:\\(?!\\)/i.test(quoted) ? quoted.replaceAll('\\', '\\\\') : mended;
}

/** The bracketed stretch that `text` opens with, or undefined if it never closes. */
export function leadingGroup(text: string): string | undefined {
  if (!/^[([{]/.test(text)) return undefined;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token === '"' || token === "'" || depth > DEEPEST) return undefined;
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token) && --depth === 0) return text.slice(0, index + 1);
  }
  return undefined;
}

/** The values of a text that is nothing but objects or arrays, one after another. */
export function parseSequence(text: string): unknown[] | undefined {
  const values: unknown[] = [];
  let rest = text.trim();
  while (rest) {
    const group = leadingGroup(rest);
    const value = group && parseLoose(group);
    if (!group || !value) return undefined;
    values.push(value);
    rest = rest.slice(group.length).replace(/^[\s,;]+/, '');
  }
  return values;
}
