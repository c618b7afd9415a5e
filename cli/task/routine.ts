import { decodeText } from '../../utils/files/text';
import { lastOf } from '../../utils/journal/runs';
import { Failure } from '../../utils/lib/failure';
import type { JournalEvent } from '../../utils/protocol/events';
import type { Routine } from '../../utils/protocol/routines';
import { blanksFor } from '../../utils/routines/batches/plan';
import { inputsFor } from '../../utils/routines/inputs';
import { parseRoutine } from '../../utils/routines/parse';
import { needsModel, needsTable, type Values } from '../../utils/routines/steps';
import type { Remote } from '../browser/remote';
import { readInput, replaceFile } from '../common/files';
import { blaming, WrongCall } from '../common/flags';
import type { FollowedConversation } from '../common/followed-conversation';
import { oneLine } from '../common/printable';
import { type BatchJob, readBatch, type TableRequest } from './batch';

export interface Replay {
  routine: Routine;
  inputs?: Values;
  batch?: BatchJob;
}

/** As the extension takes it. */
export function launchOf({ routine, inputs, batch }: Replay) {
  return { json: JSON.stringify(routine), inputs, csv: batch?.csv, choices: batch?.choices };
}

interface Request {
  path: string;
  inputs: Values;
  table: TableRequest | undefined;
  hasModel: boolean;
}

/** Makes the extension's own checks before a browser starts, so that a bad file or input is a wrong call. */
export async function readReplay({ path, inputs, table, hasModel }: Request): Promise<Replay> {
  const bytes = await readInput(path);
  const routine = blaming(path, () => parseRoutine(decodeText(bytes)));
  if (!table && needsTable(routine)) throw new WrongCall(`${path} needs a table. Give one with --csv.`);
  if (!hasModel && needsModel(routine)) {
    throw new WrongCall(`${path} has steps that need a model. Name one with --model or --provider.`);
  }
  const batch = table && (await readBatch(table, routine, inputs));
  blaming('--input', () => inputsFor(routine, inputs, batch && blanksFor(batch.choices.columns)));
  return { routine, inputs, batch };
}

/** Writes a conversation's run as a routine. Of a routine's run, that is the routine with its repairs. */
export async function saveRoutine(
  remote: Remote,
  { id: conversation, events }: FollowedConversation,
  path: string,
): Promise<void> {
  const gap = gapIn(events);
  if (gap) throw new Failure(`${path} was not written, since the routine would lack steps: ${gap}.`);
  const { routine, repairs, leftOut } = await remote.command('routineFrom', { conversation });
  await replaceFile(path, `${JSON.stringify(routine, null, 2)}\n`);
  console.error(`Saved the routine "${routine.name}" in ${path}.`);
  if (repairs > 0) console.error(`Steps repaired: ${repairs}.`);
  if (leftOut.length > 0) console.error(`Left out, since no fixed step can repeat it: ${oneLine(leftOut.join(', '))}.`);
}

/** Why a run that has an answer did not do the whole task, if so. */
function gapIn(events: JournalEvent[]): string | undefined {
  const ending = lastOf(events, 'run_ended')?.ending;
  if (ending?.reason === 'finished')
    return ending.outcome === 'done' ? undefined : `the task ended as ${ending.outcome}`;
  // A plain reply states no outcome.
  return lastOf(events, 'call_result')?.status === 'denied' ? 'the last one was denied' : undefined;
}
