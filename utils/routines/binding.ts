// Where a known value turns up in a step, and so stands for its variable.
import { escapePattern } from '../lib/text';
import { escapeText, mapTexts, type Values } from './steps';

/** A shorter value may turn up in a name or a row by chance. */
const SHORTEST_ECHO = 3;
/** Texts in which a value may be one word among others. Any other text is a value only as a whole. */
const SENTENCES = ['within', 'near', 'text'];
const ADDRESSES = ['to', 'url'];
const NEVER_VALUES = ['keys', 'direction', 'path', 'need'];

/** Chinese and Japanese put no spaces around a word. */
const LETTER = String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])`;
/** "admin" is no word of "wp-admin" or "admin@a.example", nor "250" of "1,250". */
const WORD_START = String.raw`(?<!${LETTER}[-_/.@]?|\p{N}[,:]|\{)`;
const WORD_END = String.raw`(?![-_/.@]?${LETTER}|[,:]\p{N}|\})`;

export const variableFor = (name: string): string => `\${${name}}`;

/** Matches each of the texts as whole words, the longest first. */
export function wholeWords(texts: string[]): RegExp {
  const patterns = texts.toSorted((a, b) => b.length - a.length).map(escapePattern);
  return new RegExp(`${WORD_START}(?:${patterns.join('|') || '(?!)'})${WORD_END}`, 'gu');
}

/** Puts each variable in the place of its value, as where a later step picks the row that was just searched for. */
export function withVariables<Part>(part: Part, values: Values, shortest = SHORTEST_ECHO): Part {
  const echoes = Object.entries(values).filter(([, value]) => value.length >= shortest);
  const variables = new Map(echoes.map(([name, value]) => [value, variableFor(name)]));
  const pattern = wholeWords([...variables.keys()]);
  return mapTexts(part, (text, key) => {
    if (NEVER_VALUES.includes(key)) return escapeText(text);
    if (SENTENCES.includes(key)) {
      // Right after a dollar sign, a variable would be read as escaped.
      const bind = (value: string, at: number, whole: string) =>
        (whole[at - 1] === '$' ? ' ' : '') + variables.get(value);
      return escapeText(text).replace(pattern, bind);
    }
    return variables.get(text) ?? (ADDRESSES.includes(key) ? inAddress(text, variables) : escapeText(text));
  });
}

/** Only a whole segment of the path, or the whole value of a parameter, is a value. The host never is. */
function inAddress(address: string, variables: Map<string, string>): string {
  return escapeText(address).replace(/(?<=(?<!\/)\/|[?&#][^=&#]*=)[^/?&#=]+(?=[/?&#]|$)/g, (piece) => {
    const asQuery = new URLSearchParams(`value=${piece}`).get('value') ?? piece;
    return variables.get(asQuery) ?? variables.get(piece) ?? piece;
  });
}
