import { defineTool } from '../actions/context';
import { z } from '../lib/zod';
import { readView } from '../tabs/reading';

export const handOver = defineTool(({ workspace, resultBudget }) => ({
  name: 'hand_over',
  description: 'Let the user do something on the page, such as a login or a CAPTCHA, and go on afterwards.',
  parameters: z.object({ need: z.string().min(1) }),
  plan: ({ need }) => ({
    intent: { kind: 'read' },
    async run(step) {
      await step.ask({ kind: 'handover', cause: 'asked', need });
      step.signal.throwIfAborted();
      const { text, url } = await readView(workspace, resultBudget);
      return { text: `The user handed the page back.\n${text}`, url, navigated: true };
    },
  }),
}));
