// Reads a number as a page's language writes it: "1.234" is a thousand and more in German, and about one in English.

const DEFAULT_LANGUAGE = 'en';
/** Digits in groups, whichever sign or space parts them. Cents that are set raised come after a `^`. */
const NUMBER = /\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,^]\d+)?|\d+(?:[.,]\d+)*(?:[.,]?\^\d\d)?|(?<![\p{L}.,])[.,]\d+/u;
/** A hyphen that stands between words, or apart from the number, is no minus. */
const MINUS_BEFORE = /(?:(?<![\p{L}\d])[-–]|−\s?)(?:\p{Lu}{0,3}\p{Sc}\s?|\p{Lu}{3}\s?|(?:kr|Rs|Rp|zł|Fr)\.?\s?)?$/u;
/** As people write them, beside those of the page's language. "m" and "b" are scales only in money. */
const SCALE_WORDS: [RegExp, number][] = [
  [/^(?:k|thousand|tsd)(?!\p{L})/iu, 1e3],
  [/^(?:mn|mio|million)(?!\p{L})/iu, 1e6],
  [/^(?:bn|mrd|billion)(?!\p{L})/iu, 1e9],
];
const FRACTIONS: Record<string, string> = { '¼': '^25', '½': '^50', '¾': '^75' };
const SCALES = [3, 4, 5, 6, 7, 8, 9, 12].map((power) => 10 ** power);

function formatFor(language: string, options: Intl.NumberFormatOptions = {}): Intl.NumberFormat {
  try {
    return new Intl.NumberFormat([language.replace('_', '-'), DEFAULT_LANGUAGE], {
      numberingSystem: 'latn',
      ...options,
    });
  } catch {
    // A page may declare anything, or nothing, as its language.
    return formatFor(DEFAULT_LANGUAGE, options);
  }
}

/** Unicode has each script's digits in order, from a code point that ends in 0 or 6. */
function withLatinDigits(text: string): string {
  const latin = text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const point = digit.codePointAt(0) ?? 0;
    const beginsAtZero = /\p{Nd}/u.test(String.fromCodePoint(point & ~15));
    return String((point & 15) - (beginsAtZero ? 0 : 6));
  });
  return latin
    .replaceAll('٫', '^')
    .replaceAll('٬', "'")
    .replace(/\p{Cf}/gu, '');
}

/** Shops write a round price as "1.299,-", and cents as "19€99". */
const withPlainCents = (text: string): string =>
  text.replace(/(?<=\d[.,])[-–—]+/g, '00').replace(/(?<=\d)\p{Sc}(?=\d\d(?![.,]?\d))/gu, '^');

/** The first number in a text, or undefined if there is none. */
export function numberIn(written: string, language: string): number | undefined {
  const text = withPlainCents(
    withLatinDigits(
      written
        .replace(/[²³]/g, '')
        .replace(/(?<=\d) ?[¼½¾]/g, (part) => FRACTIONS[part.trim()] ?? '')
        .normalize('NFKC'),
    ),
  );
  const match = NUMBER.exec(text);
  const magnitude = match ? magnitudeOf(match[0], language) : Number.NaN;
  if (!match || Number.isNaN(magnitude)) return undefined;
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  // Accounts put a loss in brackets, or its minus last.
  const isLoss = /[.,]\d\d$/.test(match[0]) && /^-(?:\s?\p{Sc}|\s[A-Z]{3})?$/u.test(after);
  const isNegative =
    isLoss ||
    MINUS_BEFORE.test(before) ||
    (/^\p{Sc}?\(\p{Sc}?$/u.test(before) && /^\s?\p{Sc}?\)(?: ?[A-Z]{3}| ?\p{Sc})?$/u.test(after));
  const isMoney = /\p{Sc}\s?$/u.test(before);
  const scale = scaleOf(isMoney ? after.replace(/^[mb](?!\p{L})/iu, '$&n') : after, language);
  // As in 1万2000.
  const rest = scale > 1 && /^[万萬億亿兆만억]\d/.test(after) ? (numberIn(after.slice(1), language) ?? 0) : 0;
  return Number(((magnitude * scale + rest) * (isNegative ? -1 : 1)).toPrecision(15));
}

function magnitudeOf(digits: string, language: string): number {
  const plain = digits.replace(/[.,]\^/, '^');
  const signs = plain.match(/[.,^]/g) ?? [];
  const at = Math.max(...['.', ',', '^'].map((sign) => plain.lastIndexOf(sign)));
  const [whole, rest] = [plain.slice(0, Math.max(at, 0)), plain.slice(at + 1)];
  const joined = (part: string) => part.replace(/\D/g, '');
  if (at < 0) return Number(joined(plain));
  // A date or a version has several signs too, with other groups.
  if (signs.length > 1 && new Set(signs).size === 1) return rest.length === 3 ? Number(joined(plain)) : Number.NaN;
  const decimalSign = formatFor(language)
    .formatToParts(0.5)
    .find(({ type }) => type === 'decimal')?.value;
  const mayGroup = rest.length === 3 && /^[1-9]\d{0,2}$/.test(whole) && plain[at] !== '^';
  return mayGroup && plain[at] !== decimalSign ? Number(joined(plain)) : Number(`${joined(whole) || 0}.${rest}`);
}

/** What a word such as "K", "Mio." or "万" after a number multiplies it by. */
function scaleOf(after: string, language: string): number {
  const rest = after.trimStart().replace(/^k(?!\p{L})/u, 'K');
  for (const compactDisplay of ['long', 'short'] as const) {
    const format = formatFor(language, { notation: 'compact', compactDisplay });
    for (const scale of SCALES.toReversed()) {
      const words = [1, 2, 5].flatMap((count) => {
        const parts = format.formatToParts(scale * count);
        const isOwn = parts.find(({ type }) => type === 'integer')?.value === String(count);
        return parts.flatMap(({ type, value }) => (isOwn && type === 'compact' ? value.replace(/^k$/, 'K') : []));
      });
      const isSaid = (word: string) =>
        rest.startsWith(word) && !/^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(rest.slice(word.length));
      if (words.some(isSaid)) return scale;
    }
  }
  return SCALE_WORDS.find(([word]) => word.test(rest))?.[1] ?? 1;
}
