import { directionSchema } from '../protocol/page-acting';
import { z } from '../protocol/zod';
import { planOnRef } from './frames';
import { defineTool } from './kit';

export const scroll = defineTool((kit) => ({
  name: 'scroll',
  description: 'Scroll the page, or the area that ref is in.',
  parameters: z.object({ direction: directionSchema, ref: z.string().optional() }),
  plan: ({ direction, ref }) => planOnRef(kit, ref, { kind: 'scroll', direction, ref }),
}));
