import { z } from '../../utils/lib/zod';
import { MAX_FILES } from '../../utils/protocol/blobs';
import { siteOf } from '../../utils/safety/sites/sites';
import { browserFlag } from '../common/flags';
import { TASK } from '../common/names';
import { urlSchema } from './errands';
import { SECRET_FLAG } from './supplies';

export const USAGE = `Does a task with the built extension, in a real browser.

  ${TASK} --url URL "the task"
  ${TASK} --tasks FILE
  ${TASK} --routine FILE

  --tasks FILE                 JSON Lines of {"url", "task"}, done in turn in one browser
  --routine FILE               replay a saved routine; it uses a model only if a flag names one
  --input NAME=VALUE           an input of the routine; repeatable
  --csv FILE                   run the routine once for each row of a CSV or xlsx file; a result file resumes
  --column INPUT=HEADER        fill an input from a column of another name; repeatable
  --all-rows                   also run rows that look like totals, units or notes
  --save-routine FILE          save the finished run as a routine, or a routine with its repairs
  --attach FILE                a file that the task may read or upload; repeatable
  --secret NAME=VARIABLE       a secret from the environment, typed as {{NAME}} on the starting site; repeatable
  --out FOLDER                 where to put files that a run makes or downloads
  --profile FOLDER             a browser profile that lasts, with its logins; default a fresh one
  --connect                    work in your own running browser, with its model, and approve in its panel
  --browser chromium|firefox   default chromium
  --headed                     show the browser
  --base-url URL               the model's server; default OPENAI_BASE_URL, else OpenAI
  --model NAME                 default OPENAI_MODEL; the key comes from OPENAI_API_KEY
  --provider NAME              a preset, such as anthropic (with ANTHROPIC_API_KEY) or ollama, or a protocol
  --context-window TOKENS      how much the model can read at once
  --effort low|medium|high     how much the model reasons; default the server's choice
  --approve ask|deny|allow     how approval cards are answered; default ask on a terminal, else deny
  --allow-site HOST            another site that the task may use; repeatable
  --max-steps N
  --max-tokens N
  --json                       journal events on stdout, one a line

Exits 0 when every task finished, 1 when one stopped or failed, 2 on a wrong call.`;

const name = z.string().trim().min(1, 'is empty').optional();
const count = z
  .string()
  .regex(/^0*[1-9]\d{0,14}$/, 'must be a whole number above 0')
  .transform(Number)
  .optional();
const site = z
  .string()
  .refine((typed) => !/\s|^[^/]*[,;]/.test(typed.trim()) && siteOf(typed), 'must be a host, such as example.com');
const inputs = z
  .array(z.string().regex(/^[^=]+=/, 'must be NAME=VALUE'))
  .transform((pairs) =>
    pairs.map((pair) => [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)] as const),
  )
  .refine((pairs) => new Map(pairs).size === pairs.length, 'names the same input twice')
  .transform((pairs) => Object.fromEntries(pairs));

export const flagsSchema = z.object({
  url: urlSchema.optional(),
  tasks: name,
  routine: name,
  input: inputs.optional(),
  csv: name,
  column: inputs.optional(),
  'all-rows': z.boolean().default(false),
  'save-routine': name,
  attach: z.array(z.string().min(1, 'is empty')).max(MAX_FILES, `may be given ${MAX_FILES} times at most`).default([]),
  secret: z
    .array(z.string().regex(SECRET_FLAG, 'must be NAME=ENV_VARIABLE or NAME@HOST=ENV_VARIABLE'))
    .refine(
      (flags) => new Set(flags.map((flag) => flag.split('=')[0])).size === flags.length,
      'names the same secret twice',
    )
    .default([]),
  profile: name,
  out: name,
  browser: browserFlag,
  connect: z.boolean().default(false),
  headed: z.boolean().default(false),
  'base-url': name,
  model: name,
  provider: name,
  'context-window': count,
  effort: z.enum(['low', 'medium', 'high'], 'must be low, medium or high').optional(),
  approve: z.enum(['ask', 'deny', 'allow'], 'must be ask, deny or allow').default('ask'),
  'allow-site': z.array(site).max(100, 'may be given 100 times at most').default([]),
  'max-steps': count,
  'max-tokens': count,
  json: z.boolean().default(false),
  help: z.boolean().default(false),
});
export type Flags = z.infer<typeof flagsSchema>;
