import { z } from '../lib/zod';

/** One member of a union that is told apart by its `kind`. */
export function kind<Kind extends string, Shape extends z.ZodRawShape>(name: Kind, shape: Shape) {
  return z.object({ kind: z.literal(name), ...shape });
}
