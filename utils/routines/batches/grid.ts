// Finds the header in a batch's file. The routine's inputs say which separator, sheet and row are meant.
import Papa from 'papaparse';
import { decodeText } from '../../files/text';
import { msg, UserFailure } from '../../i18n/messages';
import type { Input } from '../../protocol/routines';
import { columnKey } from '../names';

/** As many as a spreadsheet has. */
export const MAX_COLUMNS = 16_384;
const SEPARATORS = [',', ';', '\t', '|'];
/** How far down the header may be, below a title. */
const MAX_TITLE_ROWS = 20;
const MAX_HEAD_LENGTH = 100_000;

export interface Grid {
  separator: string;
  rows: string[][];
  headerAt: number;
}

/** `="007"` is how a spreadsheet is told to keep leading zeros. */
export const tidyCell = (cell: string): string => cell.trim().replace(/^="(.*)"$/, '$1');

export function gridOfCsv(bytes: Uint8Array, inputs: Input[]): Grid {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const heads = SEPARATORS.map((separator) => ({
    separator,
    rows: parse(text.slice(0, MAX_HEAD_LENGTH), separator, MAX_TITLE_ROWS).data,
  }));
  const { separator, headerAt } = bestOf(heads, inputs);
  const { data, errors } = parse(text, separator);
  const [error] = errors;
  if (error) throw new UserFailure(msg('csvOpenQuote', (error.row ?? 0) + 1));
  return { separator, rows: data, headerAt };
}

export const gridOfSheets = (sheets: { rows: string[][] }[], inputs: Input[]): Grid =>
  bestOf(
    sheets.map(({ rows }) => ({ separator: ',', rows })),
    inputs,
  );

function parse(text: string, delimiter: string, preview = 0) {
  // People type a space after the separator, also before a quoted value.
  const spaced = new RegExp(`"[^"]*"|(?<=[${delimiter}]) +(?=")`, 'g');
  const tidied = text.replace(spaced, (match) => match.trim());
  return Papa.parse<string[]>(tidied, { delimiter, newline: '\n', preview });
}

/** The header is the row that names the most inputs, and of those the first that has the most words. */
function bestOf(readings: Omit<Grid, 'headerAt'>[], inputs: Input[]): Grid {
  const wanted = inputs.map(({ name }) => columnKey(name));
  let best = { separator: ',', rows: [] as string[][], headerAt: 0 };
  let bestScore = 0;
  for (const reading of readings) {
    for (const [headerAt, cells] of reading.rows.slice(0, MAX_TITLE_ROWS).entries()) {
      const keys = cells.slice(0, MAX_COLUMNS).map((cell) => columnKey(tidyCell(cell)));
      const words = keys.filter((key) => /\p{L}/u.test(key)).length;
      const score = wanted.filter((key) => keys.includes(key)).length + words / (MAX_COLUMNS + 1);
      if (score > bestScore) [best, bestScore] = [{ ...reading, headerAt }, score];
    }
  }
  return best;
}
