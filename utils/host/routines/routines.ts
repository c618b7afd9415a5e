import browser from 'webextension-polyfill';
import { msg, UserFailure } from '../../i18n/messages';
import { currentRun, isRunning, lastOf } from '../../journal/runs';
import { isWebUrl } from '../../lib/addresses';
import type { BlobRef } from '../../protocol/blobs';
import { MAIN_AGENT } from '../../protocol/events';
import { ROUTINE_VERSION, type Routine, type SavedRoutine, sameName } from '../../protocol/routines';
import { readBatch } from '../../routines/csv';
import { inputsFor, parseInputs, withInputs } from '../../routines/inputs';
import { record } from '../../routines/record';
import { Replay } from '../../routines/replay';
import { everyStep, type Values } from '../../routines/steps';
import type { Store } from '../../store';
import { BLANK, openTabAt } from '../../tabs/opening';
import { TOOLS } from '../../tools';
import { rowsOf } from '../drivers/routine';
import type { RunRequest, Runs } from '../runs/runs';

const WORDS_IN_A_NAME = 4;

export interface Launch {
  inputs?: Values;
  csv?: BlobRef;
  files?: BlobRef[];
  allowedSites?: string[];
  /** Leaves the user's focus where it is. */
  quietly?: boolean;
  client?: RunRequest['client'];
}

/** Keeps, makes and starts routines. */
export class Routines {
  constructor(
    private readonly store: Store,
    private readonly runs: Runs,
  ) {}

  get saved(): SavedRoutine[] {
    return this.store.routines.current;
  }

  find(name: string): SavedRoutine | undefined {
    return this.saved.find(({ routine }) => sameName(routine.name, name));
  }

  save(routine: Routine, replaces: string | undefined): Promise<void> {
    return this.store.routines.update((saved) => {
      const replaced = saved.find((each) => replaces !== undefined && sameName(each.routine.name, replaces));
      if (saved.some((each) => each !== replaced && sameName(each.routine.name, routine.name))) {
        throw new UserFailure(msg('nameTaken', routine.name));
      }
      return replaced
        ? saved.map((each) => (each === replaced ? { ...each, routine } : each))
        : [...saved, { routine }];
    });
  }

  delete(name: string): Promise<void> {
    return this.store.routines.update((saved) => saved.filter(({ routine }) => !sameName(routine.name, name)));
  }

  /** Starts the routine that a message such as `/name city=Oslo` names, if any. One attached table makes it a batch. */
  startByName(message: string, attached: BlobRef[]): Promise<string> | undefined {
    const [, name = '', rest = ''] = /^\/(\S+)(.*)/s.exec(message) ?? [];
    const routine = this.find(name)?.routine;
    if (!routine) return undefined;
    const [csv, another] = attached.filter((file) => /\.(csv|tsv)$/i.test(file.name));
    if (another) throw new UserFailure(msg('oneCsv'));
    return this.start(routine, { inputs: parseInputs(rest, routine), csv, files: attached });
  }

  /** Checks everything first, so that a bad file or a missing input starts nothing. Returns the conversation's id. */
  async start(routine: Routine, launch: Launch): Promise<string> {
    const { csv, files = [], allowedSites = [], quietly = false } = launch;
    const bytes = csv && new Uint8Array(await (await this.store.blobs.get(csv.id)).arrayBuffer());
    const rows = bytes && readBatch(bytes, routine.inputs);
    const types = [...everyStep(routine.steps)].map(([, { type }]) => type);
    if (!rows && types.includes('each_csv_row')) throw new UserFailure(msg('needsCsv', routine.name));
    if (
      !this.store.settings.current.activeProfile &&
      types.some((type) => ['agent', 'route', 'review'].includes(type))
    ) {
      throw new UserFailure(msg('needsModel', routine.name));
    }
    const inputs = inputsFor(routine, launch.inputs ?? {}, rows?.[0]);
    const given = Object.entries(launch.inputs ?? {}).map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
    const batch = csv && rows && { file: csv, rows: rows.length };

    const tabId = await openTabAt(BLANK, { active: !quietly });
    const message = { tabId, text: `/${routine.name}${given.join('')}`, files, attachedTabs: [], allowedSites };
    const { profiles, activeProfile, limits } = this.store.settings.current;
    const model = profiles.find(({ id }) => id === activeProfile)?.model ?? '';
    // Each row of a batch may take as many steps as a task.
    const steps = limits.steps * (rows?.length ?? 1);
    const driver: RunRequest['driver'] = {
      entry: { type: 'routine_started', routine, inputs, batch },
      start: { url: routine.url, title: '', model, limits: { ...limits, steps } },
    };
    return this.runs.send({ ...message, quietly, driver, client: launch.client }).catch(async (error) => {
      await browser.tabs.remove(tabId);
      throw error;
    });
  }

  async from(conversation: string): Promise<{ routine: Routine; repairs: number; leftOut: string[] }> {
    const run = currentRun(await this.store.conversations.events(conversation));
    if (run.length === 0 || isRunning(run)) throw new UserFailure(msg('runNotEnded'));
    const started = lastOf(run, 'routine_started');
    if (started) {
      const replay = new Replay(started.routine, started.inputs, await rowsOf(started, this.store.blobs), TOOLS);
      replay.catchUp({ events: run, original: () => undefined });
      return { ...replay.repaired(), leftOut: [] };
    }

    const start = lastOf(run, 'run_started')?.url ?? '';
    const { steps, leftOut } = record(run, MAIN_AGENT, TOOLS, start);
    const [first, ...rest] = steps;
    // A run that began by leaving its page begins, as a routine, where it went.
    const opening = first?.type === 'navigate' && isWebUrl(first.to) && rest.length > 0 ? first.to : undefined;
    const url = opening ?? start;
    if (steps.length === 0 || !isWebUrl(url)) throw new UserFailure(msg('nothingToRepeat'));
    const name = nameFrom(run.find((event) => event.type === 'user_message')?.text ?? '');
    return {
      routine: { version: ROUTINE_VERSION, name, url, ...withInputs(opening ? rest : steps) },
      repairs: 0,
      leftOut,
    };
  }
}

/** The rest of a task may hold what should not be kept, such as a password. */
function nameFrom(task: string): string {
  const opening = /^[\p{L}\s]*(?![\p{L}\p{N}])/u.exec(task.toLowerCase())?.[0].match(/\p{L}+/gu) ?? [];
  return opening.slice(0, WORDS_IN_A_NAME).join('-').slice(0, 40) || 'routine';
}
