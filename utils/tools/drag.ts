import { Failure } from '../protocol/failure';
import { z } from '../protocol/zod';
import { planOnRef } from './frames';
import { defineTool } from './kit';

export const drag = defineTool((kit) => ({
  name: 'drag',
  description: 'Drag one ref onto another.',
  parameters: z.object({ from: z.string(), to: z.string() }),
  plan({ from, to }) {
    if (kit.workspace.frameOf(from) !== kit.workspace.frameOf(to)) {
      throw new Failure('Only a person can drag from one frame into another. Look for another way, or hand over.');
    }
    return planOnRef(kit, from, { kind: 'drag', from, to });
  },
}));
