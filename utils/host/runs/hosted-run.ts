import { checkLimits } from '../../agent/checkpoint';
import type { Model } from '../../agent/model';
import { declaredEnding } from '../../agent/position';
import { failingInARow, goingInCircles } from '../../agent/progress-conditions';
import type { Run } from '../../agent/run';
import { conditionsFor } from '../../agent/stop-conditions';
import { currentRun, lastOf } from '../../journal/runs';
import { messageOf } from '../../lib/failure';
import { type Ending, MAIN_AGENT } from '../../protocol/events';
import { objectionToAnswer } from '../../safety/rules';
import type { Store } from '../../store';
import type { WorkspaceState } from '../../tabs/workspace';
import type { Seat } from '../conversations/open-conversations';
import { recallSite } from '../drivers/memories';
import { connectProfile } from '../profiles';
import { RunGate } from './gate';
import { ModelGuardrails } from './model-guardrails';
import { onPageGone } from './page-gone';
import { lookIfNeeded, waitForHandBack } from './pauses';
import { NO_PROGRESS, RunAgents } from './run-agents';

/** Only sizes the results that the panel shows. */
const WINDOW_WITHOUT_MODEL = 32_000;

/** One run, from its first step until nothing that it caused can be held any more. */
export class HostedRun {
  private readonly controller = new AbortController();
  private readonly guardrails: ModelGuardrails;
  private readonly agents: RunAgents;
  private readonly checkLimits: Run['checkpoint'];
  private halted: Ending | undefined;

  constructor(
    readonly seat: Seat,
    /** The main agent's tabs. */
    public state: WorkspaceState,
    private readonly store: Store,
  ) {
    const { journal, events } = seat.conversation;
    const { guardrails, limits } = store.settings.current;
    this.guardrails = new ModelGuardrails({
      guardrails,
      journal,
      signal: this.controller.signal,
      connect: () => connectProfile(store, guardrails.profile),
      trip: (message) => this.halt({ reason: 'guardrail', message }),
    });
    const gate = new RunGate({
      settings: store.settings,
      consultGuardrails: (intent) => this.guardrails.consult(intent),
      onGrant: async () => {
        await Promise.all([...this.agents.workspaces.values()].map((workspace) => workspace.refreshGrants()));
      },
      watchPage: ({ journal }, onGone) =>
        onPageGone(this.agents.workspaces.get(journal.agent)?.tabId ?? this.state.current, onGone),
    });
    this.agents = new RunAgents(seat, store, {
      gate,
      signal: this.controller.signal,
      checkpoint: (run) => this.checkpoint(run),
    });
    const conditions = conditionsFor(lastOf(events, 'run_started')?.limits ?? limits, () => store.spend.today());
    this.checkLimits = checkLimits([...conditions, failingInARow, goingInCircles]);
  }

  /** No action is dispatched after this. */
  halt(ending: Ending): void {
    this.halted ??= ending;
    this.controller.abort();
  }

  owns(tab: number): boolean {
    return [this, ...this.agents.workspaces.values()].some(({ state }) => state.tabs.includes(tab));
  }

  async attach(tabs: number[]): Promise<void> {
    this.state.tabs = [...new Set([...this.state.tabs, ...tabs])];
    await this.agents.workspaces.get(MAIN_AGENT)?.attach(tabs);
  }

  /** Resolves once the ending is in the journal. After a browser restart, `findTabs` replaces the lost ones. */
  async drive(findTabs?: (signal: AbortSignal) => Promise<WorkspaceState>): Promise<void> {
    const { conversation, exclusively } = this.seat;
    try {
      if (findTabs) this.state = await findTabs(this.controller.signal);
      const model = await this.connect();
      const run = await this.agents.equip(conversation.journal, this.state, model);
      for (let ended = false; !ended; ) {
        const ending = await this.vetted(await this.agents.work(run));
        // A message that arrives at the last moment is still this run's to answer.
        const isFinal = () => !('answer' in ending) || declaredEnding(run.journal) !== undefined;
        ended = await exclusively(async () => isFinal() && this.end(ending));
      }
    } catch (error) {
      await exclusively(() => this.end(this.halted ?? { reason: 'failed', message: messageOf(error) }));
    }
  }

  /** Resolves once the pages are as they were before the run. */
  release(): Promise<void> {
    return this.agents.release();
  }

  /** A routine needs a model only for some steps, so the lack of one is left for those to meet. */
  private connect(): Promise<Model> {
    return connectProfile(this.store, this.store.settings.current.activeProfile).catch((error) => {
      if (!lastOf(currentRun(this.seat.conversation.events), 'routine_started')) throw error;
      return { name: '', contextWindow: WINDOW_WITHOUT_MODEL, seesImages: false, reply: () => Promise.reject(error) };
    });
  }

  private async checkpoint(run: Run): Promise<Ending | undefined> {
    void this.guardrails.checkTask();
    await waitForHandBack(this.seat.desk, run.signal);
    await lookIfNeeded(run);
    await recallSite(run, this.store.settings.current.memories);
    return this.checkLimits(run);
  }

  /** No answer is given while a verdict on the task is pending, or against a rule. */
  private async vetted(ending: Ending): Promise<Ending> {
    if (!('answer' in ending)) return ending;
    await this.guardrails.checkTask();
    this.controller.signal.throwIfAborted();
    const message = objectionToAnswer(ending.answer, this.store.settings.current.guardrails);
    return message ? { reason: 'guardrail', message } : ending;
  }

  private async end(ending: Ending): Promise<true> {
    const { conversation, desk } = this.seat;
    // A held write may still be approved after a finished run, and after no other.
    if (!('answer' in ending)) this.halt(ending);
    const moot = desk.waiting().filter(({ card }) => card.kind !== 'approval' || this.halted);
    await Promise.all(moot.map(({ id }) => desk.expire(id)));
    await conversation
      .append([{ type: 'run_ended', ending }])
      .catch((error) =>
        conversation.announce({ type: 'run_ended', ending: { reason: 'failed', message: messageOf(error) } }),
      );
    conversation.setLive(NO_PROGRESS);
    this.seat.run = undefined;
    return true;
  }
}
