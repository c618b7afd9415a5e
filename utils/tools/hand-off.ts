import { defineTool } from '../actions/context';
import { z } from '../lib/zod';

const WHEN = {
  researcher: 'Pass the conversation to the read-only researcher, when the rest is research that needs sources.',
  operator: 'Pass the conversation to the operator, when the user needs something done on a page.',
};

export const handOffTo = (to: keyof typeof WHEN) =>
  defineTool(({ team }) => ({
    name: 'hand_off',
    description: WHEN[to],
    parameters: z.object({ summary: z.string().trim().min(1).max(8000).describe('What you found, and what is left') }),
    plan: ({ summary }) => ({
      intent: { kind: 'read' },
      async run() {
        await team.handOff(to, summary);
        return { text: `Handed to the ${to}.` };
      },
    }),
  }));
