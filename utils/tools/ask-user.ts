import { defineTool } from '../actions/context';
import { ACTING_ROLES, Denied, planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { z } from '../lib/zod';

const MAX_CHOICES = 12;

export const askUser = defineTool({
  name: 'ask_user',
  description: 'Ask the user a question and wait for the answer.',
  parameters: z.object({ question: z.string().min(1), choices: z.array(z.string()).max(MAX_CHOICES).optional() }),
  roles: ACTING_ROLES,
  label: ({ question }) => msg('stepAsk', quoted(question)),
  routineSteps: () => [],
  plan: planRead(async ({ question, choices = [] }, _, call) => {
    const answer = await call.ask({ kind: 'question', question, choices });
    if (answer.choice !== 'reply') throw new Denied('The user did not answer. Finish with what you have.');
    return { text: `The user answered: ${answer.text}` };
  }),
});
