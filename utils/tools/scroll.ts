import { defineTool } from '../actions/context';
import { frameToward, planOnRef } from '../actions/frames';
import { planActions } from '../actions/sequence';
import { z } from '../lib/zod';
import { directionSchema } from '../protocol/page-acting';

export const scroll = defineTool((context) => ({
  name: 'scroll',
  description: 'Scroll the page, or the area that ref is in.',
  parameters: z.object({ direction: directionSchema, ref: z.string().optional() }),
  async plan({ direction, ref }) {
    if (ref) return planOnRef(context, ref, { kind: 'scroll', direction, ref });
    const { frameId } = await frameToward(context.workspace, 'scroll');
    return planActions(context, [{ frameId, action: { kind: 'scroll', direction } }]);
  },
}));
