import { z } from '../lib/zod';

/** One way to reach one model. Its key is stored apart and never leaves the background. */
export const profileSchema = z.object({
  id: z.string().min(1),
  name: z.string(),
  /** A preset's id, or `custom`. */
  provider: z.string(),
  protocol: z.enum(['chat', 'responses', 'anthropic', 'builtin']),
  baseUrl: z.string(),
  model: z.string(),
  // The rest override what is known or found out about the model.
  contextWindow: z.int().positive().optional(),
  seesImages: z.boolean().optional(),
  toolStyle: z.enum(['native', 'text']).optional(),
  /** How long a reasoning model thinks. Without it, the server chooses. */
  reasoningEffort: z.enum(['low', 'medium', 'high']).optional(),
  /** US dollars for a million tokens. */
  price: z.object({ input: z.number().min(0), cached: z.number().min(0), output: z.number().min(0) }).optional(),
});
export type Profile = z.infer<typeof profileSchema>;

/** What a new profile for a provider starts from. */
export const presetSchema = profileSchema.pick({ id: true, name: true, protocol: true, baseUrl: true }).extend({
  kind: z.enum(['hosted', 'local', 'builtin', 'custom']),
  model: z.string().optional(),
});
export type Preset = z.infer<typeof presetSchema>;
