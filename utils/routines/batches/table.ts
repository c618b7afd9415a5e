// A batch's file as a table. Every value stays the text that it was.
import { msg, sentences, UserFailure } from '../../i18n/messages';
import { messageOf } from '../../lib/failure';
import { MAX_BATCH_ROWS, type RowOutcome } from '../../protocol/batches';
import type { Sheet } from '../../protocol/offscreen';
import type { Input } from '../../protocol/routines';
import { withEarlierOutcomes } from './earlier-outcomes';
import { type Grid, gridOfCsv, gridOfSheets, MAX_COLUMNS, tidyCell } from './grid';

export interface BatchRow {
  /** Its number in the file, for the user. */
  line: number;
  cells: string[];
  /** The workbook hides it. */
  isHidden?: boolean;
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

function tableOf({ separator, rows: lines, headerAt, hiddenRows }: Grid, inputs: Input[]): BatchTable {
  const header = lines[headerAt]?.map(tidyCell) ?? [];
  if (header.length > MAX_COLUMNS) throw new UserFailure(msg('csvTooWide', MAX_COLUMNS));
  const rows: BatchRow[] = [];
  const hidden = new Set(hiddenRows);
  let count = 0;
  for (let index = headerAt + 1; index < lines.length; index++) {
    const cells = lines[index]?.map(tidyCell) ?? [];
    const isHeader = cells.length === header.length && cells.every((cell, column) => cell === header[column]);
    if (isHeader || !cells.some(Boolean) || ++count > MAX_BATCH_ROWS + SPARE_ROWS) continue;
    if (cells.slice(header.length).some(Boolean)) {
      throw new UserFailure(msg('csvRagged', index + 1, cells.length, header.length));
    }
    rows.push({ line: index + 1, cells: cells.slice(0, header.length), isHidden: hidden.has(index + 1) || undefined });
  }
  if (count === 0) throw new UserFailure(msg('csvNoRows'));
  if (count > rows.length) throw new UserFailure(msg('csvTooManyRows', MAX_BATCH_ROWS, count));
  return withEarlierOutcomes({ separator, header, rows }, inputs);
}
