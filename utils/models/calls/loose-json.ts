import JSON5 from 'json5';
import { parseJson } from '../../lib/text';

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/.source;
const STRING_OR_BRACKET = new RegExp(`${STRING}|["'()[\\]{}]`, 'gs');
const STRING_OR_PYTHON = new RegExp(`${STRING}|\\b(?:True|False|None)\\b|=`, 'gs');
const FROM_PYTHON: Record<string, string> = { True: 'true', False: 'false', None: 'null', '=': ':' };
const DEEPEST = 32;

/** Also reads single quotes, bare keys, trailing commas, raw line breaks and Python. It never completes a cut value. */
export function parseLoose(text: string): unknown {
  const asJson5 = (token: string) => FROM_PYTHON[token] ?? token.replace(/\r?\n/g, '\\n');
  try {
    return parseJson(text) ?? JSON5.parse(text.replace(STRING_OR_PYTHON, asJson5));
  } catch {
    return undefined;
  }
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
