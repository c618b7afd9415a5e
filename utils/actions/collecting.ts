// Gathers a list's rows from page to page. Each press of "next" is an action of its own, for the gate to judge.
import { failureOf } from '../agent/perform-call';
import type { RunningCall } from '../agent/tool';
import { Collection } from '../files/collection';
import { MOST_ROWS } from '../files/tables';
import { statusFrom } from '../journal/outcomes';
import { sleep, unlessAborted } from '../lib/waiting';
import type { Detail, DetailOf } from '../protocol/details';
import type { ListMark, NextMark } from '../protocol/page-collecting';
import { checkFrame } from '../tabs/reading/frame-tree';
import { RequestsInFlight } from '../tabs/requests-in-flight';
import type { ToolContext } from './context';
import { planOnRef } from './frames';

export const MOST_PRESSES = 5000;
const MOST_MINUTES = 20;
const POLL_MS = 200;
/** How long a list has to grow: with no sign that it will, when more rows are due, and while a request is out. */
const PATIENCE_MS = { quiet: 1000, due: 4000, loading: 20_000 };

export interface Targets {
  list: { frameId: number; mark: ListMark };
  next?: { frameId: number; mark: NextMark };
}

type End = DetailOf<'collected'>['end'];

export class Collector {
  readonly collection = new Collection();
  url?: string;
  presses = 0;
  navigated = false;
  private readonly deadline = Date.now() + MOST_MINUTES * 60_000;

  constructor(
    private readonly context: ToolContext,
    private readonly call: RunningCall,
    private readonly targets: Targets,
  ) {}

  /** Never throws, so that what was gathered is kept. Resolves with why it ended. */
  async run(): Promise<End> {
    const { context, call } = this;
    const done = new AbortController();
    try {
      return await this.gatherAll(new RequestsInFlight(context.workspace.tabId, done.signal));
    } catch (error) {
      if (call.signal.aborted) return 'stopped';
      call.details.push(failureOf(error));
      return 'failed';
    } finally {
      done.abort();
      context.showCollected(undefined);
    }
  }

  private get isAtLimit(): boolean {
    return this.collection.size > MOST_ROWS || this.presses >= MOST_PRESSES || Date.now() > this.deadline;
  }

  private async gatherAll(requests: RequestsInFlight): Promise<End> {
    const { collection } = this;
    await this.sweep(false);
    while (!this.isAtLimit) {
      const ref = await this.findNext();
      if (ref) {
        if (!(await this.press(ref))) return 'failed';
        if (!(await this.awaitRows(requests, PATIENCE_MS.due, true))) return 'no-new-rows';
        continue;
      }
      // The list may be endless, or its "next" may be away while it loads.
      const isShort = collection.size < (collection.statedTotal ?? 0);
      if (collection.size === collection.statedTotal) return this.targets.next ? 'last-page' : 'end-of-list';
      const hasGrown = await this.awaitRows(requests, isShort ? PATIENCE_MS.due : PATIENCE_MS.quiet, false);
      if (!hasGrown && !(await this.findNext())) return this.targets.next ? 'last-page' : 'end-of-list';
    }
    return 'limit';
  }

  private async sweep(mayBeReplaced: boolean): Promise<void> {
    const { workspace, showCollected } = this.context;
    const { frameId, mark } = this.targets.list;
    for (let isFirst = true; ; isFirst = false) {
      const asking = workspace.call(frameId, 'gatherRows', { list: mark, mayBeReplaced: mayBeReplaced && isFirst });
      const batch = await unlessAborted(this.call.signal, asking);
      if (!batch) return;
      checkFrame(workspace, batch);
      this.url = batch.url;
      this.collection.add(batch);
      showCollected(this.collection.size);
      if (batch.isAtEnd || this.isAtLimit) return;
    }
  }

  private async awaitRows(requests: RequestsInFlight, patience: number, mayBeReplaced: boolean): Promise<boolean> {
    const [before, start] = [this.collection.size, Date.now()];
    for (let quietSince = start; ; ) {
      const isOver = Date.now() > Math.min(quietSince + patience, start + PATIENCE_MS.loading);
      await this.sweep(mayBeReplaced);
      if (this.collection.size > before) return true;
      if (isOver) return false;
      if (requests.any) quietSince = Date.now();
      await sleep(POLL_MS);
    }
  }

  private async findNext(): Promise<string | null> {
    const { next } = this.targets;
    if (!next) return null;
    return this.context.workspace.call(next.frameId, 'findNext', { next: next.mark, presses: this.presses });
  }

  /** Of a press that went well, only its writes are reported. */
  private async press(ref: string): Promise<boolean> {
    const { call } = this;
    const details: Detail[] = [];
    let isOk = false;
    try {
      const plan = await planOnRef(this.context, ref, { kind: 'click', at: ref, how: 'single' });
      const outcome = await plan.run({ ...call, details, approved: await call.authorize(plan) });
      this.presses++;
      this.navigated ||= outcome.navigated ?? false;
      const isErrorPage = details.some((detail) => detail.kind === 'navigation' && (detail.status ?? 0) >= 400);
      isOk = statusFrom(details, outcome.failed || isErrorPage) === 'ok';
      return isOk;
    } finally {
      call.details.push(...details.filter(({ kind }) => !isOk || kind === 'write'));
    }
  }
}
