import type { SentFile } from '../../utils/protocol/blobs';
import type { Limits, Secret } from '../../utils/protocol/settings';
import type { BrowserName } from '../browser/engine';
import { callersPath, checkReplaceable, prepareFolder } from '../common/files';
import { parseFlags, WrongCall } from '../common/flags';
import { chooseModel, type ModelChoice } from '../common/model-choice';
import { TASK } from '../common/names';
import { connectionOf } from './connect';
import { readErrands, taskSchema } from './errands';
import { type Flags, flagsSchema } from './flags';
import { readReplay } from './routine';
import type { Job } from './runner';
import { readAttachment, readSecrets } from './supplies';

export interface TaskOptions {
  jobs: Job[];
  browser: BrowserName;
  /** Work in the user's running browser: the one named, or else any. */
  connect: { browser: BrowserName | undefined } | undefined;
  headed: boolean;
  model: ModelChoice | undefined;
  approve: Flags['approve'];
  allowedSites: string[];
  limits: Partial<Limits>;
  json: boolean;
  /** Where to save the run as a routine. */
  routineFile: string | undefined;
  out: string | undefined;
  /** Attached to each task. */
  files: SentFile[];
  secrets: Secret[];
  /** The folder of a browser profile that lasts. */
  profile: string | undefined;
}

/** Reads and checks everything that can be wrong with a call, before a browser starts. */
export async function readOptions(args: string[], env: NodeJS.ProcessEnv): Promise<TaskOptions | 'help'> {
  const { flags, given, words } = parseFlags(args, flagsSchema);
  if (flags.help) return 'help';
  checkCombination(flags, words);
  const connect = flags.connect ? connectionOf(flags, given) : undefined;
  const { out, 'save-routine': routineFile } = flags;
  const jobs = await jobsOf(flags, words, env);
  const startUrls = jobs.map((job) => ('routine' in job ? job.routine.url : job.url));
  return {
    jobs,
    files: await Promise.all(flags.attach.map((path) => readAttachment(callersPath(path, env)))),
    secrets: flags.secret.flatMap((flag) => readSecrets(flag, startUrls, env)),
    browser: flags.browser,
    connect,
    headed: flags.headed,
    model: !connect && usesModel(flags) ? modelOf(flags, env) : undefined,
    approve: flags.approve,
    allowedSites: flags['allow-site'],
    limits: { steps: flags['max-steps'], tokens: flags['max-tokens'] },
    json: flags.json,
    routineFile: routineFile && (await checkReplaceable(callersPath(routineFile, env))),
    profile: flags.profile && (await prepareFolder(callersPath(flags.profile, env))),
    out: out && (await prepareFolder(callersPath(out, env))),
  };
}

function checkCombination(flags: Flags, words: string[]): void {
  if ([flags.tasks, flags.routine, flags.url ?? words[0]].filter(Boolean).length > 1) {
    throw new WrongCall('Give only one of these: --url and a task, --tasks, or --routine.');
  }
  if (flags.tasks && flags['save-routine']) throw new WrongCall('--save-routine saves one run, so not with --tasks.');
  if (flags.connect && flags.routine && flags.attach.length > 0)
    throw new WrongCall('With --connect, --attach goes with a task. Start a routine that uploads in the panel.');
  if (!flags.routine && (flags.input || flags.csv)) throw new WrongCall('--input and --csv need --routine.');
  if (!flags.csv && (flags.column || flags['all-rows'])) throw new WrongCall('--column and --all-rows need --csv.');
}

/** A key that happens to be in the environment must not make a replay send pages to a model. */
function usesModel(flags: Flags): boolean {
  return !flags.routine || Boolean(flags.model ?? flags['base-url'] ?? flags.provider);
}

function modelOf(flags: Flags, env: NodeJS.ProcessEnv): ModelChoice {
  const { profile, key } = chooseModel(
    { provider: flags.provider, baseUrl: flags['base-url'], model: flags.model },
    env,
  );
  return { profile: { ...profile, contextWindow: flags['context-window'], reasoningEffort: flags.effort }, key };
}

async function jobsOf(flags: Flags, words: string[], env: NodeJS.ProcessEnv): Promise<Job[]> {
  const { url, tasks, routine, csv, input: inputs = {}, column: columns = {} } = flags;
  if (tasks) return readErrands(callersPath(tasks, env));
  if (routine) {
    const table = csv ? { path: callersPath(csv, env), columns, allRows: flags['all-rows'] } : undefined;
    return [
      await readReplay({ path: callersPath(routine, env), inputs, table, hasModel: flags.connect || usesModel(flags) }),
    ];
  }
  if (!url) throw new WrongCall(`Say where to start and what to do: ${TASK} --url URL "the task"`);
  if (words.length > 1) throw new WrongCall('Put the task in quotes, so that it is one argument.');
  const task = taskSchema.safeParse(words[0]);
  if (!task.success) throw new WrongCall(`The task ${task.error.issues[0]?.message}.`);
  return [{ url, task: task.data }];
}
