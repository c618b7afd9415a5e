import { defineTool } from '../actions/context';
import { EVERY_ROLE, planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';
import { nextPart } from '../tabs/reading/parts';
import { readView, readWhole } from '../tabs/reading/view';

export const readPage = defineTool({
  name: 'read_page',
  description: 'Read the current tab, PDFs too. Actions already report what changed.',
  parameters: z.object({
    scope: z.enum(['view', 'page']).optional().describe('view (default): what is on screen. page: all of it'),
    ref: z.string().optional().describe('Only this element, or the section under this heading'),
    cursor: z.string().optional().describe('From the previous part'),
  }),
  roles: EVERY_ROLE,
  onlyReads: true,
  showsPage: true,
  label: () => msg('stepRead'),
  routineSteps: () => [],
  plan: planRead(async ({ scope, ref, cursor }, { workspace, resultBudget }) => {
    if (cursor) return nextPart(workspace.lastRead, cursor, resultBudget);
    if (ref || scope === 'page') return readWhole(workspace, resultBudget, ref || undefined);
    const { text, url } = await readView(workspace, resultBudget);
    return { text, url };
  }),
});
