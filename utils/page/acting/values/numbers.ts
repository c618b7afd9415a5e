import { Failure } from '../../../lib/failure';

/** Reads "1,200", "$4.50", "1.234,5" or "80%". Undefined if the text holds no number, or more than one. */
export function parseNumber(written: string): number | undefined {
  const [, sign, digits] =
    written
      .normalize('NFKC')
      .trim()
      .match(/^([-−]?)[^\d.,-]{0,4}(\.?\d[\d.,' ]*?)[^\d]{0,12}$/) ?? [];
  if (!digits) return undefined;
  const compact = digits.replace(/[' ]/g, '');
  const groupsByComma = /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(compact);
  const number = Number(
    groupsByComma ? compact.replaceAll(',', '') : compact.replace(/\.(?=.*,)/g, '').replace(',', '.'),
  );
  return Number.isNaN(number) ? undefined : number * (sign ? -1 : 1);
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
