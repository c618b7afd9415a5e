// Pages give no causal trace, so the probe keeps one: a callback inherits the cause of the code that scheduled it.
import type { Harm } from '../../../protocol/cards';
import type { Permit } from '../../../protocol/page-probe';
import { HOLD_WINDOW_MS, LATE_WINDOW_MS } from '../../../protocol/probe-marks';

/** How long after the user's input its timers and requests still count as their doing. */
export const TRACE_LIFE_MS = 10_000;
/** What a page does this soon after the user's own input is taken to be for them. */
const USER_TURN_MS = 5000;
/** A promise chain of this many steps keeps its cause. Counting microtasks cannot spill into another task. */
const MICROTASK_HOPS = 100;
/** A change to several records may leave as one write for each, all within this time. */
const BURST_MS = 100;

export interface Action {
  permit: Permit;
  /** When it last dispatched, settled or had a request decided. */
  activeAt: number;
  /** The user has approved one of its requests. */
  hasReleased?: boolean;
  wasDenied?: boolean;
  /** When the first of its writes left. */
  wroteAt?: number;
  /** Ends soon after that, and never in the middle of the page's loop over records. */
  burst?: AbortSignal;
  /** It raised a notice that offers "Undo", and had sent nothing. */
  hasPutOff?: boolean;
}

export interface Trace {
  action: Action;
  /** False when it only started in the same frame as our events, as an observer's callback does. */
  sure: boolean;
  /** It has come round again and again, as a countdown or a poll does, and is no longer waited for. */
  isLoop?: boolean;
  /** When each kind of timer or request first came up in this chain. One that comes up again is a loop. */
  lineage: ReadonlyMap<string, number>;
}

export type Cause = Trace | 'user' | 'background' | 'unknown';

export const isTrace = (cause: Cause): cause is Trace => typeof cause === 'object';

export class Causes {
  /** The latest action. */
  action?: Action;
  /** The action that led to this document. */
  arrival?: Action;
  userActiveAt = Number.NEGATIVE_INFINITY;
  /** Our events have been dispatched and no frame has passed since. */
  echoing = false;
  /** Whose message may be on its way to a port. A framework's scheduler runs deferred effects that way. */
  posting?: Trace;
  private running?: { cause: Cause };
  private readonly eventSources = new WeakMap<EventTarget, Cause>();
  private readonly animated = new WeakMap<EventTarget, Action>();
  private approvals: Action[] = [];
  private unapproved: Action[] = [];

  begin(permit: Permit): void {
    if (this.action?.permit.action !== permit.action) {
      this.unapproved = this.unapproved.filter(({ activeAt, wroteAt }) => isRecent(activeAt) && !wroteAt);
      this.action = { permit, activeAt: 0 };
      if (permit.approved) this.approvals = [...this.approvals.filter(({ wroteAt }) => !wroteAt), this.action];
      else this.unapproved.push(this.action);
    }
    this.action.activeAt = performance.now();
  }

  get latest(): Action | undefined {
    return this.action ?? this.arrival;
  }

  /** The latest action, if nobody has been asked about it, it has sent nothing, and the user has not taken over. */
  get unsent(): Action | undefined {
    const { action } = this;
    const isSettled = !action || action.permit.approved || action.wasDenied || action.wroteAt;
    return isSettled || this.userActiveAt > action.activeAt ? undefined : action;
  }

  /** The latest approved action that has sent nothing yet. */
  get owing(): Action | undefined {
    return this.approvals.findLast(({ wroteAt }) => !wroteAt);
  }

  /** An action that was approved for this harm and has sent nothing yet. A page that is closing may be any time late. */
  owedWrite(harm: Harm | undefined, isParting: boolean): Action | undefined {
    return this.approvals.findLast((action) => {
      const isAlike = harm !== undefined && harm === action.permit.harm;
      if (action.wroteAt) return isAlike && action.burst?.aborted === false;
      return (isParting || isRecent(action.activeAt)) && (isAlike || action === this.action || (isParting && !harm));
    });
  }

  /** Whether an approved action may still be served: it is the latest, or waits behind "Undo" with none unapproved since. */
  isUnrivalled(owed: Action): boolean {
    const isLatestApproval = this.unapproved.every(({ activeAt }) => activeAt < owed.activeAt);
    return owed === this.action || (owed.hasPutOff === true && isLatestApproval);
  }

  /** An action that has put something off behind "Undo", and had no approval for it. */
  get unapprovedBehindUndo(): Action | undefined {
    return this.unapproved.findLast(({ hasPutOff, activeAt }) => hasPutOff && isRecent(activeAt));
  }

  /** The user has worked in the page since the latest action, and what they did may still be on its way. */
  get mayBeUsers(): boolean {
    return this.userActiveAt > (this.latest?.activeAt ?? 0) && isRecent(this.userActiveAt);
  }

  /** The cause of the code that is running now. */
  get current(): Cause {
    const cause = this.running?.cause ?? this.causeOfEvent() ?? this.presumedCause();
    if (cause === 'background' || cause === 'unknown') return cause;
    if (cause === 'user') return performance.now() - this.userActiveAt > TRACE_LIFE_MS ? 'background' : cause;
    // A loop or a long timer also serves whoever comes next, so it keeps an approval only while that is unused.
    const { permit, activeAt, wroteAt } = cause.action;
    if (cause.sure) return permit.approved && wroteAt && !isRecent(activeAt) ? this.presumedCause() : cause;
    const isSpent = cause.isLoop && permit.approved && (wroteAt || cause.action !== this.action);
    if (isSpent) return this.presumedCause();
    const lasts = isRecent(activeAt) || (cause.isLoop && !permit.approved);
    return lasts && this.userActiveAt <= activeAt ? cause : 'background';
  }

  /** The action whose hold window is open. The user's own input closes it. */
  get suspect(): Action | undefined {
    const { action } = this;
    if (!action || this.userActiveAt > action.activeAt) return undefined;
    return performance.now() - action.activeAt < HOLD_WINDOW_MS ? action : undefined;
  }

  /** The action that code with this cause acts for. */
  authorOf(cause: Cause): Action | undefined {
    if (isTrace(cause)) return cause.action;
    return cause === 'unknown' ? this.suspect : undefined;
  }

  get isUsersTurn(): boolean {
    return !this.suspect && performance.now() - this.userActiveAt < USER_TURN_MS;
  }

  get isInsideAction(): boolean {
    return this.running !== undefined && isTrace(this.running.cause);
  }

  enter(cause: Cause): void {
    this.running = { cause };
  }

  /** Keeps the entered cause for the promise continuations that follow, then forgets it. */
  async exit(): Promise<void> {
    const entered = this.running;
    for (let hop = 0; hop < MICROTASK_HOPS && this.running === entered; hop++) await undefined;
    if (this.running === entered) this.running = undefined;
  }

  run<Result>(cause: Cause, work: () => Result): Result {
    this.enter(cause);
    try {
      return work();
    } finally {
      this.exit();
    }
  }

  /** Makes the code that awaits `promise` part of the job's chain. */
  resume<Value>(job: { cause: Cause; finish(): void }, promise: Promise<Value>): Promise<Value> {
    return promise.finally(() => this.run(job.cause, job.finish));
  }

  /** Gives the listeners of a request or a worker the cause that set it going. */
  bind(source: EventTarget, cause: Cause): void {
    this.eventSources.set(source, cause);
  }

  /** The end of an animation that begins now is the doing of the action whose window is open. */
  onAnimation({ target }: Event): void {
    const { suspect } = this;
    if (target && suspect) this.animated.set(target, suspect);
    else if (target) this.animated.delete(target);
  }

  private causeOfEvent(): Cause | undefined {
    const { event } = window;
    if (!event?.target) return undefined;
    if (event.target instanceof MessagePort) return this.posting;
    if (this.unsent && isLeftWithWindow(event)) return traceOf(this.unsent, true);
    const bound = this.eventSources.get(event.target);
    const { suspect } = this;
    const followsAnimation = event.type === 'transitionend' || event.type === 'animationend';
    const animator = followsAnimation ? this.animated.get(event.target) : undefined;
    if (animator) return traceOf(animator, false);
    if (bound || !suspect) return bound;
    const isRelayed = event instanceof MessageEvent && event.source && event.origin === suspect.permit.origin;
    return isRelayed || followsAnimation ? traceOf(suspect, Boolean(isRelayed)) : undefined;
  }

  private presumedCause(): Cause {
    const { suspect } = this;
    if (!suspect) return 'background';
    return this.echoing ? traceOf(suspect, false) : 'unknown';
  }
}

/** A field is left as its window loses the keyboard, and the page may then save what was typed. */
const isLeftWithWindow = ({ type, target }: Event): boolean =>
  /^(blur|focusout|change)$/.test(type) &&
  target instanceof Element &&
  target.matches(':read-write') &&
  !document.hasFocus();

export function noteWrite(action: Action): void {
  action.wroteAt ??= performance.now();
  action.burst ??= AbortSignal.timeout(BURST_MS);
}

export const isRecent = (time: number): boolean => performance.now() - time < LATE_WINDOW_MS;

export const traceOf = (action: Action, sure: boolean): Trace => ({ action, sure, lineage: new Map() });
