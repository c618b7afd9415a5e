import browser from 'webextension-polyfill';
import { z } from '../protocol/zod';
import { BLANK } from '../tabs/opening';
import { defineTool } from './kit';
import { navigate } from './navigate';
import { tabs } from './tabs';

export const webSearch = defineTool((kit) => ({
  name: 'web_search',
  description: 'Search the web, in a background tab that becomes the current one. Click a result to open it.',
  parameters: z.object({ query: z.string().trim().min(1).max(400) }),
  async plan({ query }) {
    const [before = '', ...after] = kit.team.searchUrl.split('%s');
    const url = [before, ...after].join(encodeURIComponent(query.toWellFormed()));
    const here = (await browser.tabs.get(kit.workspace.tabId).catch(() => undefined))?.url;
    const isSpare = here === BLANK || here?.startsWith(before);
    return isSpare ? navigate(kit).plan({ to: url }) : tabs(kit).plan({ action: 'open', url });
  },
}));
