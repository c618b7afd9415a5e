import { defineTool } from '../actions/context';
import { frameToward, planOnRef } from '../actions/frames';
import { planActions } from '../actions/sequence';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { clickStyleSchema } from '../protocol/page-acting';

const parameters = z.object({
  ref: z.string().optional(),
  how: clickStyleSchema.optional(),
  x: z.number().optional(),
  y: z.number().optional(),
  answer: z.string().max(2000).optional().describe("Reply to the page's prompt()"),
});

export const click = defineTool<z.infer<typeof parameters>>((context) => ({
  name: 'click',
  description: 'Click a control by its ref. If you have a screenshot, x and y may stand for ref.',
  parameters,
  async plan({ ref, how = 'single', x, y, answer }) {
    if (ref) return planOnRef(context, ref, { kind: 'click', at: ref, how }, answer);
    if (x === undefined || y === undefined) throw new Failure('Give the `ref` to click, or both `x` and `y`.');
    const { frameId, locator } = await frameToward(context.workspace, { x, y });
    return planActions(context, [{ frameId, action: { kind: 'click', at: locator, how } }], answer);
  },
}));
