import { defineTool } from '../actions/context';
import { frameToward, planOnRef } from '../actions/frames';
import { planActions } from '../actions/sequence';
import { EVERY_ROLE } from '../agent/tool';
import { msg } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { detailsOf } from '../journal/outcomes';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { clickStyleSchema, heldKeySchema } from '../protocol/page-acting';
import { placeOf } from '../routines/places';

/** Models know these from other tools. */
const FOREIGN_ARGUMENTS = ['button', 'doubleClick', 'clickCount', 'modifiers'];
const PLAIN_CLICK = /^(|left|false|1|undefined)$/;

export const click = defineTool({
  name: 'click',
  description: 'Click a control by its ref. If you have a screenshot, x and y may stand for ref.',
  parameters: z.object({
    ref: z.string().optional(),
    how: clickStyleSchema.optional(),
    hold: heldKeySchema.optional(),
    x: z.number().optional(),
    y: z.number().optional(),
    answer: z.string().max(2000).optional().describe("Reply to the page's prompt()"),
  }),
  faultIn(given) {
    const name = FOREIGN_ARGUMENTS.find((key) => !PLAIN_CLICK.test(String(given[key])));
    return name && `There is no argument "${name}". A click takes "how" and "hold".`;
  },
  roles: EVERY_ROLE,
  label: () => msg('stepClick'),
  routineSteps({ ref, how, hold, answer }, record) {
    const [move] = movesOf(record);
    if (!move || !ref) return undefined;
    const target = placeOf(move.target);
    // A tick is kept as the state that it led to, since next time the box may be in that state already.
    const checked = detailsOf(record.result?.details, 'action').at(-1)?.checked;
    if (checked === undefined || hold || (how ?? 'single') !== 'single')
      return [{ type: 'click', target, how, hold, answer }];
    return [{ type: 'fill', fields: [{ target, value: String(checked) }] }];
  },
  async plan({ ref, how = 'single', hold, x, y, answer }, context) {
    if (ref) return planOnRef(context, ref, { kind: 'click', at: ref, how, hold }, { answer });
    if (x === undefined || y === undefined) throw new Failure('Give the `ref` to click, or both `x` and `y`.');
    const { frameId, locator } = await frameToward(context.workspace, { x, y });
    return planActions(context, [{ frameId, action: { kind: 'click', at: locator, how, hold } }], { answer });
  },
});
