// A row's status, from what its calls sent and what the server answered. `failed`, `denied` and `not run` invite another
// try, so a row gets one of them only if nothing of it can have reached the server.
import { inEnglish, msg, sentences } from '../../i18n/messages';
import { type CallRecord, callRecords, movesOf } from '../../journal/call-records';
import { changeMadeBy, detailsOf, finalStatusOf, writesOf } from '../../journal/outcomes';
import { lastOf } from '../../journal/runs';
import type { RowOutcome } from '../../protocol/batches';
import type { Write } from '../../protocol/details';
import { type JournalEvent, MAIN_AGENT } from '../../protocol/events';
import type { Move } from '../../protocol/intent';
import type { Routine } from '../../protocol/routines';
import type { UserText } from '../../protocol/user-text';
import { isDeniedByUser, problemFor } from '../problems';

const TICKED_ROLES = ['checkbox', 'radio', 'switch'];

export const NOT_RUN: RowOutcome = { status: 'not run', detail: '' };

const outcome = (status: RowOutcome['status'], ...texts: UserText[]): RowOutcome => ({
  status,
  detail: inEnglish(sentences(...texts)),
});

/** Among the fields of a form, a tick box is set by a click. */
function onlyEdits(record: CallRecord): boolean {
  const moves = movesOf(record);
  const isFill = moves.some(({ gesture }) => gesture === 'edit');
  const edits = ({ gesture, target }: Move) =>
    gesture === 'edit' || gesture === 'point' || (isFill && TICKED_ROLES.includes(target.role));
  return record.decisions.every(({ intent }) => intent.kind === 'act') && moves.every(edits);
}

/** Whether a call has left something behind, or may have. */
export function effectOf(record: CallRecord): 'made' | 'unknown' | undefined {
  const { decisions, dispatches, result } = record;
  // What a page sends as it loads, it sends on every visit.
  const onlyLoads = decisions.every(({ intent, risk }) => intent.kind === 'navigate' && risk === 'read');
  if (dispatches.length === 0 || onlyLoads) return undefined;
  const writes = writesOf(record);
  if (writes.some((write) => write.outcome === 'unknown')) return 'unknown';
  const change = changeMadeBy(record);
  if (change || writes.length > 0) return change;

  // No write was seen. That proves nothing if the tab or the background went before the page could tell.
  const wasRefusedByPage = detailsOf(result?.details, 'action').some(({ failed }) => failed);
  const isCutShort = !result || result.status === 'unknown' || (result.status === 'failed' && !wasRefusedByPage);
  return isCutShort && decisions.some(({ risk }) => risk !== 'read') && !onlyEdits(record) ? 'unknown' : undefined;
}

/** Corrects what a row's steps `claimed` by all that is known of its calls. */
export function judgeRow(records: CallRecord[], claimed: RowOutcome): RowOutcome {
  if (claimed.status === 'unknown') return claimed;
  const effects = records.map(effectOf);
  if (claimed.status !== 'done') {
    if (!effects.some(Boolean)) return claimed;
    return outcome('unknown', claimed.detail, msg(effects.includes('made') ? 'rowPartlySent' : 'rowMayBeSent'));
  }
  const undone = records.find((record) => record.result?.status === 'ok' && finalStatusOf(record) !== 'ok');
  if (undone) return judgeRow(records, stoppedAt(undone));
  return effects.includes('unknown') ? outcome('unknown', msg('rowMayBeSent')) : claimed;
}

const stoppedAt = (record: CallRecord): RowOutcome =>
  outcome(isDeniedByUser(record) ? 'denied' : 'failed', problemFor(record));

/** By row, counted from 1. An assistant's calls belong to the row of the step that it works for. */
export function recordsByRow(events: readonly JournalEvent[]): Map<number, CallRecord[]> {
  const rows = new Map<number, CallRecord[]>();
  let row: number | undefined;
  for (const record of callRecords(events)) {
    if (record.reply.agent === MAIN_AGENT) row = record.reply.row;
    if (row !== undefined) rows.set(row, [...(rows.get(row) ?? []), record]);
  }
  return rows;
}

/** Of the rows that a conversation's batch has begun, however it ended. */
export function rowOutcomes(events: readonly JournalEvent[]): Map<number, RowOutcome> {
  const routine = lastOf(events, 'routine_started')?.routine;
  const rows = [...recordsByRow(events)];
  const sending = new Set(rows.flatMap(([, records]) => records.filter(isAccepted).map(({ reply }) => reply.step)));
  // A page that checks a form itself may refuse it without a word that Errand recognises.
  const isSilent = (record: CallRecord) =>
    sending.has(record.reply.step) && record.reply.step && changeMadeBy(record) && writesOf(record).length === 0;

  function outcomeOf(records: CallRecord[]): RowOutcome {
    const claimed = records.findLast(({ reply }) => reply.outcome)?.reply.outcome;
    const { status, detail } = judgeRow(records, claimed ?? claimOfUnfinished(records, routine));
    const silent = status === 'done' && !records.some(isAccepted) && records.find(isSilent);
    return silent ? outcome('unknown', msg('rowSentNothing', silent.reply.step ?? '')) : { status, detail };
  }
  return new Map(rows.map(([row, records]) => [row, outcomeOf(records)]));
}

export const isAnsweredByLogin = ({ status, cause }: Write): boolean => status === 401 || cause === 'sign-in';

const isAccepted = (record: CallRecord): boolean =>
  effectOf(record) === 'made' &&
  writesOf(record).length > 0 &&
  writesOf(record).every((write) => write.outcome === 'accepted' && !isAnsweredByLogin(write)) &&
  detailsOf(record.result?.details, 'login').length === 0;

/** Of the row at which the run ended. It is done all the same if the server took what its last step sent. */
function claimOfUnfinished(records: CallRecord[], routine: Routine | undefined): RowOutcome {
  const last = records.findLast((record) => routine && record.reply.step === lastStepOf(routine));
  if (last && isAccepted(last) && !onlyEdits(last)) return { status: 'done', detail: '' };
  const refused = records.findLast((record) => writesOf(record).some((write) => write.outcome === 'refused'));
  if (refused) return stoppedAt(refused);
  return records.some(effectOf) ? outcome('failed', msg('rowCutShort')) : NOT_RUN;
}

/** The number of a row's last step that acts. No call that sends has the number of a branch or a loop. */
function lastStepOf({ steps }: Routine): string {
  const at = steps.findIndex(({ type }) => type === 'each_csv_row');
  const loop = steps[at];
  const [own, prefix] = loop?.type === 'each_csv_row' ? [loop.steps, `${at + 1}.`] : [steps, ''];
  return `${prefix}${own.findLastIndex(({ type }) => !['answer', 'read', 'wait'].includes(type)) + 1}`;
}
