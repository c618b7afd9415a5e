// Finds the header in a batch's file. The routine's inputs say which separator, sheet and row are meant.
import { MAX_HEAD_LENGTH, SEPARATORS, splitRows, withoutFormula } from '../../files/separated';
import { decodeText } from '../../files/text';
import { msg, UserFailure } from '../../i18n/messages';
import type { Sheet } from '../../protocol/offscreen';
import type { Input } from '../../protocol/routines';
import { columnKey } from '../names';

/** As many as a spreadsheet has. */
export const MAX_COLUMNS = 16_384;
/** How far down the header may be, below a title. */
const MAX_TITLE_ROWS = 20;

export interface Grid extends Pick<Sheet, 'rows' | 'hiddenRows'> {
  separator: string;
  headerAt: number;
}

export const tidyCell = (cell: string): string => withoutFormula(cell.trim());

export function gridOfCsv(bytes: Uint8Array, inputs: Input[]): Grid {
  const text = decodeText(bytes);
  // A table of one column has no separator, and gets a comma.
  const heads = SEPARATORS.toReversed().map((separator) => ({
    separator,
    rows: splitRows(text.slice(0, MAX_HEAD_LENGTH), separator, MAX_TITLE_ROWS).rows,
  }));
  const { separator, headerAt } = bestOf(heads, inputs);
  const { rows, faultyRow } = splitRows(text, separator);
  if (faultyRow) throw new UserFailure(msg('csvOpenQuote', faultyRow));
  return { separator, rows, headerAt };
}

export function gridOfSheets(sheets: Sheet[], inputs: Input[]): Grid {
  const shown = sheets.filter(({ isHidden }) => !isHidden).map((sheet) => ({ ...sheet, separator: ',' }));
  // A template has the header and nothing under it.
  const filled = shown.filter(({ rows }) => rows.filter(({ length }) => length > 0).length > 1);
  return bestOf(filled.length > 0 ? filled : shown, inputs);
}

/** The header is the row that names the most inputs, and of those the first that has the most words. */
function bestOf(readings: Omit<Grid, 'headerAt'>[], inputs: Input[]): Grid {
  const wanted = inputs.map(({ name }) => columnKey(name));
  let best: Grid = { separator: ',', rows: [], headerAt: 0 };
  let bestScore = 0;
  for (const reading of readings) {
    const top = [...reading.rows.entries()].filter(([, { length }]) => length > 0).slice(0, MAX_TITLE_ROWS);
    for (const [headerAt, cells] of top) {
      const keys = cells.slice(0, MAX_COLUMNS).map((cell) => columnKey(tidyCell(cell)));
      const words = keys.filter((key) => /\p{L}/u.test(key)).length;
      const score = wanted.filter((key) => keys.includes(key)).length + words / (MAX_COLUMNS + 1);
      if (score > bestScore) [best, bestScore] = [{ ...reading, headerAt }, score];
    }
  }
  return best;
}
