/** Lower case without Latin accents or punctuation, so that `deleteItem`, `delete_item` and `Delete item!` agree. */
export function toWords(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/**
 * The source of a pattern for a comma-separated list of phrases, to run on `toWords` text. A phrase matches whole
 * words, or any ending after `*`. In Chinese, Japanese and Korean it matches anywhere.
 */
export function phraseSource(list: string): string {
  const patterns = list.split(',').map((phrase) => {
    const words = toWords(phrase);
    if (UNSPACED_SCRIPT.test(words)) return words.replaceAll(' ', ' ?');
    const ending = phrase.endsWith('*') ? '[a-zа-яß]*' : '';
    return `(?<![a-zа-яß])${words}${ending}(?![a-zа-яß])`;
  });
  return `(?:${patterns.join('|')})`;
}

export const anyPhrase = (list: string): RegExp => new RegExp(phraseSource(list));

export const wholePhrase = (list: string): RegExp => new RegExp(`^${phraseSource(list)}$`);

const UNSPACED_LETTERS_PER_WORD = 3;

/** How many words `toWords` text has, or about that where a script puts no spaces between them. */
export function lengthOf(words: string): number {
  const unspaced = words.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0;
  return Math.max(words.split(' ').length, unspaced / UNSPACED_LETTERS_PER_WORD);
}

/** Joins a second command to a name: "Find and fix", "Search & notify". It runs on the name as it is written. */
export const CONJUNCTION = /&|\b(and|or|then|und|et|y|e)\b|并|して/i;
