import { defineTool } from '../actions/context';
import { planOnRef } from '../actions/frames';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { placeOf } from '../routines/places';

export const drag = defineTool({
  name: 'drag',
  description: 'Drag one ref onto another.',
  parameters: z.object({ from: z.string(), to: z.string() }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: () => msg('stepDrag'),
  routineSteps(_, record) {
    const [move] = movesOf(record);
    return move?.source && [{ type: 'drag', from: placeOf(move.source), to: placeOf(move.target) }];
  },
  plan({ from, to }, context) {
    if (context.workspace.frameOf(from) !== context.workspace.frameOf(to)) {
      throw new Failure('Only a person can drag from one frame into another. Look for another way, or hand over.');
    }
    return planOnRef(context, from, { kind: 'drag', from, to });
  },
});
