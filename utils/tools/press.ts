import { defineTool } from '../actions/context';
import { planKeystrokes } from '../actions/keystrokes';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { MOST_PRESSES } from '../protocol/page-acting';
import { placeOf } from '../routines/places';

/** The page script repeats these by itself. Any other key may send something, and is judged each time. */
const MOVES_OR_ERASES = /(?:up|down|left|right|tab|backspace|del(?:ete)?)\s*$/i;

export const press = defineTool({
  name: 'press',
  description: 'Press a key such as "Enter" or "Control+a", on ref or else on what has the focus.',
  parameters: z.object({ keys: z.string().min(1).max(60), ref: z.string().optional(), times: z.number().optional() }),
  roles: ACTING_ROLES,
  label: () => msg('stepPress'),
  routineSteps({ keys, ref, times }, record) {
    const [move] = movesOf(record);
    if (!ref || !move) return [{ type: 'press', keys, times }];
    const target = placeOf(move.target);
    // The gate saw the key by its effect, which for Enter in a field may be a press on the button beside it.
    const pressedButton = move.target.ref !== ref && move.gesture === 'activate';
    if (!pressedButton) return [{ type: 'press', keys, target, times }];
    return Array.from({ length: times ?? 1 }, () => ({ type: 'click', target }));
  },
  plan({ keys, ref, times = 1 }, context) {
    if (!Number.isInteger(times) || times < 1 || times > MOST_PRESSES)
      throw new Failure(`\`times\` is a whole number from 1 to ${MOST_PRESSES}.`);
    if (MOVES_OR_ERASES.test(keys)) return planKeystrokes(context, { kind: 'press', keys, ref, times }, []);
    const again = Array.from({ length: times - 1 }, () => ({ kind: 'press' as const, keys, ref }));
    return planKeystrokes(context, { kind: 'press', keys, ref }, again);
  },
});
