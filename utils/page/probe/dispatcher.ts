import { Failure } from '../../lib/failure';
import type { Activity } from '../../protocol/page-probe';
import { REQUEST_PATIENCE_MS } from '../../protocol/probe-marks';
import type { Dispatcher } from '../acting/dispatcher';
import { Animations, skipToEnd } from './animations';
import { isYetToDraw } from './blank-page';
import type { Clock } from './clock';
import type { ProbeCommands, ProbeStatus, Remote } from './wire';

/** However long the chain of requests and timers, an action's result comes after this. */
const SETTLE_CAP_MS = REQUEST_PATIENCE_MS + 1000;
const NO_PROBE: ProbeStatus = { busy: false, leaving: false, unanswered: [], seen: [] };

/** One action in one frame: brackets its events for the probe, and waits for what they start. */
export class ProbedDispatcher implements Dispatcher {
  private readonly animations = new Animations();
  private needsFrame = false;
  private isHalted = false;
  private isLeaving = false;
  private deadline = Number.POSITIVE_INFINITY;

  constructor(
    private readonly probe: Remote<ProbeCommands>,
    private readonly clock: Clock,
  ) {}

  dispatch<T>(events: () => T): T {
    if (this.isHalted) throw new Failure('The run was stopped.');
    this.restart();
    return this.asAction(() => this.animations.follow(events));
  }

  /** Something new has been set going, by our events or by a decision on a held request. */
  restart(): void {
    this.needsFrame = true;
    this.deadline = performance.now() + SETTLE_CAP_MS;
  }

  async settle(): Promise<void> {
    await this.activity();
  }

  halt(): void {
    this.isHalted = true;
  }

  /** Settles, and tells the background once that the page is leaving: it may turn out to stay. */
  async report(): Promise<Activity> {
    const activity = await this.activity();
    const leaving = this.isLeaving;
    this.isLeaving = false;
    return { ...activity, leaving, mayWriteLater: !leaving && this.probe('mayWriteLater') };
  }

  private isAnimating(): boolean {
    const running = this.animations.running();
    if (document.hidden && running.length > 0) this.asAction(() => running.forEach(skipToEnd));
    return running.length > 0;
  }

  private asAction<T>(events: () => T): T {
    this.probe('enter');
    try {
      return events();
    } finally {
      this.probe('exit');
    }
  }

  private async activity(): Promise<Activity> {
    this.deadline = Math.min(this.deadline, performance.now() + SETTLE_CAP_MS);
    await this.clock.nextTask();
    for (let painted = false; ; ) {
      const { busy, ...activity } = this.probe('poll', painted) ?? NO_PROBE;
      this.isLeaving ||= activity.leaving;
      if (this.isLeaving || performance.now() > this.deadline) return activity;
      if (this.needsFrame) {
        this.needsFrame = busy;
        await this.clock.nextFrame();
        painted = true;
        if (busy && document.hidden) await this.clock.nextTick();
      } else if (busy || this.isAnimating() || isYetToDraw()) {
        this.needsFrame = true;
        await this.clock.nextTick();
      } else return activity;
    }
  }
}
