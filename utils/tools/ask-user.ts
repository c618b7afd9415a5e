import { defineTool } from '../actions/context';
import { Denied } from '../agent/tool';
import { z } from '../lib/zod';

const MAX_CHOICES = 12;

export const askUser = defineTool(() => ({
  name: 'ask_user',
  description: 'Ask the user a question and wait for the answer.',
  parameters: z.object({ question: z.string().min(1), choices: z.array(z.string()).max(MAX_CHOICES).optional() }),
  plan: ({ question, choices = [] }) => ({
    intent: { kind: 'read' },
    async run(step) {
      const answer = await step.ask({ kind: 'question', question, choices });
      if (answer.choice !== 'reply') throw new Denied('The user did not answer. Finish with what you have.');
      return { text: `The user answered: ${answer.text}` };
    },
  }),
}));
