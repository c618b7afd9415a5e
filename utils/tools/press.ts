import { defineTool } from '../actions/context';
import { frameToward, planOnRef } from '../actions/frames';
import { planActions } from '../actions/sequence';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { z } from '../lib/zod';
import { placeOf } from '../routines/places';

export const press = defineTool({
  name: 'press',
  description: 'Press a key such as "Enter" or "Control+a", on ref or else on what has the focus.',
  parameters: z.object({ keys: z.string().min(1).max(60), ref: z.string().optional() }),
  roles: ACTING_ROLES,
  label: () => msg('stepPress'),
  routineSteps({ keys, ref }, record) {
    const [move] = movesOf(record);
    if (!ref || !move) return [{ type: 'press', keys }];
    const target = placeOf(move.target);
    // The gate saw the key by its effect, which for Enter in a field may be a press on the button beside it.
    const pressedButton = move.target.ref !== ref && move.gesture === 'activate';
    return [pressedButton ? { type: 'click', target } : { type: 'press', keys, target }];
  },
  async plan({ keys, ref }, context) {
    if (ref) return planOnRef(context, ref, { kind: 'press', keys, ref });
    const { frameId } = await frameToward(context.workspace, 'focus');
    return planActions(context, [{ frameId, action: { kind: 'press', keys } }]);
  },
});
