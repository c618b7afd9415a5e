import { defineTool } from '../actions/context';
import { planOnRef } from '../actions/frames';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';

export const drag = defineTool((context) => ({
  name: 'drag',
  description: 'Drag one ref onto another.',
  parameters: z.object({ from: z.string(), to: z.string() }),
  plan({ from, to }) {
    if (context.workspace.frameOf(from) !== context.workspace.frameOf(to)) {
      throw new Failure('Only a person can drag from one frame into another. Look for another way, or hand over.');
    }
    return planOnRef(context, from, { kind: 'drag', from, to });
  },
}));
