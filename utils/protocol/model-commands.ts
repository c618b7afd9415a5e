import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';
import { presetSchema, profileSchema } from './profiles';
import { userTextSchema } from './user-text';

/** Without `key`, the key stored for this profile is used, provided that its endpoint is unchanged. */
const draftSchema = z.object({ profile: profileSchema, key: z.string().max(4000).optional() });

export const modelCommands = {
  /** Adds or replaces a profile, and makes it the active one unless told not to. An empty key removes the stored key. */
  saveProfile: { params: draftSchema.extend({ activate: z.boolean().default(true) }), reply: nothing },
  deleteProfile: { params: z.object({ id: z.string() }), reply: nothing },
  testProfile: {
    params: draftSchema,
    reply: z.object({ ok: z.boolean(), message: z.string(), localized: userTextSchema }),
  },
  /** The providers to choose from. The built-in model is among them only where the browser can run it. */
  listPresets: { params: nothing, reply: z.object({ presets: z.array(presetSchema) }) },
  listModels: { params: draftSchema, reply: z.object({ models: z.array(z.string()) }) },
  /** Looks at the local servers' usual ports. Each preset that answers comes back with its first model. */
  findLocalServers: { params: nothing, reply: z.object({ presets: z.array(presetSchema) }) },
} satisfies Calls;
