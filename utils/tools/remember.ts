import browser from 'webextension-polyfill';
import { defineTool } from '../actions/context';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { siteOf } from '../safety/sites/sites';

const LONGEST_NOTE = 500;

export const remember = defineTool({
  name: 'remember',
  description: 'Note a fact that you will need later. Old steps get dropped from a long task; notes stay.',
  parameters: z.object({
    text: z.string().trim().min(1).max(LONGEST_NOTE),
    scope: z.enum(['task', 'site', 'user']).optional().describe('task (default). site, user: for future tasks too'),
  }),
  roles: ['operator', 'researcher', 'delegate'],
  label: ({ text }) => msg('stepNote', quoted(text)),
  routineSteps: () => [],
  async plan({ text, scope = 'task' }, { workspace, saveMemory }) {
    if (scope === 'task') return { intent: { kind: 'read' }, run: () => ({ text: 'Noted.', note: text }) };
    const site = scope === 'site' ? siteOf((await browser.tabs.get(workspace.tabId)).url ?? '') : undefined;
    if (site === '') throw new Failure('This tab shows no site.', 'Open the site first, or use another scope.');
    return {
      intent: { kind: 'memory', text, site },
      async run() {
        await saveMemory({ text, site });
        return { text: 'Saved for future tasks.', note: text };
      },
    };
  },
});
