import { defineTool } from '../actions/context';
import { z } from '../lib/zod';

export const finish = defineTool(() => ({
  name: 'finish',
  description: 'End the task with your answer to the user, in Markdown.',
  parameters: z.object({ answer: z.string(), outcome: z.enum(['done', 'partial', 'blocked']).optional() }),
  plan: ({ answer, outcome = 'done' }) => ({
    intent: { kind: 'read' },
    run: () => ({ text: 'Finished.', ending: { reason: 'finished', answer, outcome } }),
  }),
}));
