// A batch's result file: the user's own table, with each row's status. It is made from the journal, whenever it is wanted.
import { toCsv } from '../../files/formats';
import { inEnglish, msg } from '../../i18n/messages';
import { brief } from '../../lib/text';
import type { Batch, RowOutcome, Tally } from '../../protocol/batches';
import { placesOfRows } from './plan';
import { NOT_RUN } from './row-outcomes';
import type { BatchTable } from './table';

const LONGEST_DETAIL = 2000;

export interface Results {
  csv: string;
  /** Of the whole table, but for the rows that were left out. */
  tally: Tally;
  /** How many rows this run did. */
  done: number;
}

/** `outcomes` are by the run's own rows, counted from 1. */
export function resultsOf(table: BatchTable, batch: Batch, outcomes: Map<number, RowOutcome>): Results {
  const { header, rows, separator } = table;
  const latest = new Map(placesOfRows(table, batch).map((index, place) => [index, outcomes.get(place + 1)]));
  const leftOut = new Set(batch.leftOut);
  const tally: Tally = {};
  const lines = rows.map(({ cells, earlier }, index) => {
    const own = header.map((_, column) => cells[column] ?? '');
    if (leftOut.has(index)) return [...own, NOT_RUN.status, inEnglish(msg('rowLeftOut'))];
    const { status, detail } = latest.get(index) ?? earlier ?? NOT_RUN;
    tally[status] = (tally[status] ?? 0) + 1;
    return [...own, status, brief(detail, LONGEST_DETAIL)];
  });
  const done = [...outcomes.values()].filter(({ status }) => status === 'done').length;
  return { csv: toCsv([[...header, 'status', 'detail'], ...lines], separator), tally, done };
}
