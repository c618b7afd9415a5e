import { defineTool } from '../actions/context';
import { ACTING_ROLES, planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';
import { readView } from '../tabs/reading/view';

export const handOver = defineTool({
  name: 'hand_over',
  description: 'Let the user do something on the page, such as a login or a CAPTCHA, and go on afterwards.',
  parameters: z.object({ need: z.string().min(1) }),
  roles: ACTING_ROLES,
  label: () => msg('stepHandOver'),
  routineSteps: ({ need }) => [{ type: 'hand_over', need }],
  plan: planRead(async ({ need }, { workspace, resultBudget }, call) => {
    await call.ask({ kind: 'handover', cause: 'asked', need });
    call.signal.throwIfAborted();
    const { text, url } = await readView(workspace, resultBudget);
    return { text: `The user handed the page back.\n${text}`, url, navigated: true };
  }),
});
