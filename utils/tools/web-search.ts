import browser from 'webextension-polyfill';
import { defineTool } from '../actions/context';
import { z } from '../lib/zod';
import { BLANK } from '../tabs/opening';
import { navigate } from './navigate';
import { tabs } from './tabs';

export const webSearch = defineTool((context) => ({
  name: 'web_search',
  description: 'Search the web, in a background tab that becomes the current one. Click a result to open it.',
  parameters: z.object({ query: z.string().trim().min(1).max(400) }),
  async plan({ query }) {
    const [before = '', ...after] = context.team.searchUrl.split('%s');
    const url = [before, ...after].join(encodeURIComponent(query.toWellFormed()));
    const here = (await browser.tabs.get(context.workspace.tabId).catch(() => undefined))?.url;
    const isSpare = here === BLANK || here?.startsWith(before);
    return isSpare ? navigate(context).plan({ to: url }) : tabs(context).plan({ action: 'open', url });
  },
}));
