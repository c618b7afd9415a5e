// Finds payment card numbers in text, by their shape and then by their context. Runs in pages too, so it uses no library.
import { kindAfter, type NumberKind } from '../vocabulary/numbers';
import { MASK } from './recognise';

/** A number that has a card's shape. One in ten ids of the right length and prefix has it too. */
export interface Candidate {
  start: number;
  end: number;
  digits: string;
  /** Written in groups, as on a card. */
  isGrouped: boolean;
  /** What the text before it says that it is. */
  kind: NumberKind | undefined;
}

interface MaskOptions {
  /** Whether a number that nothing explains is taken for a card. It is, unless this is false. */
  presume?: boolean;
  /** Has the last word on each candidate that the text does not call a card. */
  lookUp?: (candidate: Candidate) => NumberKind | undefined;
}

/** The issuers' prefixes for each length. */
const ISSUERS: Record<number, RegExp> = {
  13: /^4/,
  14: /^3(?:0[0-59]|[689])/,
  15: /^3[47]/,
  16: /^(?:220[0-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720|3[0689]|352[89]|35[3-8]|4|5[0-8]|6)/,
  17: /^62/,
  18: /^62/,
  19: /^(?:220[0-4]|352[89]|35[3-8]|4|5[0678]|6)/,
};
/** Cards of this length are no longer issued, and every barcode has it, so it is never presumed. */
const BARCODE_LENGTH = 13;

// Unbroken, or in the groups that cards are printed in: 4-4-4-4 (and 3 more), or 4-6-5 and 4-6-4.
const CARD_LIKE =
  /[2-6](?<!%\w?\d)\d{3}(?:\d{9,15}|([ \u00a0.+-]|%20)(?:\d{4}\1\d{4}\1\d{4}(\1\d{3}(?!\.?\d))?|\d{6}\1\d{4,5}))/g;
/** A word, a longer number or a decimal that runs into it. An escape such as `%20` or `\n` is no word. */
const JOINED_BEFORE = /(?:[a-z\d](?<!%[\da-f]{2}|\\[nrt])|\d[._-]|(?:^|\s)0,)$/i;
const JOINED_AFTER = /^(?:[a-z\d]|[._-]\d)/i;
/** The start of an id such as `ORD-…`, or of an IBAN. */
const ID_PREFIX = /(?:[A-Za-z][_-]|\b[A-Z]{2}\d\d (?:[A-Z\d]{4} )*)$/;
const DECIMAL_COMMA = /(?:^|[^\w,])\d[\d.]*,$/;
/** Enough to reach the name before a list of numbers. */
const LONGEST_LEAD = 400;

export function maskCardNumbers(text: string, { presume = true, lookUp }: MaskOptions = {}): string {
  let masked = '';
  let from = 0;
  for (const candidate of candidatesIn(text)) {
    const kind = lookUp && candidate.kind !== 'card' ? lookUp(candidate) : candidate.kind;
    if (kind ? kind === 'other' : !presume || candidate.digits.length === BARCODE_LENGTH) continue;
    masked += text.slice(from, candidate.start) + MASK;
    from = candidate.end;
  }
  return masked + text.slice(from);
}

export function candidatesIn(text: string): Candidate[] {
  const candidates: Candidate[] = [];
  for (let match = CARD_LIKE.exec(text); match; match = CARD_LIKE.exec(text)) {
    const candidate = toCandidate(match, text);
    if (candidate) candidates.push(candidate);
    // A card may begin at the second group of what was not one.
    else if (match[1]) CARD_LIKE.lastIndex = match.index + 1;
  }
  return candidates;
}

function toCandidate(match: RegExpExecArray, text: string): Candidate | undefined {
  const [written, separator, tail] = match;
  const [start, end] = [match.index, match.index + written.length];
  const digits = separator ? written.replaceAll(separator, '') : written;
  // The three digits after a sixteen-digit number may be its security code.
  if (!hasCardShape(digits) && !(tail && hasCardShape(digits.slice(0, 16)))) return undefined;
  const [before, after] = [text.slice(Math.max(start - LONGEST_LEAD, 0), start), text.slice(end, end + 2)];
  if (JOINED_BEFORE.test(before) || JOINED_AFTER.test(after)) return undefined;

  // In a list, what names the first number names the others of its form.
  const sameForm = new RegExp(`${written.replace(/\D/g, '.').replace(/\d/g, '\\d')}[,;]?`, 'g');
  const lead = before.replace(/%[\da-f]{2}|\\[nrt]/gi, (code) => (code === '\\n' ? '\n' : ' ')).replace(sameForm, '');
  const isDecimal = !separator && DECIMAL_COMMA.test(before) && !after.startsWith(',');
  // A heading such as "Your order" does not name what is printed like a card below it.
  const isUnderHeading = separator && /[^:：\s]\s*\n\s*$/.test(lead);
  const kind = kindAfter(isUnderHeading ? '' : lead) ?? (isDecimal || ID_PREFIX.test(before) ? 'other' : undefined);
  return { start, end, digits, isGrouped: separator !== undefined, kind };
}

const hasCardShape = (digits: string) => Boolean(ISSUERS[digits.length]?.test(digits)) && hasCheckDigit(digits);

/** The Luhn check of ISO/IEC 7812. */
export function hasCheckDigit(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce((total, digit, place) => total + (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0);
  return sum % 10 === 0;
}
