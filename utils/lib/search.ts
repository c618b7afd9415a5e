// How `find` compares text, in a page and in a PDF alike. Pages import this, so it uses no library.
import { escapePattern } from './text';

export interface Query {
  phrase: string;
  /** The phrase without spaces or punctuation. */
  letters: string;
  words: string[];
}

/** Letters that do not decompose into a base and an accent. */
const PLAIN_FORMS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  '’': "'",
  '"': "'",
};
const LONGEST_PHRASE = 1000;
const SNIPPET = { before: 60, length: 200 };

/** Drops case, accents and uneven spacing. */
export function fold(text: string): string {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '');
  return plain
    .replace(/[ßæœøłđı’"]/g, (letter) => PLAIN_FORMS[letter] ?? letter)
    .replace(/\s+/g, ' ')
    .trim();
}

/** Cells stay apart, or "1 | 5" would be found as 15. */
const lettersOf = (folded: string) => folded.replace(/[^\p{L}\p{N}\p{M}|]/gu, '');

export function toQuery(text: string): Query {
  const phrase = fold(text);
  return { phrase, letters: lettersOf(phrase), words: phrase.split(' ') };
}

/** However it is spaced, also across cells. "Saved" is not in "Unsaved", nor "0 errors" in "10 errors". */
export function hasPhrase({ phrase }: Query, folded: string): boolean {
  const letters = [...(phrase.replace(/[ |]/g, '') || phrase).slice(0, LONGEST_PHRASE)]
    .map(escapePattern)
    .join('[ |]*');
  const before = /^\d/.test(phrase) ? '(?<!\\d)' : /^[a-zа-я]/.test(phrase) ? '(?<![a-zа-я])' : '';
  return new RegExp(before + letters + (/\d$/.test(phrase) ? '(?!\\d)' : '')).test(folded);
}

/** From 0 for no match to 1 for the very same words. Of two texts that match alike, the shorter wins. */
export function scoreOf({ phrase, letters, words }: Query, folded: string): number {
  if (folded === phrase) return 1;
  const brevity = (0.05 * Math.min(phrase.length, folded.length)) / Math.max(folded.length, 1);
  if (folded.includes(phrase)) return (hasWhole(folded, phrase) ? 0.85 : 0.7) + brevity;
  if (letters && lettersOf(folded).includes(letters)) return (lettersOf(folded) === letters ? 0.9 : 0.6) + brevity;
  if (words.length < 2 || !words.every((word) => folded.includes(word))) return 0;
  if (words.every((word) => hasWhole(folded, word))) return 0.55 + brevity;
  // "Order 12" is not in "Order 3120".
  return words.some((word) => /^\d+$/.test(word) && !hasWhole(folded, word)) ? 0 : 0.5 + brevity;
}

function hasWhole(folded: string, part: string): boolean {
  const isWordly = (letter = '') => /[\p{L}\p{N}]/u.test(letter);
  for (let at = folded.indexOf(part); at >= 0; at = folded.indexOf(part, at + 1)) {
    if (!isWordly(folded[at - 1]) && !isWordly(folded[at + part.length])) return true;
  }
  return false;
}

/** The part of a long text around its match. */
export function snippetOf({ phrase, words }: Query, text: string): string {
  if (text.length <= SNIPPET.length) return text;
  const folded = fold(text);
  const at = folded.includes(phrase) ? folded.indexOf(phrase) : folded.indexOf(words[0] ?? '');
  const start = Math.max(0, placeBeforeFolding(text, at) - SNIPPET.before);
  const end = start + SNIPPET.length + phrase.length;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

/** Folding changes a text's length, by much in scripts whose letters decompose. */
function placeBeforeFolding(text: string, place: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fold(text.slice(0, middle)).length < place) low = middle + 1;
    else high = middle;
  }
  return low;
}
