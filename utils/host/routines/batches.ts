import { msg, UserFailure } from '../../i18n/messages';
import { approvalsToCarry, hasNextPart } from '../../journal/batches';
import { lastOf } from '../../journal/runs';
import { serialQueue } from '../../lib/serial-queue';
import { Changes } from '../../lib/waiting';
import { placesOfRows } from '../../routines/batches/plan';
import type { Values } from '../../routines/steps';
import type { Store } from '../../store';
import type { OpenConversations } from '../conversations/open-conversations';
import type { HostedRun } from '../runs/hosted-run';
import type { Runs } from '../runs/runs';
import type { Routines, Sequel } from './routines';
import { replayOf, saveResults, startOf, tableIn } from './stored-runs';

const RELEASE_PATIENCE_MS = 30_000;

/** Takes a batch from one conversation to the next: to its next part, or to the rows that it has left. Each goes on once. */
export class Batches {
  private readonly known = new Set<HostedRun>();
  private readonly changes = new Changes();
  private readonly inTurn = serialQueue();

  constructor(
    private readonly store: Store,
    private readonly conversations: OpenConversations,
    private readonly routines: Routines,
    private readonly runs: Runs,
  ) {}

  /** Call it whenever a run begins, is resumed or is released. */
  review(): void {
    const later = (work: () => Promise<unknown>) => void this.inTurn(work).catch(console.error);
    for (const run of this.runs.busy) {
      if (this.known.has(run)) continue;
      this.known.add(run);
      // Also at start-up, in case a crash came between starting this one and saying so.
      const follows = lastOf(run.conversation.events, 'routine_started')?.batch?.follows;
      if (follows) later(() => this.markContinued(follows, run.conversation.id));
    }
    for (const run of this.known) {
      if (this.runs.busy.has(run)) continue;
      this.known.delete(run);
      if (hasNextPart(run.conversation.events)) later(() => this.startNext(run.conversation.id, run.state.current));
    }
    this.changes.changed();
  }

  /** Returns the id of the conversation that has the remaining rows. */
  async continue(id: string): Promise<string> {
    if (!this.runs.active(id)) await this.changes.until(() => !this.runs.isBusy(id), RELEASE_PATIENCE_MS);
    return this.inTurn(() => this.startNext(id));
  }

  /** In the batch's own tab, the next part goes on where this one ended. In a new one, it begins at the start. */
  private async startNext(id: string, tabId?: number): Promise<string> {
    const { blobs } = this.store;
    const { events, journal } = await this.conversations.open(id);
    const continued = lastOf(events, 'batch_continued');
    if (continued) return continued.next;
    // Until then, a write of its last row may still leave or be answered.
    if (this.runs.isBusy(id)) throw new UserFailure(msg('batchStillRunning'));
    const stored = lastOf(events, 'routine_started');
    if (!stored?.batch) throw new UserFailure(msg('notBatch'));
    const { batch } = stored;
    const started = startOf(stored, journal, this.store);
    const { file, done } = await saveResults(events, blobs);
    const sequel: Sequel = { file, columns: batch.columns, leftOut: batch.leftOut, follows: id };
    let values: Values = started.inputs;

    if (hasNextPart(events)) {
      const table = await tableIn(await blobs.get(batch.file.id), started.routine);
      sequel.from = (placesOfRows(table, batch).at(-1) ?? 0) + 1;
      sequel.earlier = { rows: (batch.earlier?.rows ?? 0) + batch.rows, done: (batch.earlier?.done ?? 0) + done };
    }
    if (tabId !== undefined) {
      const replay = await replayOf(started, blobs);
      replay.catchUp(journal);
      ({ values, opened: sequel.opened } = replay.handover);
    }
    const approvals = tabId === undefined ? undefined : approvalsToCarry(events);
    const allowedSites = events.find((event) => event.type === 'run_started')?.allowedSites;
    const next = await this.routines.continue(started.routine, values, sequel, { tabId, allowedSites, approvals });
    await this.markContinued(id, next);
    return next;
  }

  private async markContinued(id: string, next: string): Promise<void> {
    const conversation = await this.conversations.open(id);
    const { events } = conversation;
    if (events.length > 0 && !lastOf(events, 'batch_continued'))
      await conversation.append([{ type: 'batch_continued', next }]);
  }
}
