import browser from 'webextension-polyfill';
import { defineTool } from '../actions/context';
import { EVERY_ROLE } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { addressOpenedBy } from '../journal/call-records';
import { z } from '../lib/zod';
import { BLANK } from '../tabs/opening';
import { navigate } from './navigate';
import { tabs } from './tabs';

export const webSearch = defineTool({
  name: 'web_search',
  description: 'Search the web, in a background tab that becomes the current one. Click a result to open it.',
  parameters: z.object({ query: z.string().trim().min(1).max(400) }),
  roles: EVERY_ROLE,
  label: ({ query }) => msg('stepSearch', quoted(query)),
  routineSteps: ({ query }, record) => [{ type: 'navigate', to: addressOpenedBy(record) ?? query }],
  async plan({ query }, context) {
    const [before = '', ...after] = context.searchUrl.split('%s');
    const url = [before, ...after].join(encodeURIComponent(query.toWellFormed()));
    const here = (await browser.tabs.get(context.workspace.tabId).catch(() => undefined))?.url;
    const isSpare = here === BLANK || here?.startsWith(before);
    return isSpare ? navigate.plan({ to: url }, context) : tabs.plan({ action: 'open', url }, context);
  },
});
