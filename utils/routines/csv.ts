import Papa from 'papaparse';
import { decodeText } from '../files/text';
import { msg, UserFailure } from '../i18n/messages';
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
  if (bytes.length > MAX_CSV_BYTES) throw new UserFailure(msg('csvTooLarge'));
  if (inputs.length === 0) throw new UserFailure(msg('csvNoInputs'));
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const { table, errors, headerAt } = bestReading(text, inputs);
  const [error] = errors;
  if (error) throw new UserFailure(msg('csvOpenQuote', (error.row ?? 0) + 1));

  const header = table[headerAt] ?? [];
  const columns = columnsFor(header, inputs);
  const needed = Math.max(...columns.values()) + 1;
  const rows = table.flatMap((cells, index): Values[] => {
    if (index <= headerAt || cells.every((cell) => !cell) || cells.join() === header.join()) return [];
    if (cells.length < needed || cells.slice(header.length).some(Boolean)) {
      throw new UserFailure(msg('csvRagged', index + 1, cells.length, header.length));
    }
    return [Object.fromEntries([...columns].map(([name, column]) => [name, cells[column] ?? '']))];
  });
  if (rows.length === 0) throw new UserFailure(msg('csvNoRows'));
  if (rows.length > MAX_ROUNDS) throw new UserFailure(msg('csvTooManyRows', MAX_ROUNDS, rows.length));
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
  throw new UserFailure(msg('csvNoHeader', namesOf(inputs)));
}

/** `="007"` is how a spreadsheet is told to keep leading zeros. */
const tidyCell = (cell: string): string => cell.trim().replace(/^="(.*)"$/, '$1');

function columnsFor(header: string[], inputs: Inputs): Map<string, number> {
  const keys = header.map(columnKey);
  const columns = new Map<string, number>();
  for (const { name } of inputs) {
    const column = keys.indexOf(columnKey(name));
    if (column !== keys.lastIndexOf(columnKey(name))) throw new UserFailure(msg('csvDoubledColumn', name));
    if (column >= 0) columns.set(name, column);
  }
  const missing = inputs.filter(({ name }) => !columns.has(name));
  const unused = header.filter((cell, column) => cell && ![...columns.values()].includes(column));
  // One of the unused columns may be meant for it, and its saved value would then go into every row unnoticed.
  if (missing.length > 0 && unused.length > 0) {
    throw new UserFailure(msg('csvStrayColumns', namesOf(missing), unused.join(', ')));
  }
  return columns;
}

const namesOf = (inputs: Inputs): string => inputs.map(({ name }) => name).join(', ');
