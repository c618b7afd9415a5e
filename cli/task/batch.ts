// A batch on the command line: its table before the browser starts, and its result file however it ends.
import { basename, dirname } from 'node:path';
import { readOfficeFile } from '../../utils/files/parsers/office';
import { inEnglish, msg } from '../../utils/i18n/messages';
import { hasNextPart } from '../../utils/journal/batches';
import { detailsOf } from '../../utils/journal/outcomes';
import { lastOf } from '../../utils/journal/runs';
import { Failure } from '../../utils/lib/failure';
import type { BatchChoices, Columns } from '../../utils/protocol/batches';
import type { SentFile } from '../../utils/protocol/blobs';
import type { JournalEvent } from '../../utils/protocol/events';
import type { Routine } from '../../utils/protocol/routines';
import { matchColumns, planBatch, previewOf } from '../../utils/routines/batches/plan';
import { type Results, resultsOf } from '../../utils/routines/batches/results';
import { rowOutcomes } from '../../utils/routines/batches/row-outcomes';
import { describeTally, remainingIn, resultsFileName } from '../../utils/routines/batches/summary';
import { type BatchTable, readTable } from '../../utils/routines/batches/table';
import { givenFor } from '../../utils/routines/inputs';
import { columnKey } from '../../utils/routines/names';
import type { Values } from '../../utils/routines/steps';
import { addFile, readInput } from '../common/files';
import { blaming, WrongCall } from '../common/flags';
import type { FollowedConversation } from '../common/followed-conversation';
import { oneLine } from '../common/printable';

/** An interrupted command has ten seconds in all. */
const LAST_ANSWER_PATIENCE_MS = 5000;

export interface TableRequest {
  path: string;
  /** By input, the header of its column. */
  columns: Values;
  /** Also those that do not look like records. */
  allRows: boolean;
}

export interface BatchJob {
  csv: SentFile;
  choices: Required<BatchChoices>;
  table: BatchTable;
  /** Where the table is, and where the result file goes without `--out`. */
  folder: string;
}

export async function readBatch(request: TableRequest, { inputs }: Routine, given: Values): Promise<BatchJob> {
  const { path, allRows } = request;
  const bytes = await readInput(path);
  const table = await readTable(new Blob([new Uint8Array(bytes)]), inputs, readOfficeFile).catch((error) => {
    throw error instanceof Failure ? new WrongCall(`${path}: ${error.message}`) : error;
  });
  const wanted = { columns: columnsFor(table, inputs, request.columns), leftOut: allRows ? [] : undefined };
  const { columns, leftOut, rows, later } = blaming(path, () => planBatch(table, inputs, given, wanted));

  const { strays, settled } = previewOf(table, inputs);
  const pairs = Object.entries(columns).map(([name, column]) => `${name} from "${table.header[column]}"`);
  console.error(oneLine(`Rows to run: ${rows + later}, with ${pairs.join(', ')}.`));
  for (const name of Object.keys(columns).filter((each) => givenFor(each, given) !== undefined))
    console.error(oneLine(`--input ${name} is not used, since the table has a column for it.`));
  if (settled > 0) console.error(inEnglish(msg('batchSettled', settled)));
  for (const { kind, line, cells } of allRows ? [] : strays) {
    const what = inEnglish(msg(`stray_${kind}`, line));
    console.error(
      oneLine(`${what} (${cells.filter(Boolean).join(', ')}). It is left out, unless you give --all-rows.`),
    );
  }
  const csv = { name: basename(path), type: '', base64: bytes.toString('base64') };
  return { csv, choices: { columns, leftOut }, table, folder: dirname(path) };
}

function columnsFor({ header }: BatchTable, inputs: Routine['inputs'], named: Values): Columns {
  const chosen = Object.entries(named).map(([input, title]) => {
    const name = inputs.find((each) => columnKey(each.name) === columnKey(input))?.name;
    const column = matchColumns(header, [{ name: title }])[title];
    if (name === undefined) throw new WrongCall(`--column: The routine has no input "${input}".`);
    if (column === undefined) throw new WrongCall(`--column: The table must have exactly one column "${title}".`);
    return [name, column];
  });
  return { ...matchColumns(header, inputs), ...Object.fromEntries(chosen) };
}

interface Follower {
  /** Prints a conversation and answers its cards. */
  follow(id: string): FollowedConversation | Promise<FollowedConversation>;
  /** Starts the part that follows a conversation. */
  continueBatch(conversation: string): Promise<{ conversation: string }>;
  /** Keeps the files that these events hand over. */
  deliverFiles(events: JournalEvent[]): Promise<void>;
  interrupted: AbortSignal;
  out: string | undefined;
}

/** Follows a batch through its parts, and gives the last. The result file is made here, so that it outlives the browser. */
export async function followBatch(
  first: string,
  routine: Routine,
  job: BatchJob,
  follower: Follower,
): Promise<FollowedConversation> {
  const { follow, continueBatch, interrupted, out = job.folder } = follower;
  const outOfTime = delayed(interrupted, LAST_ANSWER_PATIENCE_MS);
  let { table } = job;
  let results: Results | undefined;
  try {
    for (let conversation = await follow(first); ; ) {
      const { events } = conversation;
      let isLost = true;
      try {
        await conversation.until(() => conversation.ending, outOfTime);
        isLost = false;
        // A write of the last row may still be answered.
        await conversation.until(() => !conversation.live.busy, outOfTime).catch(() => {});
      } finally {
        results = resultsAfter(conversation, table, isLost) ?? results;
      }
      await follower.deliverFiles(events.filter((event) => !isResultFile(event)));
      if (!results || !hasNextPart(events)) return conversation;
      table = await readTable(new Blob([results.csv]), routine.inputs, readOfficeFile);
      conversation = await follow((await continueBatch(conversation.id)).conversation);
    }
  } finally {
    if (results) await deliver(results, resultsFileName(routine.name), out);
  }
}

const isResultFile = (event: JournalEvent): boolean =>
  event.type === 'call_result' && detailsOf(event.details, 'tally').length > 0;

function delayed(signal: AbortSignal, ms: number): AbortSignal {
  const later = new AbortController();
  const start = () => setTimeout(() => later.abort(), ms).unref();
  if (signal.aborted) start();
  else signal.addEventListener('abort', start);
  return later.signal;
}

function resultsAfter({ events }: FollowedConversation, table: BatchTable, isLost: boolean): Results | undefined {
  const batch = lastOf(events, 'routine_started')?.batch;
  if (!batch) return undefined;
  const outcomes = rowOutcomes(events);
  // The browser may have got further than we heard.
  for (const row of isLost ? [outcomes.size, outcomes.size + 1] : []) {
    if ((outcomes.get(row)?.status ?? 'not run') === 'not run')
      outcomes.set(row, { status: 'unknown', detail: inEnglish(msg('rowBrowserClosed')) });
  }
  return resultsOf(table, batch, outcomes);
}

async function deliver({ csv, tally }: Results, name: string, folder: string): Promise<void> {
  const path = await addFile(folder, name, Buffer.from(csv));
  console.error(`Saved ${path}\n${inEnglish(describeTally(tally))}`);
  if (remainingIn(tally) > 0) console.error('To run the remaining rows, give that file to --csv.');
}
