import browser from 'webextension-polyfill';
import type { ToolContext } from '../../actions/context';
import { askModel } from '../../agent/ask-model';
import { isSmall, resultBudgetOf } from '../../agent/budget';
import { runChild } from '../../agent/child';
import { handOff } from '../../agent/compaction';
import type { Journal } from '../../agent/journal';
import { runAgent } from '../../agent/loop';
import type { Model, Progress } from '../../agent/model';
import type { Agent, Run } from '../../agent/run';
import { withSources } from '../../agent/sources';
import { currentRun, eventsOf, lastOf } from '../../journal/runs';
import { type Ending, MAIN_AGENT } from '../../protocol/events';
import { siteOf } from '../../safety/sites/sites';
import { openBackgroundTab, Workspace, type WorkspaceState, workspaceStateSchema } from '../../tabs/workspace';
import type { Conversation } from '../conversations/conversation';
import { agentFor, type Role } from '../drivers/agents';
import { briefingFor, saveMemory } from '../drivers/memories';
import { observe } from '../drivers/observe';
import { replaying } from '../drivers/routine';
import { revealSecrets } from './secrets';
import type { RunServices } from './services';
import { workspaceHostFor } from './workspace-host';

export const NO_PROGRESS: Progress = { draft: undefined, retry: undefined, download: undefined };

/** The agents of one run. Each has its own tabs, tools and transcript; all have one gate, one Stop and one set of limits. */
export class RunAgents {
  /** By agent id. */
  readonly workspaces = new Map<string, Workspace>();
  private readonly dismissals: Promise<unknown>[] = [];

  constructor(
    private readonly conversation: Conversation,
    private readonly services: RunServices,
    private readonly shared: Pick<Run, 'gate' | 'signal' | 'checkpoint'>,
  ) {}

  /** Gives one agent its tabs and tools. */
  async equip(journal: Journal, state: WorkspaceState, model: Model): Promise<Run> {
    const { conversation } = this;
    const run: Run = {
      ...this.shared,
      journal,
      model,
      cards: conversation.cards,
      agent: () => cast(roleOf(journal)),
      propose: askModel,
      observe: () => observe(journal, context),
      onProgress(progress) {
        if (journal.agent === MAIN_AGENT) conversation.setLive({ ...NO_PROGRESS, ...progress });
        else if (progress.draft === undefined) conversation.setLive({ retry: progress.retry });
      },
    };
    const workspace = new Workspace(state, workspaceHostFor(run, conversation, this.services));
    const context = this.contextFor(run, workspace);
    const cast = this.caster(context, model);
    this.workspaces.set(journal.agent, workspace);
    workspace.host.save(state);
    await workspace.open();
    const routine = journal.agent === MAIN_AGENT && lastOf(currentRun(journal.events), 'routine_started');
    return routine ? replaying(run, context, routine) : run;
  }

  /** Runs the loop. A researcher's answer gets its sources from the journal. */
  async work(run: Run): Promise<Ending> {
    const ending = await runAgent(run);
    if (roleOf(run.journal) === 'operator') return ending;
    return withSources(ending, run.journal, this.services.store.settings.current.searchUrl);
  }

  /** Resolves once the pages are as they were before the run. */
  async release(): Promise<void> {
    await Promise.allSettled([this.workspaces.get(MAIN_AGENT)?.close(), ...this.dismissals]);
  }

  private contextFor(run: Run, workspace: Workspace): ToolContext {
    const { store } = this.services;
    return {
      workspace,
      blobs: store.blobs,
      get resultBudget() {
        return resultBudgetOf(run.model);
      },
      attachments: () => eventsOf(run.journal.events, 'user_message').flatMap(({ files }) => files),
      revealSecrets: async (value, url) => revealSecrets(value, url, store.secrets.current),
      team: {
        searchUrl: store.settings.current.searchUrl,
        currentSite: async () => siteOf((await browser.tabs.get(workspace.tabId)).url ?? ''),
        saveMemory: (memory) => saveMemory(store, memory),
        delegate: (task, call, index) => this.delegate(run, task, call, `${call}.${index + 1}`),
        handOff: (to, summary) => handOff(run, to, summary),
      },
    };
  }

  /** Keeps an agent as it was first made, so that its prompt stays the same, unless the window proves smaller. */
  private caster(context: ToolContext, model: Model): (role: Role) => Agent {
    let latest: { role: Role; isCompact: boolean; agent: Agent } | undefined;
    return (role) => {
      const isCompact = latest?.isCompact || isSmall(model);
      if (latest?.role !== role || latest.isCompact !== isCompact) {
        const briefing = briefingFor(role, model, this.services.store);
        latest = {
          role,
          isCompact,
          agent: agentFor(role, { context, isCompact, seesImages: model.seesImages, briefing }),
        };
      }
      return latest.agent;
    };
  }

  private delegate(parent: Run, task: string, call: string, id: string): Promise<Ending> {
    return runChild(parent, id, { name: 'researcher', task, call }, async (journal) => {
      try {
        return await this.work(await this.equip(journal, await this.tabsFor(id), parent.model));
      } finally {
        this.dismissals.push(this.dismiss(id).catch(() => undefined));
      }
    });
  }

  private async tabsFor(delegate: string): Promise<WorkspaceState> {
    const { workspaces } = await this.services.store.conversations.head(this.conversation.id);
    if (workspaces[delegate]) return workspaceStateSchema.parse(workspaces[delegate]);
    const tab = await openBackgroundTab(this.workspaces.get(MAIN_AGENT)?.state.tabs ?? []);
    return workspaceStateSchema.parse({ current: tab, tabs: [tab] });
  }

  private async dismiss(delegate: string): Promise<void> {
    const workspace = this.workspaces.get(delegate);
    await workspace?.close();
    this.workspaces.delete(delegate);
    await Promise.allSettled(workspace?.state.tabs.map((tab) => browser.tabs.remove(tab)) ?? []);
  }
}

/** Every run starts with the operator. */
function roleOf({ agent, events }: Journal): Role {
  if (agent !== MAIN_AGENT) return 'delegate';
  return lastOf(currentRun(events), 'handed_off')?.to === 'researcher' ? 'researcher' : 'operator';
}
