// A result file that is given back as a batch's table, perhaps edited.
import { isFormula } from '../../files/formulas';
import { msg, UserFailure } from '../../i18n/messages';
import { fold } from '../../lib/search';
import { rowStatusSchema } from '../../protocol/batches';
import type { Input } from '../../protocol/routines';
import { columnKey } from '../names';
import type { BatchRow, BatchTable } from './table';

/** Takes a result file's own columns out of the table. A table of the user's may have a "Status" with other words in it. */
export function withEarlierOutcomes(table: BatchTable, inputs: Input[]): BatchTable {
  const keys = table.header.map(columnKey);
  const at = keys.lastIndexOf('status');
  // Away from its status, a column of that name is Errand's only as Errand spells it.
  const detailAt = keys[at + 1] === 'detail' ? at + 1 : table.header.indexOf('detail', at);
  const statusOf = ({ cells }: BatchRow) => rowStatusSchema.safeParse(fold(cells[at] ?? '')).data;
  const statuses = new Set(table.rows.flatMap((row) => statusOf(row) ?? []));
  const odd = table.rows.find((row) => row.cells[at] && !statusOf(row));
  const isInput = keys.indexOf('status') === at && inputs.some(({ name }) => columnKey(name) === 'status');
  const isPlainlyOurs = statuses.has('not run') || (detailAt === at + 1 && statuses.size > 0);
  const mayBeOurs = statuses.has('done') && statuses.size > 1;
  const isOurs = isPlainlyOurs ? !(odd && isInput) : mayBeOurs && !odd && !isInput;
  if (!isOurs) return table;
  if (odd) throw new UserFailure(msg('csvOddStatus', odd.line, odd.cells[at]?.slice(0, 100) ?? ''));

  // Errand writes its headings in lower case, and no detail without a status.
  const hasOwnNotes = table.header[at] !== 'status' && table.rows.some(({ cells }) => cells[detailAt] && !cells[at]);
  const own = (cells: string[]) =>
    cells.filter((_, column) => hasOwnNotes || ![at, detailAt].includes(column)).map(withoutGuard);
  const rows = table.rows.map((row): BatchRow => {
    const [status, detail] = [statusOf(row), withoutGuard(row.cells[detailAt] ?? '')];
    return { ...row, cells: own(row.cells), earlier: status && { status, detail } };
  });
  return { ...table, header: own(table.header), rows };
}

/** A result file has an apostrophe before what a spreadsheet would run. */
const withoutGuard = (cell: string): string =>
  cell.startsWith("'") && isFormula(cell.slice(1)) ? cell.slice(1) : cell;
