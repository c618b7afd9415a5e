// A batch's loop over its rows. No row is tried twice in one run.
import { msg, sentences, UserFailure } from '../../i18n/messages';
import { detailsOf } from '../../journal/outcomes';
import type { Batch, RowOutcome, RowStatus } from '../../protocol/batches';
import type { UserText } from '../../protocol/user-text';
import { BOOKKEEPING, type Instructions, type Report, StepFailure } from '../instructions';
import type { Values } from '../steps';
import type { RowToRun } from './plan';
import { describeTally, resultsFileName } from './summary';

/** So many rows in a row that end alike point to the site, and not to the rows. */
const MAX_MISHAPS_IN_A_ROW = 3;

export interface BatchRun extends Pick<Batch, 'earlier' | 'later' | 'opened'> {
  rows: RowToRun[];
}

/** Does a row's steps and returns its detail. */
type DoRow = (values: Values, followsTrouble: boolean) => Instructions<string>;

type Attempt = { claimed: RowOutcome } & Pick<StepFailure, 'deniedBy'>;

/** Returns the summary, or throws it if the batch is to go no further. */
export function* runRows(batch: BatchRun, routine: string, doRow: DoRow): Instructions<UserText> {
  const { rows, earlier = { rows: 0, done: 0 }, later = 0 } = batch;
  let mishaps: RowStatus[] = [];
  let status: RowStatus = 'done';
  let hasBrokenOff = false;
  for (const [index, { values, hasFailed }] of rows.entries()) {
    const row = index + 1;
    const { deniedBy, claimed }: Attempt = yield* attempt(row, doRow(values, status !== 'done'));
    const { outcome = claimed }: Report = yield {
      number: BOOKKEEPING,
      row,
      claimed,
      of: earlier.rows + rows.length + later,
    };
    status = outcome.status;
    // Rows that fail again come first when a batch is resumed, and would keep it from ever reaching the rest.
    const isRowsOwnFault = deniedBy === 'rule' || (hasFailed && status === 'failed');
    if (!isRowsOwnFault) mishaps = status === 'done' ? [] : [...mishaps.filter((each) => each === status), status];
    hasBrokenOff = deniedBy === 'user' || mishaps.length === MAX_MISHAPS_IN_A_ROW;
    if (hasBrokenOff) break;
  }

  const saved = yield { number: BOOKKEEPING, tool: 'save_results', args: {} };
  if (saved.status !== 'ok') throw new UserFailure(saved.problem ?? '');
  const [{ tally, done } = { tally: {}, done: rows.length }] = detailsOf(saved.details, 'tally');
  if (later > 0 && !hasBrokenOff) return sentences(describeTally(tally), msg('batchGoesOn'));
  const cause = mishaps.length === MAX_MISHAPS_IN_A_ROW ? msg('batchKeepsFailing', MAX_MISHAPS_IN_A_ROW) : undefined;
  const summary = sentences(cause, describeTally(tally, resultsFileName(routine)));
  if (earlier.done + done < earlier.rows + rows.length + later) throw new UserFailure(summary);
  return summary;
}

/** Passes a row's instructions on under its number. */
function* attempt(row: number, steps: Instructions<string>): Instructions<Attempt> {
  try {
    let next = steps.next();
    while (!next.done) next = steps.next(yield { ...next.value, row });
    return { claimed: { status: 'done', detail: next.value } };
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    const { deniedBy, message } = error;
    return { claimed: { status: deniedBy === 'user' ? 'denied' : 'failed', detail: message }, deniedBy };
  }
}
