import { defineTool } from '../actions/context';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';

const LONGEST_NOTE = 500;

export const remember = defineTool(({ team }) => ({
  name: 'remember',
  description: 'Note a fact that you will need later. Old steps get dropped from a long task; notes stay.',
  parameters: z.object({
    text: z.string().trim().min(1).max(LONGEST_NOTE),
    scope: z.enum(['task', 'site', 'user']).optional().describe('task (default). site, user: for future tasks too'),
  }),
  async plan({ text, scope = 'task' }) {
    if (scope === 'task') return { intent: { kind: 'read' }, run: () => ({ text: 'Noted.', note: text }) };
    const site = scope === 'site' ? await team.currentSite() : undefined;
    if (site === '') throw new Failure('This tab shows no site. Open the site first, or use another scope.');
    return {
      intent: { kind: 'memory', text, site },
      async run() {
        await team.saveMemory({ text, site });
        return { text: 'Saved for future tasks.', note: text };
      },
    };
  },
}));
