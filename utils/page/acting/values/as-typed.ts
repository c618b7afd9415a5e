import { fold } from '../../../lib/search';
import { bare } from './choices';
import { parseNumber } from './numbers';

/** Longer than a unit or a currency. */
const HAS_WORD = /\p{L}{4}/u;
const SIGN_OR_MARK = /[-−(.]\D?\d|\d,\d/;
/** These are part of a word, as in "C++", and no mask's. */
const SYMBOLS = /(?<=\p{L})[#&*+=]+/gu;
const DATE = /^(\d\d?)[-./](\d\d?)[-./](\d{4})$/;

/** Whether a field holds what was typed, allowing for what a mask or a number format adds and drops. */
export function isAsTyped(held: string, typed: string): boolean {
  if (held === typed) return true;
  if (typed.includes('@')) return fold(held).replace(/[,;]$/, '') === fold(typed);
  const both = [held, typed];
  if (String(held.match(SYMBOLS)) !== String(typed.match(SYMBOLS))) return false;
  const [heldNumber, typedNumber] = both.map((text) => (HAS_WORD.test(text) ? undefined : parseNumber(text)));
  if (heldNumber !== undefined && typedNumber !== undefined && both.some((text) => SIGN_OR_MARK.test(text)))
    return heldNumber === typedNumber;
  const [heldDate, typedDate] = both.map((text) => DATE.exec(text)?.slice(1).map(Number).join());
  if (heldDate && typedDate) return heldDate === typedDate;
  // A telephone mask may supply the country code.
  const mayGainPrefix = /^\d{7,}$/.test(bare(typed)) && held.startsWith('+');
  return bare(typed) !== '' && (mayGainPrefix ? bare(held).endsWith(bare(typed)) : bare(held) === bare(typed));
}
