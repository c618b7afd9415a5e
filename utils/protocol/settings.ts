// Every setting has a default, so settings stored by an earlier release open unchanged.

import { z } from '../lib/zod';
import { profileSchema } from './profiles';

const SETTINGS_VERSION = 1;

export const modeSchema = z.enum(['read-only', 'normal', 'ask']);
export type Mode = z.infer<typeof modeSchema>;

export const limitsSchema = z.object({
  steps: z.int().positive().default(100),
  /** Time spent waiting for the user does not count. */
  minutes: z.number().positive().default(30),
  tokens: z.int().positive().default(3_000_000),
  dollars: z.number().positive().default(2),
  dailyDollars: z.number().positive().default(10),
});
export type Limits = z.infer<typeof limitsSchema>;

export const MAX_ENTRY_LENGTH = 500;
export const MAX_SCOPE_LENGTH = 2000;
export const MAX_INSTRUCTIONS_LENGTH = 4000;

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(1000).default([]);
const shortText = z.string().trim().min(1).max(MAX_ENTRY_LENGTH);

/** The source of a pattern written between slashes; plain words have none. */
export const patternSource = (entry: string): string | undefined => /^\/(.+)\/[a-z]*$/.exec(entry)?.[1];

function compiles(entry: string): boolean {
  try {
    new RegExp(patternSource(entry) ?? '');
    return true;
  } catch {
    return false;
  }
}

export const guardrailsSchema = z.object({
  /** Words, or patterns between slashes, that may appear in no task, tool argument or answer. */
  blockedPatterns: list(shortText.refine(compiles, 'badPattern')),
  /** The profile that judges; none turns model guardrails off. */
  profile: z.string().optional(),
  checkTask: z.boolean().default(true),
  checkActions: z.boolean().default(true),
  /** What tasks are for, in the user's words. */
  scope: z.string().max(MAX_SCOPE_LENGTH).default(''),
});
export type Guardrails = z.infer<typeof guardrailsSchema>;

const memorySchema = z.object({ id: z.string(), site: z.string().optional(), text: shortText });
export type Memory = z.infer<typeof memorySchema>;

export const settingsSchema = z.object({
  version: z.literal(SETTINGS_VERSION).default(SETTINGS_VERSION),
  profiles: list(profileSchema),
  activeProfile: z.string().optional(),
  mode: modeSchema.default('normal'),
  limits: limitsSchema.prefault({}),
  grantedSites: list(shortText),
  blockedSites: list(shortText),
  /** Endpoints that read by POST, as origin and path. */
  readingEndpoints: list(shortText),
  guardrails: guardrailsSchema.prefault({}),
  instructions: z.string().max(MAX_INSTRUCTIONS_LENGTH).default(''),
  memories: list(memorySchema),
  /** A conversation is deleted this long after it was last used. 0 keeps it for ever. */
  keepDays: z.int().min(0).max(36_500).default(0),
  /** `%s` stands for the query. */
  searchUrl: z
    .url({ protocol: /^https?$/ })
    .includes('%s')
    .default('https://html.duckduckgo.com/html/?q=%s'),
});
export type Settings = z.infer<typeof settingsSchema>;

/** A saved secret without its value. The model types it as `{{name}}`, on its site alone. */
export const secretLabelSchema = z.object({ site: shortText, name: z.string().regex(/^[\w-]{1,40}$/) });
export type SecretLabel = z.infer<typeof secretLabelSchema>;

export const secretSchema = secretLabelSchema.extend({ value: z.string().min(4).max(4000) });
export type Secret = z.infer<typeof secretSchema>;
