// A routine's run, taken up from its journal and its table.
import type { Journal } from '../../agent/journal';
import { callOffscreen } from '../../files/offscreen';
import { msg, UserFailure } from '../../i18n/messages';
import { lastOf } from '../../journal/runs';
import type { Blobs } from '../../protocol/blobs';
import type { EventOf, JournalEvent } from '../../protocol/events';
import type { Routine } from '../../protocol/routines';
import { rowsToRun } from '../../routines/batches/plan';
import { resultsOf } from '../../routines/batches/results';
import { rowOutcomes } from '../../routines/batches/row-outcomes';
import { resultsFileName } from '../../routines/batches/summary';
import { type BatchTable, readTable } from '../../routines/batches/table';
import { Replay } from '../../routines/replay';
import { unmask } from '../../routines/unmask';
import type { Store } from '../../store';
import { TOOLS } from '../../tools';

type Started = EventOf<'routine_started'>;

export const tableIn = (file: Blob, { inputs }: Routine): Promise<BatchTable> =>
  readTable(file, inputs, (bytes) => callOffscreen('readOfficeFile', { bytes }));

/** As it was before the journal masked it. */
export function startOf(stored: Started, journal: Journal, { routines, secrets }: Store): Started {
  const saved = routines.current.map(({ routine }) => routine);
  const names = secrets.current.map(({ name }) => name);
  const start = journal.original(stored) ?? unmask(stored, saved, names);
  if (!start) throw new UserFailure(msg('routineLostSecret'));
  return { ...stored, ...start };
}

/** At its beginning. */
export async function replayOf({ routine, inputs, batch, ...manner }: Started, blobs: Blobs): Promise<Replay> {
  const rows = batch && rowsToRun(await tableIn(await blobs.get(batch.file.id), routine), routine.inputs, batch);
  return new Replay(routine, inputs, rows && { ...batch, rows }, TOOLS, manner);
}

/** The result file of a conversation's batch, as things stand. */
export async function resultsIn(events: readonly JournalEvent[], blobs: Blobs) {
  const { routine, batch } = lastOf(events, 'routine_started') ?? {};
  if (!routine || !batch) throw new UserFailure(msg('notBatch'));
  // What an unreadable event recorded may be a row that was sent.
  if (lastOf(events, 'unreadable')) throw new UserFailure(msg('batchDamaged'));
  const table = await tableIn(await blobs.get(batch.file.id), routine);
  return { name: resultsFileName(routine.name), ...resultsOf(table, batch, rowOutcomes(events)) };
}

export async function saveResults(events: readonly JournalEvent[], blobs: Blobs) {
  const { name, csv, ...counts } = await resultsIn(events, blobs);
  return { file: await blobs.put(name, new Blob([csv], { type: 'text/csv' })), ...counts };
}
