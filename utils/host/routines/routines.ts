import browser from 'webextension-polyfill';
import { msg, sentences, UserFailure } from '../../i18n/messages';
import { currentRun, isRunning, lastOf } from '../../journal/runs';
import type { Batch, BatchChoices } from '../../protocol/batches';
import type { BlobRef } from '../../protocol/blobs';
import type { JournalEntry } from '../../protocol/events';
import { MAX_RECENT_RUNS, type RecentRun, type Routine, type SavedRoutine, sameName } from '../../protocol/routines';
import type { UserText } from '../../protocol/user-text';
import { blanksFor, planBatch } from '../../routines/batches/plan';
import { isTableName } from '../../routines/batches/summary';
import { routineFromRun } from '../../routines/from-run';
import { inputsFor, parseInputs } from '../../routines/inputs';
import { nearestName } from '../../routines/names';
import { withEdit } from '../../routines/renames';
import { needsModel, needsTable, type Values } from '../../routines/steps';
import type { Store } from '../../store';
import { BLANK, containerInFront, openTabAt } from '../../tabs/opening';
import { TOOLS } from '../../tools';
import { labelOf } from '../labels';
import type { RunRequest, Runs } from '../runs/runs';
import { replayOf, tableIn } from './stored-runs';

export interface Launch {
  inputs?: Values;
  csv?: BlobRef;
  choices?: BatchChoices;
  files?: BlobRef[];
  allowedSites?: string[];
  /** Without one, it opens its own. */
  tabId?: number;
  /** It does not open its address first. */
  inPlace?: boolean;
  /** It leaves the user's focus where it is, and closes its tabs. */
  isScheduled?: boolean;
  /** What the part of the batch before this one has left of the user's approvals. */
  approvals?: StartEntry['approvals'];
  /** The outside program that asked for it. The user's focus stays where it is. */
  client?: RunRequest['client'];
}

type StartEntry = Extract<JournalEntry, { type: 'routine_started' }>;
/** A batch whose rows have yet to be counted. */
export type Sequel = Omit<Batch, 'rows' | 'later'>;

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
        ? saved.map((each) => (each === replaced ? withEdit(each, routine) : each))
        : [...saved, { routine }];
    });
  }

  delete(name: string): Promise<void> {
    return this.store.routines.update((saved) => saved.filter(({ routine }) => !sameName(routine.name, name)));
  }

  /** Changes what is kept beside a saved routine. */
  change(name: string, changes: (saved: SavedRoutine) => Partial<SavedRoutine>): Promise<void> {
    return this.store.routines.update((all) =>
      all.map((each) => (sameName(each.routine.name, name) ? { ...each, ...changes(each) } : each)),
    );
  }

  /** Starts the routine that a message such as `/name city=Oslo` names. One attached table makes it a batch. */
  startByName(message: string, attached: BlobRef[]): Promise<string> | undefined {
    // A path, such as /etc/hosts, is no name.
    const [, name, rest = ''] = /^\s*\/([^\s/]{1,100})(\s.*)?$/s.exec(message) ?? [];
    if (name === undefined) return undefined;
    const routine = this.find(name)?.routine;
    if (!routine) {
      const names = this.saved.map((saved) => saved.routine.name);
      const nearest = nearestName(name, names);
      throw new UserFailure(
        sentences(msg('noRoutine', name), nearest ? msg('didYouMean', nearest) : msg('slashIsForRoutines')),
      );
    }
    const [csv, another] = attached.filter((file) => isTableName(file.name));
    if (another) throw new UserFailure(msg('oneCsv'));
    return this.start(routine, { inputs: parseInputs(rest, routine), csv, files: attached });
  }

  /** Checks everything first, so that a bad file or a missing input starts nothing. Returns the conversation's id. */
  async start(routine: Routine, launch: Launch): Promise<string> {
    const { csv, choices, inPlace, isScheduled, inputs: given = {} } = launch;
    const batch = csv && (await this.plan(routine, given, { ...choices, file: csv }));
    const inputs = inputsFor(routine, given, batch && blanksFor(batch.columns));
    return this.launch(
      routine,
      { type: 'routine_started', routine, inputs, batch, inPlace, isScheduled },
      given,
      launch,
    );
  }

  /** Starts a batch that takes over the `values` and the result file of another. */
  async continue(routine: Routine, values: Values, sequel: Sequel, launch: Launch): Promise<string> {
    const batch = await this.plan(routine, values, sequel);
    const shared = routine.inputs.filter(({ name }) => !Object.hasOwn(batch.columns, name));
    const given = Object.fromEntries(shared.map(({ name }) => [name, values[name] ?? '']));
    return this.launch(
      routine,
      { type: 'routine_started', routine, inputs: values, batch, approvals: launch.approvals },
      given,
      launch,
    );
  }

  private async plan(routine: Routine, given: Values, batch: Sequel) {
    const table = await tableIn(await this.store.blobs.get(batch.file.id), routine);
    return { ...batch, ...planBatch(table, routine.inputs, given, batch) };
  }

  private async launch(routine: Routine, entry: StartEntry, given: Values, launch: Launch): Promise<string> {
    const { files = [], allowedSites = [], isScheduled, client } = launch;
    const quietly = isScheduled || client !== undefined;
    const { profiles, activeProfile, limits } = this.store.settings.current;
    if (!entry.batch && needsTable(routine)) throw new UserFailure(msg('needsCsv', routine.name));
    if (!activeProfile && needsModel(routine)) {
      throw new UserFailure(msg('needsModel', routine.name));
    }

    const pairs = Object.entries(given).map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
    const place = quietly ? { active: false } : { active: true, cookieStoreId: await containerInFront() };
    const tabId = launch.tabId ?? (await openTabAt(BLANK, place));
    const message = { tabId, text: `/${routine.name}${pairs.join('')}`, files, attachedTabs: [], allowedSites };
    const model = profiles.find(({ id }) => id === activeProfile)?.model ?? '';
    // Each row of a batch may take as many steps and minutes as a task.
    const rows = entry.batch?.rows ?? 1;
    const widened = {
      ...limits,
      steps: Math.min(limits.steps * rows, Number.MAX_SAFE_INTEGER),
      minutes: limits.minutes * rows,
    };
    const driver = { entry, start: { url: routine.url, title: '', model, limits: widened } };
    const conversation = await this.runs.send({ ...message, quietly, driver, client }).catch(async (error) => {
      if (launch.tabId === undefined) await browser.tabs.remove(tabId);
      throw error;
    });
    // The run has begun, whether or not this can be stored.
    await this.noteRun(routine.name, { at: Date.now(), conversation, isScheduled }).catch(console.error);
    return conversation;
  }

  async noteRun(name: string, run: RecentRun): Promise<void> {
    if (this.find(name))
      await this.change(name, ({ runs = [] }) => ({ runs: [run, ...runs].slice(0, MAX_RECENT_RUNS) }));
  }

  async from(conversation: string): Promise<{ routine: Routine; repairs: number; leftOut: UserText[] }> {
    const events = await this.store.conversations.events(conversation);
    const run = currentRun(events);
    if (run.length === 0 || isRunning(run)) throw new UserFailure(msg('runNotEnded'));
    const started = lastOf(run, 'routine_started');
    if (started) {
      const replay = await replayOf(started, this.store.blobs);
      replay.catchUp({ events: run, original: () => undefined });
      return { ...replay.repaired(), leftOut: [] };
    }
    const { routine, leftOut } = routineFromRun(events, TOOLS);
    return { routine, leftOut: leftOut.map(labelOf), repairs: 0 };
  }
}
