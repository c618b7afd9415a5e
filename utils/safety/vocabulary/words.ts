import { lazyPattern, type Pattern } from '../../lib/lazy-pattern';

/** Lower case without Latin accents or punctuation, so that `deleteItem`, `delete_item` and `Delete item!` agree. */
export const toWords = (text: string): string =>
  fold(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();

const fold = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}|\p{VS}/gu, '')
    .normalize('NFC');

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** Latin, Greek, Cyrillic, Hebrew, Arabic and the scripts of India. */
const LETTER = '[a-zß-\u0dff]';

/**
 * The source of a pattern for a comma-separated list of phrases, to run on `toWords` text. A phrase matches whole
 * words, or any ending after `*`. In Chinese, Japanese, Korean and Thai it matches anywhere.
 */
export function phraseSource(list: string): string {
  const phrases = fold(list).replace(/\s+/g, ' ').trim().split(/ ?, ?/);
  const spaced = phrases.filter((phrase) => !UNSPACED_SCRIPT.test(phrase)).join('|');
  const unspaced = phrases.filter((phrase) => UNSPACED_SCRIPT.test(phrase)).join('|');
  const whole = spaced && `(?<!${LETTER})(?:${spaced.replaceAll('*', `${LETTER}*`)})(?!${LETTER})`;
  return `(?:${[whole, unspaced.replaceAll(' ', ' ?')].filter(Boolean).join('|')})`;
}

export const anyPhrase = (list: string): Pattern => lazyPattern(() => phraseSource(list));

export const wholePhrase = (list: string): Pattern => lazyPattern(() => `^${phraseSource(list)}$`);

const UNSPACED_LETTERS_PER_WORD = 3;

/** How many words `toWords` text has, or about that where a script puts no spaces between them. */
export function lengthOf(words: string): number {
  const unspaced = words.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  return Math.max(words.split(' ').length, unspaced / UNSPACED_LETTERS_PER_WORD);
}

/** Joins a second command to a name: "Find and fix", "Search & notify". It runs on the name as it is written. */
export const CONJUNCTION = /&|\b(and|or|then|und|et|y|e)\b|并|して/i;
