import { askModel } from '../../agent/ask-model';
import { isSmall, resultBudgetOf } from '../../agent/budget';
import { handOff } from '../../agent/compaction';
import type { Journal } from '../../agent/journal';
import type { Agent, ModelRun } from '../../agent/model';
import type { Driver } from '../../agent/run';
import { withSources } from '../../agent/sources';
import type { Role } from '../../agent/tool';
import { currentRun, eventsOf, lastOf } from '../../journal/runs';
import { messageOf } from '../../lib/failure';
import { readView } from '../../tabs/reading/view';
import type { Workspace } from '../../tabs/workspace';
import { agentFor, isResearcher } from './agents';
import type { DriverEnvironment } from './environment';
import { briefingFor, recallSite } from './memories';
import { runScript } from './script';
import { toolContextFor } from './tool-context';

/** A model chooses the calls. Without a `fixedRole`, it is the operator until it hands off. */
export async function modelDriver(environment: DriverEnvironment, fixedRole?: Role): Promise<Driver> {
  const { journal, signal, store, workspace, onProgress } = environment;
  const model = await environment.model();
  const role = () => fixedRole ?? roleIn(journal);
  const observe = () => showPage(journal, workspace, resultBudgetOf(model));
  const context = toolContextFor(environment, () => resultBudgetOf(model), {
    delegate: (task, call, index) =>
      environment.runChild({
        id: `${call}.${index + 1}`,
        name: 'researcher',
        task,
        call,
        hasOwnTabs: true,
        createDriver: (own) => modelDriver(own, 'delegate'),
      }),
    runScript: (code, call) => runScript(environment, code, call),
    seesImages: model.seesImages,
    handOff: (to, summary) => handOff({ journal, model, observe }, to, summary),
  });

  // An agent stays as it was first made, so that its prompt does, unless the window proves smaller.
  let latest: { role: Role; isCompact: boolean; agent: Agent } | undefined;
  function agent(): Agent {
    const wanted = { role: role(), isCompact: latest?.isCompact || isSmall(model) };
    if (latest?.role !== wanted.role || latest.isCompact !== wanted.isCompact) {
      const briefing = briefingFor(wanted.role, model, store);
      latest = { ...wanted, agent: agentFor({ ...wanted, seesImages: model.seesImages, briefing }, context) };
    }
    return latest.agent;
  }

  const run: ModelRun = { journal, signal, model, agent, observe, onProgress };
  return {
    tools: () => agent().tools,
    isReadOnly: () => isResearcher(role()),
    async propose() {
      if (needsToLook(journal)) await observe();
      await recallSite(run, store.settings.current.memories);
      await askModel(run);
    },
    // A researcher's answer gets its sources from the journal.
    conclude: (ending) => (isResearcher(role()) ? withSources(ending, journal, context.searchUrl) : ending),
  };
}

function roleIn({ events }: Journal): Role {
  return lastOf(currentRun(events), 'handed_off')?.to === 'researcher' ? 'researcher' : 'operator';
}

/** Tells an agent what its tab shows, or why that cannot be read. */
async function showPage(journal: Journal, workspace: Workspace, budget: number): Promise<void> {
  const note = await readView(workspace, budget).then(
    ({ text, url }) => ({ source: 'page', text, url }) as const,
    (error) => ({ source: 'errand', text: messageOf(error) }) as const,
  );
  await journal.append({ type: 'note', ...note });
}

/** When a run begins, and when the user hands the page back. */
function needsToLook({ events, agent }: Journal): boolean {
  const handovers = eventsOf(events, 'card_raised').filter(({ card, call }) => card.kind === 'handover' && !call);
  const userHadPage = events.findLastIndex(
    (event) =>
      event.type === 'run_started' || (event.type === 'card_closed' && handovers.some(({ id }) => id === event.id)),
  );
  return !events.slice(userHadPage).some((event) => {
    if (event.agent !== agent) return false;
    return event.type === 'note' ? event.source === 'page' : event.type === 'reply' && event.seen > userHadPage;
  });
}
