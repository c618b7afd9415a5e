import { defineTool } from '../actions/context';
import { EVERY_ROLE } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';

export const finish = defineTool({
  name: 'finish',
  description: 'End the task with your answer to the user, in Markdown.',
  parameters: z.object({ answer: z.string(), outcome: z.enum(['done', 'partial', 'blocked']).optional() }),
  roles: EVERY_ROLE,
  label: () => msg('stepFinish'),
  routineSteps: () => [],
  plan: ({ answer, outcome = 'done' }) => ({
    intent: { kind: 'read' },
    run: () => ({ text: 'Finished.', ending: { reason: 'finished', answer, outcome } }),
  }),
});
