// A batch's file as a table. Every value stays the text that it was.
import { isFormula } from '../../files/formulas';
import { msg, sentences, UserFailure } from '../../i18n/messages';
import { messageOf } from '../../lib/failure';
import { fold } from '../../lib/search';
import { MAX_BATCH_ROWS, type RowOutcome, rowStatusSchema } from '../../protocol/batches';
import { MAX_FILE_BYTES } from '../../protocol/blobs';
import type { Sheet } from '../../protocol/offscreen';
import type { Input } from '../../protocol/routines';
import { columnKey } from '../names';
import { type Grid, gridOfCsv, gridOfSheets, MAX_COLUMNS, tidyCell } from './grid';

export interface BatchRow {
  /** Its number in the file, for the user. */
  line: number;
  cells: string[];
  /** What an earlier batch made of it, if the file is a result file. */
  earlier?: RowOutcome;
}

export interface BatchTable {
  separator: string;
  /** Without a result file's `status` and `detail`. */
  header: string[];
  rows: BatchRow[];
}

/** The background leaves workbooks to its offscreen page, and the command line reads them itself. */
export type ReadOfficeFile = (bytes: Uint8Array<ArrayBuffer>) => Promise<{ sheets?: Sheet[] }>;

/** Room for totals and the like beside the most records that a batch may have. */
const SPARE_ROWS = 100;

/** Refuses a file that a user gives. A result file that Errand passes on may have grown past this. */
export function checkFileSize(size: number): void {
  if (size > MAX_FILE_BYTES) throw new UserFailure(msg('csvTooLarge'));
}

export async function readTable(file: Blob, inputs: Input[], readOfficeFile: ReadOfficeFile): Promise<BatchTable> {
  if (inputs.length === 0) throw new UserFailure(msg('csvNoInputs'));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === '\xd0\xcf\x11\xe0') throw new UserFailure(msg('workbookOld'));
  if (start !== 'PK\x03\x04') return tableOf(gridOfCsv(bytes, inputs), inputs);
  const { sheets } = await readOfficeFile(bytes).catch((error) => {
    throw new UserFailure(sentences(msg('notWorkbook'), `(${messageOf(error)})`));
  });
  if (!sheets) throw new UserFailure(msg('notWorkbook'));
  return tableOf(gridOfSheets(sheets, inputs), inputs);
}

function tableOf({ separator, rows: lines, headerAt }: Grid, inputs: Input[]): BatchTable {
  const header = lines[headerAt]?.map(tidyCell) ?? [];
  if (header.length > MAX_COLUMNS) throw new UserFailure(msg('csvTooWide', MAX_COLUMNS));
  const rows: BatchRow[] = [];
  let count = 0;
  for (let index = headerAt + 1; index < lines.length; index++) {
    const cells = lines[index]?.map(tidyCell) ?? [];
    const isHeader = cells.length === header.length && cells.every((cell, column) => cell === header[column]);
    if (isHeader || !cells.some(Boolean) || ++count > MAX_BATCH_ROWS + SPARE_ROWS) continue;
    if (cells.slice(header.length).some(Boolean)) {
      throw new UserFailure(msg('csvRagged', index + 1, cells.length, header.length));
    }
    rows.push({ line: index + 1, cells: cells.slice(0, header.length) });
  }
  if (count === 0) throw new UserFailure(msg('csvNoRows'));
  if (count > rows.length) throw new UserFailure(msg('csvTooManyRows', MAX_BATCH_ROWS, count));
  return withEarlierOutcomes({ separator, header, rows }, inputs);
}

/** Takes a result file's own columns out of the table. A table of the user's may have a "Status" with other words in it. */
function withEarlierOutcomes(table: BatchTable, inputs: Input[]): BatchTable {
  const keys = table.header.map(columnKey);
  const at = keys.lastIndexOf('status');
  const hasDetail = keys[at + 1] === 'detail';
  const statusOf = ({ cells }: BatchRow) => rowStatusSchema.safeParse(fold(cells[at] ?? '')).data;
  const statuses = new Set(table.rows.flatMap((row) => statusOf(row) ?? []));
  if (at < 0 || !(hasDetail ? statuses.size > 0 : statuses.has('not run'))) return table;

  const odd = table.rows.find((row) => row.cells[at] && !statusOf(row));
  if (odd && inputs.some(({ name }) => columnKey(name) === 'status') && keys.indexOf('status') === at) return table;
  if (odd) throw new UserFailure(msg('csvOddStatus', odd.line, odd.cells[at]?.slice(0, 100) ?? ''));
  const own = (cells: string[]) => cells.toSpliced(at, hasDetail ? 2 : 1).map(withoutGuard);
  const rows = table.rows.map((row): BatchRow => {
    const [status, detail = ''] = [statusOf(row), hasDetail ? row.cells[at + 1] : ''];
    return { line: row.line, cells: own(row.cells), earlier: status && { status, detail: withoutGuard(detail) } };
  });
  return { ...table, header: own(table.header), rows };
}

/** A result file has an apostrophe before what a spreadsheet would run. */
const withoutGuard = (cell: string): string =>
  cell.startsWith("'") && isFormula(cell.slice(1)) ? cell.slice(1) : cell;
