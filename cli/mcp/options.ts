import { messageOf } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import type { BrowserName } from '../browser/engine';
import { callersPath, prepareFolder } from '../common/files';
import { parseFlags, WrongCall } from '../common/flags';
import { chooseModel, type ModelChoice } from '../common/model-choice';
import { DOCTOR, MCP } from '../common/names';
import { flagsSchema as taskFlagsSchema } from '../task/flags';
import type { TaskOptions } from '../task/options';
import { readSecrets } from '../task/supplies';

export const USAGE = `Serves Errand's tools to an MCP client, on stdin and stdout.

  ${MCP}             in your own running browser
  ${MCP} --launch    in a browser of its own
  ${MCP} install     let your browsers start the link, and print the lines for common clients
  ${MCP} uninstall

  --browser chromium|firefox   default the one that started last, or with --launch chromium
  --out FOLDER                 where to put files that are made or downloaded

With --launch:
  --headed                     show the browser
  --profile FOLDER             a browser profile that lasts, with its logins; default a fresh one
  --approve ask|deny|allow     how approval cards are answered; default ask in the panel if --headed, else deny
  --allow-site HOST            a site that may be used besides the first one opened; repeatable
  --secret NAME@HOST=VARIABLE  a secret from the environment, typed as {{NAME}} on that site; repeatable
  --base-url URL, --model NAME, --provider NAME
                               the model for run_task; default the one that the OPENAI_ variables name

With install:
  --extension-id ID            Errand's id in Chrome, if you loaded it from another folder or a store

"${DOCTOR}" checks the link to your own browser.`;

/** In the user's own browser these are theirs to choose, in Errand's panel and Settings. */
const ONLY_WITH_LAUNCH = {
  headed: true,
  profile: true,
  approve: true,
  'allow-site': true,
  secret: true,
  'base-url': true,
  model: true,
  provider: true,
} as const;
const flagsSchema = taskFlagsSchema
  .pick({ ...ONLY_WITH_LAUNCH, browser: true, out: true })
  .extend({ launch: z.boolean().default(false) });

export type LaunchedOptions = Pick<
  TaskOptions,
  'browser' | 'headed' | 'profile' | 'approve' | 'allowedSites' | 'secrets' | 'model'
>;

export interface McpOptions {
  /** Which running browser to use, if it matters. */
  browser: BrowserName | undefined;
  out: string | undefined;
  launch: LaunchedOptions | undefined;
}

export async function readOptions(args: string[], env: NodeJS.ProcessEnv): Promise<McpOptions> {
  const { flags, given, words } = parseFlags(args, flagsSchema);
  if (words[0] !== undefined) throw new WrongCall(`${JSON.stringify(words[0])} is not a flag. --help lists them.`);
  const misplaced = !flags.launch && given.find((name) => name in ONLY_WITH_LAUNCH);
  if (misplaced) throw new WrongCall(`--${misplaced} needs --launch. In your own browser, that is chosen in Errand.`);
  const folder = async (path?: string) => path && prepareFolder(callersPath(path, env));
  const launch = flags.launch && {
    browser: flags.browser,
    headed: flags.headed,
    approve: flags.approve,
    allowedSites: flags['allow-site'],
    secrets: flags.secret.flatMap((flag) => readSecrets(flag, flags['allow-site'], env)),
    model: modelOf({ provider: flags.provider, baseUrl: flags['base-url'], model: flags.model }, env),
    profile: await folder(flags.profile),
  };
  return {
    browser: given.includes('browser') ? flags.browser : undefined,
    out: await folder(flags.out),
    launch: launch || undefined,
  };
}

/** Only `run_task` needs a model, so variables that do not add up to one are no reason to refuse the call. */
function modelOf(flags: Parameters<typeof chooseModel>[0], env: NodeJS.ProcessEnv): ModelChoice | undefined {
  if (Object.values(flags).some(Boolean)) return chooseModel(flags, env);
  try {
    return env.OPENAI_API_KEY || env.OPENAI_BASE_URL ? chooseModel({}, env) : undefined;
  } catch (error) {
    console.error(`run_task has no model: ${messageOf(error)}`);
    return undefined;
  }
}
