import { joined, msg } from '../i18n/messages';
import type { RowStatus } from '../protocol/routines';
import { rowStatusSchema } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import type { Values } from './steps';

export interface RowOutcome {
  status: RowStatus;
  detail: string;
}

const NOT_RUN: RowOutcome = { status: 'not run', detail: '' };

export const resultsFileName = (routine: string): string => `${routine}-results.csv`;

export function resultsTable(rows: Values[], outcomes: RowOutcome[]): string[][] {
  const columns = Object.keys(rows[0] ?? {});
  const lines = rows.map((row, index) => {
    const { status, detail } = outcomes[index] ?? NOT_RUN;
    return [String(index + 1), ...columns.map((column) => row[column] ?? ''), status, detail];
  });
  return [['row', ...columns, 'status', 'detail'], ...lines];
}

export function describeBatch(routine: string, rows: number, outcomes: RowOutcome[]): UserText {
  const counts = rowStatusSchema.options.flatMap((status) => {
    if (status === 'not run') return rows > outcomes.length ? msg('rows_notRun', rows - outcomes.length) : [];
    const count = outcomes.filter((outcome) => outcome.status === status).length;
    return count > 0 ? msg(`rows_${status}`, count) : [];
  });
  return msg('batchResult', rows, joined(counts), resultsFileName(routine));
}
