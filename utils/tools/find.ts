import { defineTool } from '../actions/context';
import { EVERY_ROLE, planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { z } from '../lib/zod';
import { findOnPage } from '../tabs/reading/find';

export const find = defineTool({
  name: 'find',
  description: 'Search the whole page for controls and text. Add words of a row to pick one: "Delete Alice".',
  parameters: z
    .object({ text: z.string().max(500), role: z.string().max(40).optional().describe('Such as button or table') })
    .refine(({ text, role }) => text.trim() || role, {
      path: ['text'],
      message: 'Give the words to look for, or a role',
    }),
  roles: EVERY_ROLE,
  onlyReads: true,
  label: ({ text }) => msg('stepFind', quoted(text)),
  routineSteps: () => [],
  plan: planRead(async ({ text, role }, { workspace, resultBudget, share }) => {
    const { controls, ...found } = await findOnPage(workspace, { text, role }, resultBudget);
    share?.({ ref: controls[0]?.ref, controls });
    return found;
  }),
});
