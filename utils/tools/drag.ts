import { defineTool } from '../actions/context';
import { planOnRef } from '../actions/frames';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { LONGEST_DRAG } from '../protocol/page-acting';
import { placeOf } from '../routines/places';

export const drag = defineTool({
  name: 'drag',
  description: 'Drag one ref onto another (a port onto a port wires them), or by dx and dy pixels from `to` or itself.',
  parameters: z.object({
    from: z.string(),
    to: z.string().optional(),
    dx: z.number().optional(),
    dy: z.number().optional(),
  }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: () => msg('stepDrag'),
  routineSteps({ to, dx, dy }, record) {
    const [move] = movesOf(record);
    return (
      move?.source && [{ type: 'drag', from: placeOf(move.source), to: to ? placeOf(move.target) : undefined, dx, dy }]
    );
  },
  plan({ from, to, dx = 0, dy = 0 }, context) {
    const by = dx || dy ? { x: dx, y: dy } : undefined;
    if (!to && !by) throw new Failure('Give the ref to drop it on as `to`, or how far to drag it as `dx` and `dy`.');
    if (Math.max(Math.abs(dx), Math.abs(dy)) > LONGEST_DRAG)
      throw new Failure(`A drag goes at most ${LONGEST_DRAG} pixels each way.`);
    if (to && context.workspace.frameOf(from) !== context.workspace.frameOf(to)) {
      throw new Failure('Only a person can drag from one frame into another.', 'Look for another way, or hand over.');
    }
    return planOnRef(context, from, { kind: 'drag', from, to: to || undefined, by });
  },
});
