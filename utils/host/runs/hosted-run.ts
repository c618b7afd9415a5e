import { runAgent } from '../../agent/loop';
import { declaredEnding } from '../../agent/position';
import { failingInARow, goingInCircles } from '../../agent/progress-conditions';
import type { Run } from '../../agent/run';
import { RunLimits } from '../../agent/run-limits';
import { conditionsFor } from '../../agent/stop-conditions';
import { asMessage, explain } from '../../i18n/messages';
import { lastOf } from '../../journal/runs';
import { type Ending, MAIN_AGENT } from '../../protocol/events';
import { objectionToAnswer } from '../../safety/rules';
import type { WorkspaceState } from '../../tabs/workspace-state';
import type { Conversation } from '../conversations/conversation';
import { RunGate } from './gate';
import { ModelGuardrails } from './model-guardrails';
import { onPageGone } from './page-gone';
import { NO_PROGRESS, RunAgents } from './run-agents';
import { RunModels } from './run-models';
import type { RunServices } from './services';

export type FindTabs = (signal: AbortSignal) => Promise<WorkspaceState>;

/** One run, from its first step until nothing that it caused can be held any more. */
export class HostedRun {
  hasEnded = false;
  private readonly controller = new AbortController();
  private readonly guardrails: ModelGuardrails;
  private readonly agents: RunAgents;
  private readonly limits: RunLimits;
  private halted: Ending | undefined;
  private driving: Promise<void> | undefined;

  constructor(
    readonly conversation: Conversation,
    /** The main agent's tabs. */
    public state: WorkspaceState,
    private readonly services: RunServices,
  ) {
    const { store } = services;
    const { journal, events } = conversation;
    const { guardrails, limits } = store.settings.current;
    const conditions = conditionsFor(lastOf(events, 'run_started')?.limits ?? limits, () => store.spend.today());
    this.limits = new RunLimits(
      [...conditions, failingInARow, goingInCircles],
      conversation.cards,
      this.controller.signal,
    );
    const models = new RunModels(store, conversation, this.controller.signal);
    this.guardrails = new ModelGuardrails({
      guardrails,
      journal,
      signal: this.controller.signal,
      connect: async () => this.limits.metered(await models.connect(guardrails.profile), journal),
      trip: (message) => this.halt({ reason: 'guardrail', ...asMessage(message) }),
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
    const checkpoint = (run: Run) => this.checkpoint(run);
    const shared = { gate, signal: this.controller.signal, limits: this.limits, checkpoint };
    this.agents = new RunAgents(conversation, services, shared, models);
  }

  /** No action is dispatched after this. */
  halt(ending: Ending): void {
    this.halted ??= ending;
    this.controller.abort();
  }

  async attach(tabs: number[]): Promise<void> {
    this.services.tabOwners.claim(this.conversation.id, tabs);
    this.state.tabs = [...new Set([...this.state.tabs, ...tabs])];
    await this.agents.workspaces.get(MAIN_AGENT)?.attach(tabs);
  }

  /** Resolves once the ending is in the journal. After a browser restart, `findTabs` replaces the lost ones. */
  drive(findTabs?: FindTabs): Promise<void> {
    this.driving ??= this.driveToEnd(findTabs);
    return this.driving;
  }

  /** A run that has been halted answers nothing more, though it may take a moment to end. */
  async windDown(): Promise<void> {
    if (this.halted) await this.driving;
  }

  private async driveToEnd(findTabs?: FindTabs): Promise<void> {
    const { conversation } = this;
    const { exclusively } = this.services.conversations;
    try {
      if (findTabs) this.state = await findTabs(this.controller.signal);
      const run = await this.agents.open(conversation.journal, this.state, this.services.createDriver);
      for (let ended = false; !ended; ) {
        const ending = await this.vetted(await runAgent(run));
        // A message that arrives at the last moment is still this run's to answer.
        const isFinal = () => !('answer' in ending) || declaredEnding(run.journal) !== undefined;
        ended = await exclusively(async () => isFinal() && this.end(ending));
      }
    } catch (error) {
      await exclusively(() => this.end(this.halted ?? { reason: 'failed', ...asMessage(explain(error)) }));
    }
  }

  /** Resolves once the pages are as they were before the run. */
  release(): Promise<void> {
    return this.agents.release();
  }

  private async checkpoint(run: Run): Promise<Ending | undefined> {
    void this.guardrails.checkTask();
    await this.conversation.cards.waitForHandBack(run.signal);
    return this.limits.beforeStep(run.journal);
  }

  /** No answer is given while a verdict on the task is pending, or against a rule. */
  private async vetted(ending: Ending): Promise<Ending> {
    if (!('answer' in ending)) return ending;
    await this.guardrails.checkTask();
    this.controller.signal.throwIfAborted();
    const message = objectionToAnswer(ending.answer, this.services.store.settings.current.guardrails);
    return message ? { reason: 'guardrail', ...asMessage(message) } : ending;
  }

  private async end(ending: Ending): Promise<true> {
    const { conversation } = this;
    const { cards } = conversation;
    // A held write may still be approved after a finished run, and after no other.
    if (!('answer' in ending)) this.halt(ending);
    const moot = cards.waiting().filter(({ card }) => card.kind !== 'approval' || this.halted);
    await Promise.all(moot.map(({ id }) => cards.expire(id)));
    await conversation.endRun(ending);
    conversation.setLive({ ...NO_PROGRESS, profile: undefined, asking: undefined });
    this.services.tabOwners.release(conversation.id);
    this.hasEnded = true;
    return true;
  }
}
