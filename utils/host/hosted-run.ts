import { checkLimits } from '../agent/checkpoint';
import type { Journal } from '../agent/journal';
import { runAgent } from '../agent/loop';
import type { Model, Progress } from '../agent/model';
import { declaredEnding } from '../agent/position';
import { failingInARow, goingInCircles } from '../agent/progress-conditions';
import type { Agent, Run } from '../agent/run';
import { conditionsFor } from '../agent/stop-conditions';
import { eventsOf, lastOf } from '../journal/runs';
import { type Ending, MAIN_AGENT } from '../protocol/events';
import { messageOf } from '../protocol/failure';
import { objectionToAnswer } from '../safety/rules';
import type { Store } from '../store';
import { readView } from '../tabs/reading';
import { Workspace, type WorkspaceState } from '../tabs/workspace';
import type { Kit } from '../tools/kit';
import { operatorWith } from './agents';
import { RunGate } from './gate';
import { ModelGuardrails } from './model-guardrails';
import { onPageGone } from './page-gone';
import { lookIfNeeded, waitForHandBack } from './pauses';
import { connectProfile } from './profiles';
import type { Seat } from './seats';
import { revealSecrets } from './secrets';
import { workspaceHostFor } from './workspace-host';

const NO_PROGRESS: Progress = { draft: undefined, retry: undefined, download: undefined };
/** About a quarter of the window, at three characters a token. */
const RESULT_CHARACTERS_PER_TOKEN = 0.75;
const MAX_RESULT_CHARACTERS = 40_000;

/** One run, from its first step until nothing that it caused can be held any more. */
export class HostedRun {
  /** By agent id. */
  private readonly workspaces = new Map<string, Workspace>();
  private readonly controller = new AbortController();
  private readonly guardrails: ModelGuardrails;
  private readonly gate: RunGate;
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
    this.gate = new RunGate({
      settings: store.settings,
      consultGuardrails: (intent) => this.guardrails.consult(intent),
      onGrant: async () => {},
      watchPage: ({ journal }, onGone) =>
        onPageGone(this.workspaces.get(journal.agent)?.tabId ?? this.state.current, onGone),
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
    return [this, ...this.workspaces.values()].some(({ state }) => state.tabs.includes(tab));
  }

  attach(tabs: number[]): void {
    this.state.tabs = [...new Set([...this.state.tabs, ...tabs])];
    this.workspaces.get(MAIN_AGENT)?.host.save(this.state);
  }

  /** Resolves once the ending is in the journal. After a browser restart, `findTabs` replaces the lost ones. */
  async drive(findTabs?: (signal: AbortSignal) => Promise<WorkspaceState>): Promise<void> {
    const { conversation, exclusively } = this.seat;
    try {
      if (findTabs) this.state = await findTabs(this.controller.signal);
      const model = await connectProfile(this.store, this.store.settings.current.activeProfile);
      const run = await this.equip(conversation.journal, this.state, model);
      for (let ended = false; !ended; ) {
        const ending = await this.vetted(await runAgent(run));
        // A message that arrives at the last moment is still this run's to answer.
        const isFinal = () => !('answer' in ending) || declaredEnding(run.journal) !== undefined;
        ended = await exclusively(async () => isFinal() && this.end(ending));
      }
    } catch (error) {
      await exclusively(() => this.end(this.halted ?? { reason: 'failed', message: messageOf(error) }));
    }
  }

  /** Resolves once the pages are as they were before the run. */
  async release(): Promise<void> {
    await Promise.allSettled([...this.workspaces.values()].map((workspace) => workspace.close()));
  }

  /** Gives one agent its tabs and tools. */
  private async equip(journal: Journal, state: WorkspaceState, model: Model): Promise<Run> {
    const { conversation, desk } = this.seat;
    const run: Run = {
      journal,
      model,
      desk,
      gate: this.gate,
      signal: this.controller.signal,
      agent: () => agent,
      checkpoint: (asking) => this.checkpoint(asking),
      observe: () => observe(journal, kit),
      onProgress: (progress) => conversation.setLive({ ...NO_PROGRESS, ...progress }),
    };
    const workspace = new Workspace(state, workspaceHostFor(run, conversation, this.store));
    const kit: Kit = {
      workspace,
      blobs: this.store.blobs,
      resultBudget: Math.min(Math.floor(model.contextWindow * RESULT_CHARACTERS_PER_TOKEN), MAX_RESULT_CHARACTERS),
      attachments: () => eventsOf(journal.events, 'user_message').flatMap(({ files }) => files),
      revealSecrets: async (value, url) => revealSecrets(value, url, this.store.secrets.current),
    };
    const agent: Agent = operatorWith(kit, this.store);
    this.workspaces.set(journal.agent, workspace);
    workspace.host.save(state);
    await workspace.open();
    return run;
  }

  private async checkpoint(run: Run): Promise<Ending | undefined> {
    void this.guardrails.checkTask();
    await waitForHandBack(this.seat.desk, run.signal);
    await lookIfNeeded(run);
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

async function observe(journal: Journal, { workspace, resultBudget }: Kit): Promise<void> {
  const note = await readView(workspace, resultBudget).then(
    ({ text, url }) => ({ source: 'page', text, url }) as const,
    (error) => ({ source: 'errand', text: messageOf(error) }) as const,
  );
  await journal.append({ type: 'note', ...note });
}
