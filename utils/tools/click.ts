import { Failure } from '../protocol/failure';
import { clickStyleSchema } from '../protocol/page-acting';
import { z } from '../protocol/zod';
import { planActions } from './act';
import { frameToward, planOnRef } from './frames';
import { defineTool } from './kit';

const parameters = z.object({
  ref: z.string().optional(),
  how: clickStyleSchema.optional(),
  x: z.number().optional(),
  y: z.number().optional(),
  answer: z.string().max(2000).optional().describe("Reply to the page's prompt()"),
});

export const click = defineTool<z.infer<typeof parameters>>((kit) => ({
  name: 'click',
  description: 'Click a control by its ref. If you have a screenshot, x and y may stand for ref.',
  parameters,
  async plan({ ref, how = 'single', x, y, answer }) {
    if (ref) return planOnRef(kit, ref, { kind: 'click', at: ref, how }, answer);
    if (x === undefined || y === undefined) throw new Failure('Give the `ref` to click, or both `x` and `y`.');
    const { frameId, heading } = await frameToward(kit.workspace, { x, y });
    return planActions(kit, [{ frameId, action: { kind: 'click', at: heading, how } }], answer);
  },
}));
