import browser from 'webextension-polyfill';
import { explain, msg, UserFailure } from '../../i18n/messages';
import { serialQueue } from '../../lib/serial-queue';
import type { SavedRoutine } from '../../protocol/routines';
import { inputsFor } from '../../routines/inputs';
import { nextTime } from '../../routines/schedule';
import type { Store } from '../../store';
import type { Runs } from '../runs/runs';
import type { Routines } from './routines';

const ALARM = 'routines';

/** Starts routines by their schedules and shortcuts. Their cards wait for the user like any other. */
export class RoutineTriggers {
  private readonly checking = serialQueue();

  constructor(
    private readonly store: Store,
    private readonly routines: Routines,
    private readonly runs: Runs,
  ) {}

  async set(name: string, { slot, schedule }: Pick<SavedRoutine, 'slot' | 'schedule'>): Promise<void> {
    const saved = this.routines.find(name);
    if (!saved) throw new UserFailure(msg('noRoutine', name));
    // Nobody will be there to give an input.
    if (slot || schedule) inputsFor(saved.routine, {});
    const isUnchanged = JSON.stringify(schedule) === JSON.stringify(saved.schedule);
    const nextAt = isUnchanged ? saved.nextAt : schedule && nextTime(schedule, Date.now());
    if (schedule && !isUnchanged && nextAt === undefined) throw new UserFailure(msg('timePassed'));
    await this.store.routines.update((all) =>
      all.map((each) => {
        if (each.routine.name === saved.routine.name) return { ...each, slot, schedule, nextAt };
        return each.slot === slot ? { ...each, slot: undefined } : each;
      }),
    );
    await this.runDue();
  }

  async runSlot(slot: number): Promise<void> {
    const saved = this.routines.saved.find((each) => each.slot === slot);
    if (saved) await this.start(saved, false);
  }

  /** Runs each routine whose time has come, once however many times were missed, and sets the alarm for the next. */
  runDue(): Promise<void> {
    return this.checking(async () => {
      const now = Date.now();
      for (const saved of this.routines.saved.filter(({ nextAt = Number.POSITIVE_INFINITY }) => nextAt <= now)) {
        // Stored first, so that a crash cannot start it twice.
        await this.change(saved, { nextAt: saved.schedule && nextTime(saved.schedule, now) });
        await this.start(saved, true);
      }
      const times = this.routines.saved.flatMap(({ nextAt }) => nextAt ?? []);
      if (times.length > 0) await browser.alarms.create(ALARM, { when: Math.min(...times) });
      else await browser.alarms.clear(ALARM);
    });
  }

  private async start(saved: SavedRoutine, quietly: boolean): Promise<void> {
    if (this.runs.active(saved.last?.conversation)) return;
    const outcome = await this.routines.start(saved.routine, { quietly }).then(
      (conversation) => ({ conversation }),
      (error) => ({ error: explain(error) }),
    );
    await this.change(saved, { last: { at: Date.now(), ...outcome } });
  }

  private change({ routine: { name } }: SavedRoutine, changes: Partial<SavedRoutine>): Promise<void> {
    return this.store.routines.update((all) =>
      all.map((each) => (each.routine.name === name ? { ...each, ...changes } : each)),
    );
  }
}
