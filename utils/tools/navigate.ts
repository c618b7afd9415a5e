import browser from 'webextension-polyfill';
import { defineTool, type ToolContext } from '../actions/context';
import { finishWrites, intentToOpen, loadPage, prepareToLeave, webAddressOf } from '../actions/navigation';
import { EVERY_ROLE, type Plan } from '../agent/tool';
import { type MessageKey, msg } from '../i18n/messages';
import { shownAddress } from '../i18n/quote';
import { addressOpenedBy } from '../journal/call-records';
import { isWebUrl, withoutFragment } from '../lib/addresses';
import { Failure } from '../lib/failure';
import { ignore } from '../lib/waiting';
import { z } from '../lib/zod';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';

const HISTORY_LABELS = new Map<string, MessageKey>([
  ['back', 'stepBack'],
  ['forward', 'stepForward'],
  ['reload', 'stepReload'],
]);

const wordOf = (to: string) => to.trim().toLowerCase();

export const navigate = defineTool({
  name: 'navigate',
  description: 'Load a page in the current tab, and get its view.',
  parameters: z.object({ to: z.string().min(1).describe('A URL, "back", "forward" or "reload"') }),
  roles: EVERY_ROLE,
  label({ to = '' }) {
    const key = HISTORY_LABELS.get(wordOf(to));
    return key ? msg(key) : msg('stepOpen', shownAddress(to));
  },
  routineSteps: ({ to }, record) => [
    { type: 'navigate', to: HISTORY_LABELS.has(wordOf(to)) ? to : (addressOpenedBy(record) ?? to) },
  ],
  async plan({ to }, context) {
    const { workspace } = context;
    const word = wordOf(to);
    if (word === 'back' || word === 'forward') {
      return { ...planLoad(context, { kind: 'read' }, () => traverse(workspace, word)), once: true };
    }
    const here = (await browser.tabs.get(workspace.tabId).catch(ignore))?.url;
    if (word === 'reload') {
      if (!here || !isWebUrl(here)) throw new Failure('There is no web page to reload.', 'Navigate to a URL.');
      // The browser's own reload would send again the form that this page may have come from. With its fragment,
      // the address would only scroll, but the fragment may name the record that is open.
      const isRoute = /#./.test(here);
      const reload = () =>
        isRoute ? reloadRoute(workspace, here) : workspace.load(workspace.tabId, withoutFragment(here));
      return planLoad(context, { kind: 'navigate', url: here }, reload);
    }
    const url = webAddressOf(to, here);
    const load = () => workspace.load(workspace.tabId, url);
    const isInDocument = url.includes('#') && withoutFragment(url) === withoutFragment(here ?? '');
    return planLoad(context, await intentToOpen(context, url), load, isInDocument ? finishWrites : prepareToLeave);
  },
});

function planLoad(
  context: ToolContext,
  intent: Plan['intent'],
  start: () => Promise<unknown>,
  prepare = prepareToLeave,
): Plan {
  const { workspace } = context;
  return {
    intent,
    async run(call) {
      if (intent.kind === 'navigate' && !workspace.tabById(workspace.tabId))
        workspace.switchTo(await workspace.openTab());
      await prepare(context, call, workspace.tab);
      return loadPage(context, call, start);
    },
  };
}

/** Loads the document by GET, then returns to the route. */
async function reloadRoute(workspace: Workspace, url: string): Promise<void> {
  const { navigation } = workspace.tab;
  const { turn } = navigation;
  await workspace.load(workspace.tabId, withoutFragment(url));
  await navigation.started(turn);
  await navigation.arrived(TOP_FRAME);
  await workspace.load(workspace.tabId, url);
}

/** Chrome's own Back skips the pages that no person touched, so the page is asked to go wherever it can be. */
async function traverse(workspace: Workspace, way: 'back' | 'forward'): Promise<void> {
  const top = workspace.tab.existingLink(TOP_FRAME);
  if (top) await top.call('traverse', { delta: way === 'back' ? -1 : 1 }).catch(ignore);
  else await browser.tabs[way === 'back' ? 'goBack' : 'goForward'](workspace.tabId).catch(ignore);
}
