import browser from 'webextension-polyfill';
import { runChild } from '../../agent/child';
import type { Journal } from '../../agent/journal';
import { runAgent } from '../../agent/loop';
import type { Model, Progress } from '../../agent/model';
import type { Run } from '../../agent/run';
import { asMessage, msg } from '../../i18n/messages';
import { turnsOf } from '../../journal/calls';
import { ignore, unlessAborted } from '../../lib/waiting';
import { type Ending, MAIN_AGENT } from '../../protocol/events';
import { openBackgroundTab } from '../../tabs/groups';
import { Workspace } from '../../tabs/workspace';
import { type WorkspaceState, workspaceStateSchema } from '../../tabs/workspace-state';
import type { Conversation } from '../conversations/conversation';
import type { ChildAgent, CreateDriver } from '../drivers/environment';
import type { RunModels } from './run-models';
import type { RunServices } from './services';
import { workspaceHostFor } from './workspace-host';

export const NO_PROGRESS: Progress = { draft: undefined, retry: undefined, download: undefined, collected: undefined };

/** The agents of one run. Each has its own driver and transcript; all have one gate, one Stop and one set of limits. */
export class RunAgents {
  /** By agent id. */
  readonly workspaces = new Map<string, Workspace>();
  private readonly dismissals: Promise<unknown>[] = [];
  private model?: Promise<Model>;

  constructor(
    private readonly conversation: Conversation,
    private readonly services: RunServices,
    private readonly shared: Pick<Run, 'gate' | 'signal' | 'limits' | 'checkpoint'>,
    private readonly models: RunModels,
  ) {}

  /** Gives an agent tabs of its own, and a driver. */
  async open(journal: Journal, state: WorkspaceState, createDriver: CreateDriver): Promise<Run> {
    const workspace: Workspace = new Workspace(
      state,
      workspaceHostFor(journal, () => run, this.conversation, this.services),
    );
    const run = await this.runFor(journal, workspace, createDriver);
    this.workspaces.set(journal.agent, workspace);
    workspace.host.save(state);
    await workspace.open();
    return run;
  }

  /** Resolves once the pages are as they were before the run. */
  async release(): Promise<void> {
    const isStopped = this.shared.signal.aborted;
    await Promise.allSettled([this.workspaces.get(MAIN_AGENT)?.close({ isStopped }), ...this.dismissals]);
  }

  private async runFor(journal: Journal, workspace: Workspace, createDriver: CreateDriver): Promise<Run> {
    const { conversation, shared } = this;
    const { store } = this.services;
    const driver = await createDriver({
      journal,
      workspace,
      store,
      signal: shared.signal,
      model: async () => {
        this.model ??= this.models.connectActive();
        return shared.limits.metered(await unlessAborted(shared.signal, this.model), journal);
      },
      onProgress(progress) {
        if (journal.agent === MAIN_AGENT) conversation.setLive({ ...NO_PROGRESS, ...progress });
        else if (progress.draft === undefined)
          conversation.setLive({ retry: progress.retry, collected: progress.collected });
      },
      runChild: (child) => this.runChild(journal, workspace, child),
    });
    return { ...shared, driver, journal, cards: conversation.cards };
  }

  private runChild(parent: Journal, workspace: Workspace, child: ChildAgent): Promise<Ending> {
    const { id, createDriver, hasOwnTabs, maxSteps, ...brief } = child;
    return runChild({ journal: parent, signal: this.shared.signal }, id, brief, async (journal) => {
      try {
        const run = hasOwnTabs
          ? await this.open(journal, await this.tabsFor(id), createDriver)
          : await this.runFor(journal, workspace, createDriver);
        return await runAgent(maxSteps ? withStepLimit(run, maxSteps) : run);
      } finally {
        this.dismissals.push(this.dismiss(id).catch(ignore));
      }
    });
  }

  private async tabsFor(delegate: string): Promise<WorkspaceState> {
    const { workspaces } = await this.services.store.conversations.head(this.conversation.id);
    if (workspaces[delegate]) return workspaceStateSchema.parse(workspaces[delegate]);
    const tab = await openBackgroundTab(this.workspaces.get(MAIN_AGENT)?.state.tabs ?? []);
    return workspaceStateSchema.parse({ current: tab, tabs: [tab] });
  }

  private async dismiss(child: string): Promise<void> {
    const workspace = this.workspaces.get(child);
    await workspace?.close({ isStopped: this.shared.signal.aborted });
    this.workspaces.delete(child);
    await Promise.allSettled(workspace?.state.tabs.map((tab) => browser.tabs.remove(tab)) ?? []);
  }
}

function withStepLimit(run: Run, maxSteps: number): Run {
  const { events, agent } = run.journal;
  const spent: Ending = { reason: 'limit', limit: 'steps', ...asMessage(msg('agentOutOfSteps', maxSteps)) };
  return { ...run, checkpoint: async () => (turnsOf(events, agent).length < maxSteps ? run.checkpoint(run) : spent) };
}
