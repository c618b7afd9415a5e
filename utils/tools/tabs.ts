import browser from 'webextension-polyfill';
import { defineTool, type ToolContext } from '../actions/context';
import { leaving, travel, webAddressOf } from '../actions/navigation';
import { reportAftermath } from '../actions/read-back';
import type { Outcome, Plan } from '../agent/tool';
import { Failure } from '../lib/failure';
import { unlessAborted } from '../lib/waiting';
import { z } from '../lib/zod';
import { existing } from '../tabs/groups';
import { TOP_FRAME } from '../tabs/page-calls';
import type { TaskTab } from '../tabs/task-tab';
import type { Workspace } from '../tabs/workspace';

export const tabs = defineTool((context) => ({
  name: 'tabs',
  description: "List, open, switch to or close this task's tabs. Opening switches too.",
  parameters: z.object({
    action: z.enum(['list', 'open', 'switch', 'close']),
    tab: z.coerce.number().optional(),
    url: z.string().optional(),
  }),
  plan({ action, tab, url }) {
    const { workspace } = context;
    if (action === 'list') return { intent: { kind: 'read' }, run: () => list(workspace) };
    if (action === 'open') return planOpening(context, url);
    if (action === 'switch' && tab === undefined) throw new Failure('Say which `tab`. Use "list" to see them.');
    const target = workspace.tabById(tab ?? workspace.tabId);
    if (!target)
      throw new Failure(`This task has no such tab. Its tabs are: ${workspace.state.tabs.join(', ') || 'none'}.`);
    return action === 'switch' ? planSwitch(context, target) : planClosing(context, target);
  },
}));

async function list(workspace: Workspace): Promise<Outcome> {
  const open = await existing(workspace.state.tabs);
  const lines = open.map(({ id, url = '', title = '' }) => {
    const current = id === workspace.tabId ? ' (current)' : '';
    const page = isReadable(workspace, url)
      ? `${JSON.stringify(title.slice(0, 100))} ${url.slice(0, 200)}`
      : 'may not be read';
    return `tab ${id}${current}: ${page}`;
  });
  const url = open.find(({ id }) => id === workspace.tabId)?.url ?? open[0]?.url;
  return { text: lines.join('\n') || 'This task has no tab left. Use navigate to open one.', url };
}

function isReadable(workspace: Workspace, url: string): boolean {
  try {
    workspace.host.checkReadable(url);
    return true;
  } catch {
    return false;
  }
}

function planOpening(context: ToolContext, written: string | undefined): Plan {
  if (!written) throw new Failure('Give the `url` to open.');
  const { workspace } = context;
  const url = webAddressOf(written);
  return {
    intent: { kind: 'navigate', url },
    async run(step) {
      const tabId = await workspace.openTab();
      workspace.switchTo(tabId);
      return travel(context, step, () => workspace.load(tabId, url), [`Opened tab ${tabId}.`]);
    },
  };
}

function planSwitch(context: ToolContext, { id, navigation }: TaskTab): Plan {
  return {
    intent: { kind: 'read' },
    async run({ signal }) {
      context.workspace.switchTo(id);
      await unlessAborted(signal, navigation.arrived(TOP_FRAME));
      const load = navigation.since(0, TOP_FRAME);
      return {
        ...(await reportAftermath(context, { lines: [`Now in tab ${id}.`], load, afresh: true })),
        navigated: true,
      };
    },
  };
}

function planClosing(context: ToolContext, tab: TaskTab): Plan {
  const { workspace } = context;
  const next = workspace.state.tabs.findLast((id) => id !== tab.id);
  if (next === undefined) throw new Failure("This is the task's only tab, so it stays open.");
  const close = async (): Promise<Outcome> => {
    await browser.tabs.remove(tab.id);
    if (workspace.tabId !== tab.id) return { text: `Closed tab ${tab.id}.` };
    workspace.switchTo(next);
    const lines = [`Closed tab ${tab.id}. Now in tab ${next}.`];
    return { ...(await reportAftermath(context, { lines, afresh: true })), navigated: true };
  };
  return { intent: { kind: 'read' }, run: (step) => leaving(context, step, tab, close) };
}
