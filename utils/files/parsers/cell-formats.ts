// A workbook stores a date or a postcode as a bare number, and only its format says which it is.
import { format, getFormatInfo } from 'numfmt';
import { tagsIn } from './tags';

type Show = (value: number) => string | undefined;

/** The formats that a workbook names by number alone. Those above 26 are East Asian and Thai. */
const BUILT_IN: [RegExp, string][] = [
  [/^(1[89]|2[01]|3[23]|4[57]|7[568]|80)$/, 'h:mm'],
  [/^(46|79)$/, '[h]:mm'],
  [/^(1[4-7]|22|2[7-9]|3[0-6]|5[0-8]|7[1-7]|81)$/, 'yyyy-mm-dd'],
];
/** A Mac may count days from 1904, and not from 1900. */
const DAYS_TO_1904 = 1462;
/** A larger number that is shown as a time of day is a moment. */
const LONGEST_DURATION_DAYS = 365;
const NUMBER_CELL =
  /(<(?:\w+:)?c(?![^<>]*\st="[^n])\s[^<>]*\bs="(\d+)"[^<>]*(?<!\/))(>\s*(?:<(?:\w+:)?f\b[^<>]*>(?:[^<]*<\/(?:\w+:)?f>)?\s*)?<(?:\w+:)?v>)([^<]+)/g;

/** Gives a function that turns such numbers in a sheet's XML into text. An error such as #N/A becomes text too. */
export function formatterOf(styles: string, workbook: string): (sheet: string) => string {
  const offset = /\bdate1904="(1|true)"/.test(workbook) ? DAYS_TO_1904 : 0;
  const custom = new Map(tagsIn(styles, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const shows = tagsIn(styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? '', 'xf').map(({ numFmtId = '' }) =>
    showFor(custom.get(numFmtId) ?? BUILT_IN.find(([ids]) => ids.test(numFmtId))?.[1] ?? '', offset),
  );
  function asText(cell: string, start: string, style: string, middle: string, value: string): string {
    const text = shows[Number(style)]?.(Number(value));
    return text ? `${start.replace(' t="n"', '')} t="str"${middle}${text}` : cell;
  }
  return (sheet) => sheet.replace(/(<(?:\w+:)?c\s[^<>]*\bt=")[ed]"/g, '$1str"').replace(NUMBER_CELL, asText);
}

function showFor(code: string, offset: number): Show | undefined {
  const { type, isDate } = getFormatInfo(code);
  const isDuration = (days: number) =>
    /\[[hms]+]/i.test(code) || (type === 'time' && Math.abs(days) < LONGEST_DURATION_DAYS) || (days < 1 && !offset);
  if (isDate)
    return (days) =>
      isDuration(days)
        ? (days < 0 ? '-' : '') + format('[hh]:mm:ss', Math.abs(days))
        : format('yyyy-mm-dd hh:mm:ss', days + offset).replace(' 00:00:00', '');
  // As 00000, 000-00-0000 or "A-"000.
  const isCode = /^("[\w-]*")?[-0\\ ()]*00[-0\\ ]*(;@)?$/.test(code);
  return isCode ? (value) => (Number.isInteger(value) && value >= 0 ? format(code, value) : undefined) : undefined;
}
