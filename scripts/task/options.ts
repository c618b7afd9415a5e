import { resolve } from 'node:path';
import type { Limits } from '../../utils/protocol/settings';
import { z } from '../../utils/protocol/zod';
import { siteOf } from '../../utils/safety/sites';
import type { BrowserName } from '../browser/engine';
import { browserFlag, parseFlags, WrongCall } from '../cli/flags';
import { chooseModel, type ModelChoice } from '../cli/model-choice';
import { type Errand, readErrands, taskSchema, urlSchema } from './errands';

export const USAGE = `Does a task with the built extension, in a real browser with a fresh profile.

  npm run -s task -- --url URL "the task"
  npm run -s task -- --tasks FILE

  --tasks FILE                 JSON Lines of {"url", "task"}, done in turn in one browser
  --browser chromium|firefox   default chromium
  --headed                     show the browser
  --base-url URL               the model's server; default OPENAI_BASE_URL, else OpenAI
  --model NAME                 default OPENAI_MODEL; the key comes from OPENAI_API_KEY
  --provider NAME              a preset, such as anthropic or ollama, or a protocol
  --context-window TOKENS      how much the model can read at once
  --approve ask|deny|allow     how approval cards are answered; default ask on a terminal, else deny
  --allow-site HOST            another site that the task may use; repeatable
  --max-steps N
  --max-tokens N
  --json                       journal events on stdout, one a line

Exits 0 when every task finished, 1 when one stopped or failed, 2 on a wrong call.`;

const FLAGS = {
  url: { type: 'string' },
  tasks: { type: 'string' },
  browser: { type: 'string' },
  headed: { type: 'boolean' },
  'base-url': { type: 'string' },
  model: { type: 'string' },
  provider: { type: 'string' },
  'context-window': { type: 'string' },
  approve: { type: 'string' },
  'allow-site': { type: 'string', multiple: true },
  'max-steps': { type: 'string' },
  'max-tokens': { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const name = z.string().trim().min(1, 'is empty').optional();
const count = z
  .string()
  .regex(/^0*[1-9]\d{0,14}$/, 'must be a whole number above 0')
  .transform(Number)
  .optional();
const site = z
  .string()
  .refine((typed) => !/\s/.test(typed.trim()) && siteOf(typed), 'must be a host, such as example.com');

const flagsSchema = z.object({
  url: urlSchema.optional(),
  tasks: name,
  browser: browserFlag,
  headed: z.boolean().default(false),
  'base-url': name,
  model: name,
  provider: name,
  'context-window': count,
  approve: z.enum(['ask', 'deny', 'allow'], 'must be ask, deny or allow').default('ask'),
  'allow-site': z.array(site).max(100, 'may be given 100 times at most').default([]),
  'max-steps': count,
  'max-tokens': count,
  json: z.boolean().default(false),
  help: z.boolean().default(false),
});
type Flags = z.infer<typeof flagsSchema>;

export interface TaskOptions {
  errands: Errand[];
  browser: BrowserName;
  headed: boolean;
  model: ModelChoice;
  approve: Flags['approve'];
  allowedSites: string[];
  limits: Partial<Limits>;
  json: boolean;
}

export async function readOptions(args: string[], env: NodeJS.ProcessEnv): Promise<TaskOptions | 'help'> {
  const { flags, words } = parseFlags(args, FLAGS, flagsSchema);
  if (flags.help) return 'help';
  const errands = await errandsOf(flags, words, env);
  const { profile, key } = chooseModel(
    { provider: flags.provider, baseUrl: flags['base-url'], model: flags.model },
    env,
  );
  return {
    errands,
    browser: flags.browser,
    headed: flags.headed,
    model: { profile: { ...profile, contextWindow: flags['context-window'] }, key },
    approve: flags.approve,
    allowedSites: flags['allow-site'],
    limits: { steps: flags['max-steps'], tokens: flags['max-tokens'] },
    json: flags.json,
  };
}

async function errandsOf({ url, tasks }: Flags, words: string[], env: NodeJS.ProcessEnv): Promise<Errand[]> {
  if (tasks) {
    if (url || words.length > 0) throw new WrongCall('Give either --tasks, or --url and a task, but not both.');
    // npm runs us in the project's folder, and keeps the caller's in INIT_CWD.
    return readErrands(resolve(env.INIT_CWD ?? '.', tasks));
  }
  if (!url) throw new WrongCall('Say where to start and what to do: npm run -s task -- --url URL "the task"');
  if (words.length > 1) throw new WrongCall('Put the task in quotes, so that it is one argument.');
  const task = taskSchema.safeParse(words[0]);
  if (!task.success) throw new WrongCall(`The task ${task.error.issues[0]?.message}.`);
  return [{ url, task: task.data }];
}
