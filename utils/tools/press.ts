import { defineTool } from '../actions/context';
import { frameToward, planOnRef } from '../actions/frames';
import { planActions } from '../actions/sequence';
import { z } from '../lib/zod';

export const press = defineTool((context) => ({
  name: 'press',
  description: 'Press a key such as "Enter" or "Control+a", on ref or else on what has the focus.',
  parameters: z.object({ keys: z.string().min(1).max(60), ref: z.string().optional() }),
  async plan({ keys, ref }) {
    if (ref) return planOnRef(context, ref, { kind: 'press', keys, ref });
    const { frameId } = await frameToward(context.workspace, 'focus');
    return planActions(context, [{ frameId, action: { kind: 'press', keys } }]);
  },
}));
