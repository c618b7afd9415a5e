import browser from 'webextension-polyfill';
import { defineTool, type ToolContext } from '../actions/context';
import { intentToOpen, loadPage, prepareToLeave, webAddressOf } from '../actions/navigation';
import { readBack } from '../actions/read-back';
import { EVERY_ROLE, type Outcome, type Plan, type RunningCall } from '../agent/tool';
import { type MessageKey, msg } from '../i18n/messages';
import { shownAddress } from '../i18n/quote';
import { addressOpenedBy } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { unlessAborted } from '../lib/waiting';
import { z } from '../lib/zod';
import { maskParameters } from '../safety/secrets/recognise';
import { existing } from '../tabs/groups';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { TaskTab } from '../tabs/task-tab';
import type { Workspace } from '../tabs/workspace';

const LABELS = new Map<string, MessageKey>([
  ['list', 'stepListTabs'],
  ['switch', 'stepSwitchTab'],
  ['close', 'stepCloseTab'],
]);

export const tabs = defineTool({
  name: 'tabs',
  description: "List, open, switch to or close this task's tabs. Opening switches too.",
  parameters: z.object({
    action: z.enum(['list', 'open', 'switch', 'close']),
    tab: z.coerce.number().optional(),
    url: z.string().optional(),
  }),
  roles: EVERY_ROLE,
  chains: true,
  label({ action = '', url }) {
    const key = LABELS.get(action);
    return key ? msg(key) : msg('stepOpenTab', shownAddress(url));
  },
  routineSteps({ action }, record) {
    // Closing a tab other than the current one changes nothing for the steps that follow.
    if (action === 'list' || (action === 'close' && !record.result?.navigated)) return [];
    return [{ type: 'tabs', action, url: addressOpenedBy(record) }];
  },
  plan({ action, tab, url }, context) {
    const { workspace } = context;
    if (action === 'list') return { intent: { kind: 'read' }, run: () => list(workspace) };
    if (action === 'open') return planOpening(context, url);
    if (action === 'switch' && tab === undefined) throw new Failure('Say which `tab`.', 'Use "list" to see them.');
    const target = workspace.tabById(tab ?? workspace.tabId);
    if (!target)
      throw new Failure(`This task has no such tab. Its tabs are: ${workspace.state.tabs.join(', ') || 'none'}.`);
    return action === 'switch' ? planSwitch(context, target) : planClosing(context, target);
  },
});

async function list(workspace: Workspace): Promise<Outcome> {
  const open = await existing(workspace.state.tabs);
  const lines = open.map(({ id, url = '', title = '' }) => {
    const current = id === workspace.tabId ? ' (current)' : '';
    const page = isReadable(workspace, url)
      ? `${JSON.stringify(maskParameters(title).slice(0, 100))} ${maskParameters(url).slice(0, 200)}`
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

async function planOpening(context: ToolContext, written: string | undefined): Promise<Plan> {
  if (!written) throw new Failure('Give the `url` to open.');
  const { workspace } = context;
  const url = webAddressOf(written);
  return {
    intent: await intentToOpen(context, url),
    async run(call) {
      const [earlier, tabId] = [workspace.tabId, await workspace.openTab()];
      workspace.switchTo(tabId);
      call.details.push({ kind: 'tab', change: 'opened', tab: tabId });
      const outcome = await loadPage(context, call, () => workspace.load(tabId, url));
      // Left on an error page, a small model forgets where it came from.
      if (outcome.failed && workspace.tabById(earlier))
        call.details.push({ kind: 'hint', text: `Your earlier page is in tab ${earlier}. Use tabs to switch to it.` });
      return outcome;
    },
  };
}

function planSwitch(context: ToolContext, { id, navigation }: TaskTab): Plan {
  return {
    intent: { kind: 'read' },
    async run(call) {
      await unlessAborted(call.signal, navigation.arrived(TOP_FRAME));
      return switchTo(context, call, id, navigation.since(0, TOP_FRAME));
    },
  };
}

function planClosing(context: ToolContext, tab: TaskTab): Plan {
  const { workspace } = context;
  const next = workspace.state.tabs.findLast((id) => id !== tab.id);
  if (next === undefined) throw new Failure("This is the task's only tab, so it stays open.");
  return {
    intent: { kind: 'read' },
    once: true,
    async run(call) {
      await prepareToLeave(context, call, tab);
      await browser.tabs.remove(tab.id);
      call.details.push({ kind: 'tab', change: 'closed', tab: tab.id });
      return workspace.tabId === tab.id ? switchTo(context, call, next) : {};
    },
  };
}

async function switchTo(context: ToolContext, call: RunningCall, tab: number, load?: Load): Promise<Outcome> {
  context.workspace.switchTo(tab);
  call.details.push({ kind: 'tab', change: 'switched', tab });
  return { ...(await readBack(context, call, { load, afresh: true })), navigated: true };
}
