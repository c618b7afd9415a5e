import Papa from 'papaparse';
import { decodeText } from '../files/text';
import { Failure } from '../lib/failure';
import { fold } from '../lib/search';
import { MAX_ROUNDS, type Routine } from '../protocol/routines';
import type { Values } from './steps';

export const MAX_CSV_BYTES = 2_000_000;
const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, below a title. */
const MAX_TITLE_ROWS = 20;

type Inputs = Routine['inputs'];

/** "E-mail address" names the input `email_address`. */
export const columnKey = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]/gu, '');

/** A batch's rows, as values for the routine's inputs. Every value stays the text that it was. */
export function readBatch(bytes: Uint8Array, inputs: Inputs): Values[] {
  if (bytes.length > MAX_CSV_BYTES) throw new Failure('A batch file may be 2 MB at most. Split it.');
  if (inputs.length === 0) throw new Failure('This routine has no inputs for the columns to fill.');
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const { table, errors, headerAt } = bestReading(text, inputs);
  const [error] = errors;
  if (error) throw new Failure(`Row ${(error.row ?? 0) + 1} of the file has a quote that is not closed properly.`);

  const header = table[headerAt] ?? [];
  const columns = columnsFor(header, inputs);
  const needed = Math.max(...columns.values()) + 1;
  const rows = table.flatMap((cells, index): Values[] => {
    if (index <= headerAt || cells.every((cell) => !cell) || cells.join() === header.join()) return [];
    if (cells.length < needed || cells.slice(header.length).some(Boolean)) {
      throw new Failure(
        `Row ${index + 1} of the file has ${cells.length} values, but the header has ${header.length}. Remove the row, or put quotes around a value that holds a separator.`,
      );
    }
    return [Object.fromEntries([...columns].map(([name, column]) => [name, cells[column] ?? '']))];
  });
  if (rows.length === 0) throw new Failure('The file has no rows below its header.');
  if (rows.length > MAX_ROUNDS)
    throw new Failure(`A batch may have ${MAX_ROUNDS} rows; this has ${rows.length}. Split it.`);
  return rows;
}

/** The delimiter and the header are those that name the most inputs. */
function bestReading(text: string, inputs: Inputs) {
  const wanted = inputs.map(({ name }) => columnKey(name));
  const named = (cells: string[]) => wanted.filter((key) => cells.some((cell) => columnKey(cell) === key)).length;
  const readings = DELIMITERS.map((delimiter) => {
    // People type a space after the separator, also before a quoted value.
    const spaced = new RegExp(`"(?:[^"]|"")*"|(?<=[${delimiter}]) +(?=")`, 'g');
    const tidied = text.replace(spaced, (match) => match.trim());
    const { data, errors } = Papa.parse<string[]>(tidied, { delimiter, newline: '\n' });
    const table = data.map((cells) => cells.map(tidyCell));
    const scores = table
      .slice(0, MAX_TITLE_ROWS)
      .map((cells) => (named(cells) ? named(cells) + cells.length / 1000 : 0));
    const score = Math.max(0, ...scores);
    return { table, errors, score, headerAt: scores.indexOf(score) };
  });
  const best = readings.reduce((leader, reading) => (reading.score > leader.score ? reading : leader));
  if (best.score > 0) return best;
  throw new Failure(`No row of the file names the routine's inputs. Add a header with: ${namesOf(inputs)}.`);
}

/** `="007"` is how a spreadsheet is told to keep leading zeros. */
const tidyCell = (cell: string): string => cell.trim().replace(/^="(.*)"$/, '$1');

function columnsFor(header: string[], inputs: Inputs): Map<string, number> {
  const keys = header.map(columnKey);
  const columns = new Map<string, number>();
  for (const { name } of inputs) {
    const column = keys.indexOf(columnKey(name));
    if (column !== keys.lastIndexOf(columnKey(name))) throw new Failure(`Two columns are named "${name}". Rename one.`);
    if (column >= 0) columns.set(name, column);
  }
  const missing = inputs.filter(({ name }) => !columns.has(name));
  const unused = header.filter((cell, column) => cell && ![...columns.values()].includes(column));
  // One of the unused columns may be meant for it, and its saved value would then go into every row unnoticed.
  if (missing.length > 0 && unused.length > 0) {
    throw new Failure(
      `The file has no column for ${namesOf(missing)}, and has ${unused.join(', ')} instead. Rename or remove these.`,
    );
  }
  return columns;
}

const namesOf = (inputs: Inputs): string => inputs.map(({ name }) => name).join(', ');
