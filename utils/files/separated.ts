// CSV and its kin, as spreadsheets and people write them.
import Papa from 'papaparse';
import { escapePattern } from '../lib/text';
import type { Table } from './tables';

/** Of two that split a file equally well, the first wins: values hold commas most often. */
export const SEPARATORS = ['\t', '|', ';', ','];
/** As much of a file as is tried with each of them. */
export const MAX_HEAD_LENGTH = 100_000;
const SAMPLED_LINES = 50;
const DECIMAL = /^\s*(-?\d[\d. ]*(,\d\d?)?)?\s*$/;

/** `="007"` is how a spreadsheet is told to keep leading zeros. */
export const withoutFormula = (cell: string): string => cell.replace(/^="(.*)"$/, '$1');

/** Keeps empty lines. `faultyRow`, counted from 1, has a quote that is open or out of place. */
export function splitRows(text: string, separator: string, most = 0): { rows: Table; faultyRow?: number } {
  // People type a space after the separator, also before a quoted value.
  const quoted = new RegExp(`(?<=^|[\\n${escapePattern(separator)}]) *("[^"]*(?:""[^"]*)*")`, 'g');
  const tidied = text.replace(/\r\n?/g, '\n').replace(quoted, '$1');
  const { data, errors } = Papa.parse<string[]>(tidied, { delimiter: separator, newline: '\n', preview: most });
  // A quote inside a quoted cell is harmless, unless the cell then runs on into others.
  const runsOn = (cell: string, _: number, row: string[]) =>
    cell.includes('\n') ||
    cell.includes(`${separator}"`) ||
    (row.length !== data[0]?.length && cell.includes('"') && cell.includes(separator));
  const fault = errors.find(({ code, row = 0 }) => code === 'MissingQuotes' || data[row]?.some(runsOn));
  return { rows: data, faultyRow: fault && (fault.row ?? 0) + 1 };
}

/** Drops empty lines. Excel may name the separator in a first line, such as `sep=;`. */
export function parseSeparated(text: string, separator?: string): { rows: Table; faultyRow?: number } {
  const [line = '', named] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const body = text.slice(line.length);
  const { rows, faultyRow } = splitRows(body, separator ?? named ?? separatorOf(body.slice(0, MAX_HEAD_LENGTH)));
  const filled = rows.filter((row) => row.length > 1 || row[0]);
  return { rows: filled.map((row) => row.map(withoutFormula)), faultyRow };
}

/** The one that splits the most lines alike. Decimal commas split the rows, but not their header. */
function separatorOf(text: string): string {
  const [header = '', ...lines] = text.split(/\r\n?|\n/, SAMPLED_LINES);
  if (!SEPARATORS.some((each) => header.includes(each)) && lines.every((line) => DECIMAL.test(line))) return ';';
  const scores = SEPARATORS.map((separator) => {
    const widths = splitRows(text, separator, SAMPLED_LINES).rows.map((row) => row.length);
    const alike = [...new Set(widths)].filter((width) => width > 1);
    return Math.max(0, ...alike.map((width) => widths.filter((each) => each === width).length + width / 1000));
  });
  const best = Math.max(...scores);
  return (best > 0 && SEPARATORS[scores.indexOf(best)]) || ',';
}
