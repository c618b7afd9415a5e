import { defineTool } from '../actions/context';
import { frameToward, planOnRef } from '../actions/frames';
import { planActions } from '../actions/sequence';
import { EVERY_ROLE } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';
import { directionSchema } from '../protocol/page-acting';

export const scroll = defineTool({
  name: 'scroll',
  description: 'Scroll the page, or the area that ref is in.',
  parameters: z.object({ direction: directionSchema, ref: z.string().optional() }),
  roles: EVERY_ROLE,
  label: ({ direction }) =>
    msg(direction === 'up' ? 'stepScrollUp' : direction === 'down' ? 'stepScrollDown' : 'stepScroll'),
  routineSteps: ({ direction, ref }) => (ref ? [] : [{ type: 'scroll', direction }]),
  async plan({ direction, ref }, context) {
    if (ref) return planOnRef(context, ref, { kind: 'scroll', direction, ref });
    const { frameId } = await frameToward(context.workspace, 'scroll');
    return planActions(context, [{ frameId, action: { kind: 'scroll', direction } }]);
  },
});
