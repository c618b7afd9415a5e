import { z } from '../protocol/zod';
import { planActions } from './act';
import { frameToward, planOnRef } from './frames';
import { defineTool } from './kit';

export const press = defineTool((kit) => ({
  name: 'press',
  description: 'Press a key such as "Enter" or "Control+a", on ref or else on what has the focus.',
  parameters: z.object({ keys: z.string().min(1).max(60), ref: z.string().optional() }),
  async plan({ keys, ref }) {
    if (ref) return planOnRef(kit, ref, { kind: 'press', keys, ref });
    const { frameId } = await frameToward(kit.workspace, 'focus');
    return planActions(kit, [{ frameId, action: { kind: 'press', keys } }]);
  },
}));
