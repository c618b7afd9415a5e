import { checkLimits } from '../../agent/checkpoint';
import type { Model } from '../../agent/model';
import { declaredEnding } from '../../agent/position';
import { failingInARow, goingInCircles } from '../../agent/progress-conditions';
import type { Run } from '../../agent/run';
import { conditionsFor } from '../../agent/stop-conditions';
import { asMessage, explain } from '../../i18n/messages';
import { currentRun, lastOf } from '../../journal/runs';
import { type Ending, MAIN_AGENT } from '../../protocol/events';
import { objectionToAnswer } from '../../safety/rules';
import type { WorkspaceState } from '../../tabs/workspace';
import type { Conversation } from '../conversations/conversation';
import { recallSite } from '../drivers/memories';
import { connectProfile } from '../profiles';
import { RunGate } from './gate';
import { ModelGuardrails } from './model-guardrails';
import { onPageGone } from './page-gone';
import { lookIfNeeded, waitForHandBack } from './pauses';
import { NO_PROGRESS, RunAgents } from './run-agents';
import type { RunServices } from './services';

/** Only sizes the results that the panel shows. */
const WINDOW_WITHOUT_MODEL = 32_000;

export type FindTabs = (signal: AbortSignal) => Promise<WorkspaceState>;

/** One run, from its first step until nothing that it caused can be held any more. */
export class HostedRun {
  hasEnded = false;
  private readonly controller = new AbortController();
  private readonly guardrails: ModelGuardrails;
  private readonly agents: RunAgents;
  private readonly checkLimits: Run['checkpoint'];
  private halted: Ending | undefined;

  constructor(
    readonly conversation: Conversation,
    /** The main agent's tabs. */
    public state: WorkspaceState,
    private readonly services: RunServices,
  ) {
    const { store } = services;
    const { journal, events } = conversation;
    const { guardrails, limits } = store.settings.current;
    this.guardrails = new ModelGuardrails({
      guardrails,
      journal,
      signal: this.controller.signal,
      connect: () => connectProfile(store, guardrails.profile),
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
    this.agents = new RunAgents(conversation, services, {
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

  async attach(tabs: number[]): Promise<void> {
    this.services.tabOwners.claim(this.conversation.id, tabs);
    this.state.tabs = [...new Set([...this.state.tabs, ...tabs])];
    await this.agents.workspaces.get(MAIN_AGENT)?.attach(tabs);
  }

  /** Resolves once the ending is in the journal. After a browser restart, `findTabs` replaces the lost ones. */
  async drive(findTabs?: FindTabs): Promise<void> {
    const { conversation } = this;
    const { exclusively } = this.services.conversations;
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
      await exclusively(() => this.end(this.halted ?? { reason: 'failed', ...asMessage(explain(error)) }));
    }
  }

  /** Resolves once the pages are as they were before the run. */
  release(): Promise<void> {
    return this.agents.release();
  }

  /** A routine needs a model only for some steps, so the lack of one is left for those to meet. */
  private connect(): Promise<Model> {
    return connectProfile(this.services.store, this.services.store.settings.current.activeProfile).catch((error) => {
      if (!lastOf(currentRun(this.conversation.events), 'routine_started')) throw error;
      return { name: '', contextWindow: WINDOW_WITHOUT_MODEL, seesImages: false, reply: () => Promise.reject(error) };
    });
  }

  private async checkpoint(run: Run): Promise<Ending | undefined> {
    void this.guardrails.checkTask();
    await waitForHandBack(this.conversation.cards, run.signal);
    await lookIfNeeded(run);
    await recallSite(run, this.services.store.settings.current.memories);
    return this.checkLimits(run);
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
    conversation.setLive(NO_PROGRESS);
    this.services.tabOwners.release(conversation.id);
    this.hasEnded = true;
    return true;
  }
}
