import browser from 'webextension-polyfill';
import { explain, msg, UserFailure } from '../../i18n/messages';
import { serialQueue } from '../../lib/serial-queue';
import type { SavedRoutine, Schedule } from '../../protocol/routines';
import type { Watch } from '../../protocol/watches';
import { inputsFor } from '../../routines/inputs';
import { inThisZone, nextTime } from '../../routines/schedule';
import { watchableIn } from '../../routines/watches/check';
import type { Store } from '../../store';
import type { Runs } from '../runs/runs';
import type { RecentRuns } from './recent-runs';
import type { Routines } from './routines';

const ALARM = 'routines';

/** Starts routines by their schedules and shortcuts. Their cards wait for the user like any other. */
export class RoutineTriggers {
  private readonly checking = serialQueue();

  constructor(
    private readonly store: Store,
    private readonly routines: Routines,
    private readonly runs: Runs,
    private readonly recentRuns: RecentRuns,
  ) {}

  async set(
    name: string,
    { slot, schedule, inputs }: Pick<SavedRoutine, 'slot' | 'schedule' | 'inputs'>,
  ): Promise<void> {
    const saved = this.require(name);
    // Nobody will be there to give an input.
    if (slot || schedule) inputsFor(saved.routine, inputs ?? {});
    const isUnchanged = JSON.stringify(schedule) === JSON.stringify(saved.schedule);
    const nextAt = isUnchanged ? saved.nextAt : schedule && nextTime(schedule, Date.now());
    if (schedule && !isUnchanged && nextAt === undefined) throw new UserFailure(msg('timePassed'));
    await this.store.routines.update((all) =>
      all.map((each) => {
        if (each.routine.name === saved.routine.name) return { ...each, slot, schedule, nextAt, inputs };
        return each.slot === slot ? { ...each, slot: undefined } : each;
      }),
    );
    await this.runDue();
  }

  /** Another value starts its samples afresh. */
  async setWatch(name: string, { value, rule }: Pick<Watch, 'value' | 'rule'>, schedule: Schedule): Promise<void> {
    const { routine, slot, inputs } = this.require(name);
    if (!watchableIn(routine).includes(value)) throw new UserFailure(msg('watchNotRead', value));
    await this.set(name, { slot, schedule, inputs });
    await this.routines.change(name, ({ watch }) => ({
      watch:
        watch?.value === value
          ? { ...watch, rule, isRuleNew: JSON.stringify(watch.rule) !== JSON.stringify(rule) }
          : { value, rule, samples: [] },
    }));
    await this.check(name);
  }

  check(name: string): Promise<void> {
    return this.checking(() => this.start(this.require(name), true));
  }

  async deleteWatch(name: string): Promise<void> {
    await this.routines.change(name, () => ({ watch: undefined, schedule: undefined, nextAt: undefined }));
    await this.runDue();
  }

  async runSlot(slot: number): Promise<void> {
    const saved = this.routines.saved.find((each) => each.slot === slot);
    if (saved) await this.start(saved, false);
  }

  /** Runs each routine whose time has come, once however many times were missed, and sets the alarm for the next. */
  runDue(): Promise<void> {
    return this.checking(async () => {
      await this.followTimeZone();
      await this.dropInterruptedChecks();
      const now = Date.now();
      for (const saved of this.routines.saved.filter(({ nextAt = Number.POSITIVE_INFINITY }) => nextAt <= now)) {
        // Stored first, so that a crash cannot start it twice.
        await this.routines.change(saved.routine.name, ({ schedule }) => ({
          nextAt: schedule && nextTime(schedule, now),
        }));
        await this.start(saved, true);
      }
      const times = this.routines.saved.flatMap(({ nextAt }) => nextAt ?? []);
      if (times.length > 0) await browser.alarms.create(ALARM, { when: Math.min(...times) });
      else await browser.alarms.clear(ALARM);
    });
  }

  private require(name: string): SavedRoutine {
    const saved = this.routines.find(name);
    if (!saved) throw new UserFailure(msg('noRoutine', name));
    return saved;
  }

  private async followTimeZone(): Promise<void> {
    for (const { routine, schedule, nextAt } of this.routines.saved) {
      const local = nextAt && inThisZone(schedule, nextAt);
      if (local !== nextAt) await this.routines.change(routine.name, () => ({ nextAt: local }));
    }
  }

  /** A check that the browser closed on would wait for the user, and keep its watch from checking again. */
  private async dropInterruptedChecks(): Promise<void> {
    for (const { routine, watch, last } of this.routines.saved) {
      const run = watch && this.runs.active(last?.conversation);
      if (!run || run.state.tabs.length > 0) continue;
      run.halt({ reason: 'stopped' });
      await this.routines.change(routine.name, () => ({ last: undefined, nextAt: Date.now() }));
    }
  }

  private async start({ routine, inputs = {}, last }: SavedRoutine, isScheduled: boolean): Promise<void> {
    if (this.runs.active(last?.conversation)) return;
    const at = Date.now();
    // An input may have been removed since its value was typed.
    const given = Object.entries(inputs).filter(([name]) => routine.inputs.some((input) => input.name === name));
    const outcome = await this.routines.start(routine, { inputs: Object.fromEntries(given), isScheduled }).then(
      (conversation) => ({ conversation }),
      (error) => ({ error: explain(error) }),
    );
    if ('error' in outcome) await this.routines.noteRun(routine.name, { at, message: outcome.error, isScheduled });
    await this.routines.change(routine.name, () => ({ last: { at, ...outcome } }));
    await this.recentRuns.review();
  }
}
