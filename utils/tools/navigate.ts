import browser from 'webextension-polyfill';
import { defineTool, type ToolContext } from '../actions/context';
import { leaving, travel, webAddressOf } from '../actions/navigation';
import type { Plan } from '../agent/tool';
import { isWebUrl, withoutFragment } from '../lib/addresses';
import { Failure } from '../lib/failure';
import { ignore } from '../lib/waiting';
import { z } from '../lib/zod';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';

export const navigate = defineTool((context) => ({
  name: 'navigate',
  description: 'Load a page in the current tab, and get its view.',
  parameters: z.object({ to: z.string().min(1).describe('A URL, "back", "forward" or "reload"') }),
  async plan({ to }) {
    const { workspace } = context;
    const word = to.trim().toLowerCase();
    if (word === 'back' || word === 'forward') {
      return planTravel(context, { kind: 'read' }, () => traverse(workspace, word));
    }
    const here = (await browser.tabs.get(workspace.tabId).catch(ignore))?.url;
    if (word === 'reload') {
      if (!here || !isWebUrl(here)) throw new Failure('There is no web page to reload. Navigate to a URL.');
      // The browser's own reload would send again the form that this page may have come from. With its fragment,
      // the address would only scroll; a fragment that is a route must stay, and never follows a form.
      const isRoute = /#[/!]/.test(here);
      const reload = () =>
        isRoute ? reloadRoute(workspace, here) : workspace.load(workspace.tabId, withoutFragment(here));
      return planTravel(context, { kind: 'navigate', url: here }, reload);
    }
    const url = webAddressOf(to, here);
    return planTravel(context, { kind: 'navigate', url }, () => workspace.load(workspace.tabId, url));
  },
}));

function planTravel(context: ToolContext, intent: Plan['intent'], start: () => Promise<unknown>): Plan {
  const { workspace } = context;
  return {
    intent,
    async run(step) {
      if (intent.kind === 'navigate' && !workspace.tabById(workspace.tabId))
        workspace.switchTo(await workspace.openTab());
      return leaving(context, step, workspace.tab, () => travel(context, step, start));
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
  const top = [...workspace.tab.links].find(({ address }) => address.frameId === TOP_FRAME);
  if (top) await top.call('traverse', { delta: way === 'back' ? -1 : 1 }).catch(ignore);
  else await browser.tabs[way === 'back' ? 'goBack' : 'goForward'](workspace.tabId).catch(ignore);
}
