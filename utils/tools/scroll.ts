import { directionSchema } from '../protocol/page-acting';
import { z } from '../protocol/zod';
import { planActions } from './act';
import { frameToward, planOnRef } from './frames';
import { defineTool } from './kit';

export const scroll = defineTool((kit) => ({
  name: 'scroll',
  description: 'Scroll the page, or the area that ref is in.',
  parameters: z.object({ direction: directionSchema, ref: z.string().optional() }),
  async plan({ direction, ref }) {
    if (ref) return planOnRef(kit, ref, { kind: 'scroll', direction, ref });
    const { frameId } = await frameToward(kit.workspace, 'scroll');
    return planActions(kit, [{ frameId, action: { kind: 'scroll', direction } }]);
  },
}));
