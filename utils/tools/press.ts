import { z } from '../protocol/zod';
import { planOnRef } from './frames';
import { defineTool } from './kit';

export const press = defineTool((kit) => ({
  name: 'press',
  description: 'Press a key such as "Enter" or "Control+a", on ref or else on what has the focus.',
  parameters: z.object({ keys: z.string().min(1).max(60), ref: z.string().optional() }),
  plan: ({ keys, ref }) => planOnRef(kit, ref, { kind: 'press', keys, ref }),
}));
