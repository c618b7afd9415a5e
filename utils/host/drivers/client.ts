import type { Journal } from '../../agent/journal';
import type { Driver } from '../../agent/run';
import { type Tool, withContext } from '../../agent/tool';
import { currentRun, lastOf } from '../../journal/runs';
import { ignore } from '../../lib/waiting';
import { readView } from '../../tabs/reading/view';
import { CLIENT_TOOLS } from '../../tools';
import type { Inbox } from '../clients/inbox';
import type { DriverEnvironment } from './environment';
import { modelDriver } from './model';
import { runScript } from './script';
import { DEFAULT_RESULT_BUDGET, toolContextFor } from './tool-context';

/** An outside client chooses the calls, one at a time. */
export async function clientDriver(environment: DriverEnvironment, inbox: Inbox): Promise<Driver> {
  const { journal, signal, store, workspace } = environment;
  const context = toolContextFor(environment, () => DEFAULT_RESULT_BUDGET, {
    delegate: (task, call) =>
      environment.runChild({
        id: `${call}.task`,
        name: 'operator',
        task,
        call,
        maxSteps: store.settings.current.limits.steps,
        createDriver: (own) => modelDriver(own, 'assistant'),
      }),
    runScript: (code, call) => runScript(environment, code, call),
    seesImages: true,
  });
  const all = withContext(CLIENT_TOOLS, context);
  let tools = all;

  /** Refs end with their run, so a client that comes back to its page needs new ones. */
  async function showPage(): Promise<void> {
    const view = await readView(workspace, DEFAULT_RESULT_BUDGET).catch(ignore);
    if (view) await journal.append({ type: 'note', source: 'page', text: view.text, url: view.url });
  }

  return {
    tools: () => tools,
    async propose() {
      const [began, seen] = [Date.now(), heardByClient(journal)];
      const { call, cancelled } = await inbox.take(signal);
      if (!lastOf(currentRun(journal.events), 'reply')) await showPage();
      tools = all.map((tool) => cancellable(tool, cancelled));
      await journal.append({
        type: 'reply',
        chosenBy: 'client',
        text: '',
        calls: [call],
        ms: Date.now() - began,
        seen,
      });
    },
  };
}

/** A client hears of events only with a result. If the user has stepped in since the latest, its next call is skipped. */
function heardByClient({ events, agent }: Journal): number {
  const own = currentRun(events).filter((event) => event.agent === agent);
  // The message that opens the run is the client's own name.
  const latest = lastOf(own, 'call_result') ?? own.find(({ type }) => type === 'user_message');
  return latest ? latest.seq + 1 : events.length;
}

/** Lets one call be cut short while its run goes on, and with that its refs. */
function cancellable(tool: Tool, cancelled: AbortSignal): Tool {
  return {
    ...tool,
    async plan(args) {
      const plan = await tool.plan(args);
      cancelled.throwIfAborted();
      return {
        ...plan,
        run(call) {
          cancelled.throwIfAborted();
          return plan.run({ ...call, signal: AbortSignal.any([call.signal, cancelled]) });
        },
      };
    },
  };
}
