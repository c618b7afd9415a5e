import { Failure } from '../../../lib/failure';

const NUMBER = /^([^\d.,]{0,5})(\.?\d[\d.,' ]*?)(\D{0,12})$/;
/** Such a word is no unit: dropping it would give another number. */
const SCALE =
  /^\s*(?:(?:k|m|b|mn|bn|mio|mrd|tsd|thousand|[mb]il[lh][ioóõ]\p{L}+|lakh|crore)s?(?![\p{L}\d])|[千万萬億亿만억])/iu;

/** Reads "1,200", "$4.50", "1.234,5", "(5)" or "80%". Undefined if the text holds no number, or more than one. */
export function parseNumber(written: string): number | undefined {
  // The dot of "Rs.500" is no decimal point, though that of "USD.50" is.
  const text = written
    .normalize('NFKC')
    .trim()
    .replace(/^(\p{L}{1,4})\.(?= ?\d)(?!(?<=[A-Z]{3}\.)\d\d?$)/u, '$1');
  const [, before = '', digits, after = ''] = NUMBER.exec(text) ?? [];
  // The hyphen of a code such as "A-12" is no minus.
  if (!digits || SCALE.test(after) || after.startsWith('MM') || /\p{L}[-−–]/u.test(before)) return undefined;
  const groupsByDot = /^[1-9]\d{0,2}(?:\.\d{3})+$/.test(digits) && /^ ?(?:,[-–]|€|kr|zł)/.test(after);
  // "1.599 €" is a month's rent in Germany, or a litre of fuel in Ireland.
  if (groupsByDot && !after.startsWith(',') && digits.split('.').length === 2) return undefined;
  const compact = digits.replace(groupsByDot ? /\./g : /[' ]/g, '');
  const groupsByComma = /^[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?$/.test(compact);
  const number = Number(
    groupsByComma ? compact.replaceAll(',', '') : compact.replace(/\.(?=.*,)/g, '').replace(',', '.'),
  );
  // Accounts put a loss in brackets, or its minus last. A shop's "12,-" is a round price.
  const isLoss =
    (before.includes('(') && after.includes(')')) || (/^ ?[-−](?!\p{L})/u.test(after) && /\d$/.test(compact));
  return Number.isNaN(number) ? undefined : number * (isLoss || /[-−–]/.test(before) ? -1 : 1);
}

/** As "2,500" or "2.500", which swap their meanings for whoever writes decimal commas. */
export const hasAmbiguousMark = (written: string): boolean => /^\D*[1-9]\d{0,2}[,.]\d{3}\D*$/.test(written);

/** "12,5" for "12.5", and the reverse. A mark before three digits may group thousands. */
export function withOtherDecimalMark(written: string): string | undefined {
  if (!/^-?\d+[.,]\d\d?$/.test(written)) return undefined;
  return written.includes('.') ? written.replace('.', ',') : written.replace(',', '.');
}

/** A place on a slider, given as a number, a share, or one of its ends. */
export function parsePosition(written: string, least: number, most: number): number {
  if (/^(?:min|max)(?:imum)?$/i.test(written.trim())) return /min/i.test(written) ? least : most;
  const number = parseNumber(written);
  if (number === undefined) throw new Failure(`A slider takes a number from ${least} to ${most}.`);
  const isShare = written.includes('%') && most !== 100;
  const position = isShare ? least + ((most - least) * number) / 100 : number;
  if (position < least || position > most)
    throw new Failure(`${written} is outside the slider's range, ${least} to ${most}.`);
  return position;
}
