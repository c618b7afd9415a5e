// Which rows of a table a batch runs, and which column fills each input.

import { briefly } from '../../files/json';
import { msg, UserFailure } from '../../i18n/messages';
import { shorten } from '../../lib/text';
import {
  type Batch,
  type BatchChoices,
  type BatchPreview,
  type Columns,
  MAX_BATCH_ROWS,
  ROWS_PER_PART,
} from '../../protocol/batches';
import type { Input } from '../../protocol/routines';
import { givenFor } from '../inputs';
import { columnKey } from '../names';
import type { Values } from '../steps';
import { strayRowsOf } from './stray-rows';
import type { BatchRow, BatchTable } from './table';

const SHOWN_ROWS = 3;
const LONGEST_SHOWN_CELL = 100;
const DECIMAL_COMMA = /^\P{L}{0,3}\d,\d\d?[^\p{L}\d,]{0,3}$/u;

type BatchPlan = Required<Pick<Batch, 'rows' | 'later' | 'columns' | 'leftOut' | 'hasDecimalCommas'>>;

/** A row that may have reached the server is never run again. */
const isOpen = ({ earlier }: BatchRow): boolean => earlier?.status !== 'done' && earlier?.status !== 'unknown';

const columnsNamed = (header: string[], name: string): number[] =>
  header.flatMap((cell, column) => (columnKey(cell) === columnKey(name) ? column : []));

/** Each input that exactly one column is named after. */
export function matchColumns(header: string[], inputs: Input[]): Columns {
  const pairs = inputs.map(({ name }) => [name, columnsNamed(header, name)] as const);
  return Object.fromEntries(
    pairs.flatMap(([name, [only, another]]) => (only === undefined || another ? [] : [[name, only]])),
  );
}

export function previewOf({ header, rows }: BatchTable, inputs: Input[]): BatchPreview {
  const strays = strayRowsOf(rows.map(({ cells }) => cells));
  for (const [index, { isHidden }] of rows.entries()) if (isHidden) strays.set(index, 'hidden');
  const open = [...rows.entries()].filter(([, row]) => isOpen(row));
  const records = open.filter(([index]) => !strays.has(index));
  const shown = ([index, { line, cells }]: [number, BatchRow]) => ({
    index,
    line,
    cells: cells.map((cell) => shorten(cell, LONGEST_SHOWN_CELL)),
  });
  return {
    header,
    columns: matchColumns(header, inputs),
    rows: records.length,
    settled: rows.length - open.length,
    firstRows: records.slice(0, SHOWN_ROWS).map(shown),
    strays: open.flatMap((entry) => {
      const kind = strays.get(entry[0]);
      return kind ? { ...shown(entry), kind } : [];
    }),
  };
}

/** Checks the whole table, so that a fault anywhere starts nothing. `given` are the inputs that every row shares. */
export function planBatch(
  table: BatchTable,
  inputs: Input[],
  given: Values,
  choices: BatchChoices & Pick<Batch, 'from'> = {},
): BatchPlan {
  const { header, rows } = table;
  const columns = choices.columns ?? matchColumns(header, inputs);
  const leftOut = choices.leftOut ?? previewOf(table, inputs).strays.map(({ index }) => index);
  checkColumns(header, inputs, columns, given);
  const due = dueRows(table, { leftOut, from: choices.from });
  const needed = Math.max(...Object.values(columns)) + 1;
  const short = due.map((index) => rows[index]).find((row) => row && row.cells.length < needed);
  if (short) throw new UserFailure(msg('csvRagged', short.line, short.cells.length, header.length));
  if (due.length === 0) throw new UserFailure(msg('noRowsLeft'));
  if (due.length > MAX_BATCH_ROWS) throw new UserFailure(msg('csvTooManyRows', MAX_BATCH_ROWS, due.length));
  const own = Math.min(due.length, ROWS_PER_PART);
  const hasDecimalCommas =
    table.separator === ';' || rows.some(({ cells }) => cells.some((cell) => DECIMAL_COMMA.test(cell)));
  return { columns, leftOut, rows: own, later: due.length - own, hasDecimalCommas };
}

/** An input's default never stands in for a column: it would go into every row unnoticed. */
function checkColumns(header: string[], inputs: Input[], columns: Columns, given: Values): void {
  const names = inputs.map(({ name }) => name);
  const unmapped = names.filter((name) => !Object.hasOwn(columns, name) || (columns[name] ?? 0) >= header.length);
  const missing = unmapped.filter((name) => givenFor(name, given) === undefined);
  const doubled = missing.find((name) => columnsNamed(header, name).length > 1);
  if (doubled) throw new UserFailure(msg('csvDoubledColumn', doubled));
  if (unmapped.length === names.length) throw new UserFailure(msg('csvNoHeader', names.join(', ')));
  if (missing.length > 0) throw new UserFailure(msg('csvMissingColumns', missing.join(', '), briefly(header)));
}

function dueRows({ rows }: BatchTable, { leftOut, from = 0 }: Pick<Batch, 'leftOut' | 'from'>): number[] {
  const omitted = new Set(leftOut);
  return rows.flatMap((row, index) => (index >= from && isOpen(row) && !omitted.has(index) ? index : []));
}

/** The places in the table of the rows that one run is to do. */
export const placesOfRows = (table: BatchTable, batch: Batch): number[] => dueRows(table, batch).slice(0, batch.rows);

export interface RowToRun {
  values: Values;
  /** An earlier batch had it fail. */
  hasFailed: boolean;
}

export function rowsToRun(table: BatchTable, inputs: Input[], batch: Batch): RowToRun[] {
  const columns = Object.entries(batch.columns ?? matchColumns(table.header, inputs));
  return placesOfRows(table, batch).map((index) => {
    const { cells = [], earlier } = table.rows[index] ?? {};
    const values = Object.fromEntries(columns.map(([name, column]) => [name, cells[column] ?? '']));
    return { values, hasFailed: earlier?.status === 'failed' };
  });
}

/** The inputs that each row will fill. */
export const blanksFor = (columns: Record<string, unknown>): Values =>
  Object.fromEntries(Object.keys(columns).map((name) => [name, '']));
