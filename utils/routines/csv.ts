import Papa from 'papaparse';
import { briefly } from '../files/json';
import { decodeText } from '../files/text';
import { msg, UserFailure } from '../i18n/messages';
import { fold } from '../lib/search';
import { MAX_ROUNDS, type Routine } from '../protocol/routines';
import type { Values } from './steps';

export const MAX_CSV_BYTES = 2_000_000;
/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;
const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, below a title. */
const MAX_TITLE_ROWS = 20;
const MAX_HEAD_LENGTH = 100_000;

type Inputs = Routine['inputs'];

/** "E-mail address" names the input `email_address`. */
export const columnKey = (name: string): string => fold(name).replace(/[^\p{L}\p{N}]/gu, '');

/** A batch's rows, as values for the routine's inputs. Every value stays the text that it was. */
export function readBatch(bytes: Uint8Array, inputs: Inputs): Values[] {
  if (bytes.length > MAX_CSV_BYTES) throw new UserFailure(msg('csvTooLarge'));
  if (inputs.length === 0) throw new UserFailure(msg('csvNoInputs'));
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const { delimiter, headerAt } = bestReading(text, inputs);
  const { data, errors } = parse(text, delimiter);
  const [error] = errors;
  if (error) throw new UserFailure(msg('csvOpenQuote', (error.row ?? 0) + 1));

  const header = data[headerAt]?.map(tidyCell) ?? [];
  const columns = columnsFor(header, inputs);
  const needed = Math.max(...columns.values()) + 1;
  const rows: Values[] = [];
  let count = 0;
  for (let index = headerAt + 1; index < data.length; index++) {
    const cells = data[index]?.map(tidyCell) ?? [];
    const isHeader = cells.length === header.length && cells.every((cell, column) => cell === header[column]);
    if (isHeader || !cells.some(Boolean) || ++count > MAX_ROUNDS) continue;
    if (cells.length < needed || cells.slice(header.length).some(Boolean)) {
      throw new UserFailure(msg('csvRagged', index + 1, cells.length, header.length));
    }
    rows.push(Object.fromEntries([...columns].map(([name, column]) => [name, cells[column] ?? ''])));
  }
  if (count === 0) throw new UserFailure(msg('csvNoRows'));
  if (count > MAX_ROUNDS) throw new UserFailure(msg('csvTooManyRows', MAX_ROUNDS, count));
  return rows;
}

function parse(text: string, delimiter: string, preview = 0) {
  // People type a space after the separator, also before a quoted value.
  const spaced = new RegExp(`"[^"]*"|(?<=[${delimiter}]) +(?=")`, 'g');
  const tidied = text.replace(spaced, (match) => match.trim());
  return Papa.parse<string[]>(tidied, { delimiter, newline: '\n', preview });
}

/** The delimiter and the header are those that name the most inputs. */
function bestReading(text: string, inputs: Inputs) {
  const wanted = inputs.map(({ name }) => columnKey(name));
  function scoreOf(cells: string[]): number {
    const keys = new Set(cells.slice(0, MAX_COLUMNS).map((cell) => columnKey(tidyCell(cell))));
    const named = wanted.filter((key) => keys.has(key)).length;
    return named && named + Math.min(cells.length, 999) / 1000;
  }
  const readings = DELIMITERS.map((delimiter) => {
    const scores = parse(text.slice(0, MAX_HEAD_LENGTH), delimiter, MAX_TITLE_ROWS).data.map(scoreOf);
    const score = Math.max(0, ...scores);
    return { delimiter, score, headerAt: scores.indexOf(score) };
  });
  const best = readings.reduce((leader, reading) => (reading.score > leader.score ? reading : leader));
  if (best.score > 0) return best;
  throw new UserFailure(msg('csvNoHeader', namesOf(inputs)));
}

/** `="007"` is how a spreadsheet is told to keep leading zeros. */
const tidyCell = (cell: string): string => cell.trim().replace(/^="(.*)"$/, '$1');

function columnsFor(header: string[], inputs: Inputs): Map<string, number> {
  const keys = header.slice(0, MAX_COLUMNS).map(columnKey);
  const columns = new Map<string, number>();
  for (const { name } of inputs) {
    const column = keys.indexOf(columnKey(name));
    if (column !== keys.lastIndexOf(columnKey(name))) throw new UserFailure(msg('csvDoubledColumn', name));
    if (column >= 0) columns.set(name, column);
  }
  const missing = inputs.filter(({ name }) => !columns.has(name));
  const used = new Set(columns.values());
  const unused = header.filter((cell, column) => cell && !used.has(column));
  // One of the unused columns may be meant for it, and its saved value would then go into every row unnoticed.
  if (missing.length > 0 && unused.length > 0) {
    throw new UserFailure(msg('csvStrayColumns', namesOf(missing), briefly(unused)));
  }
  return columns;
}

const namesOf = (inputs: Inputs): string => inputs.map(({ name }) => name).join(', ');
