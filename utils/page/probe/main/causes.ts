// Pages give no causal trace, so the probe keeps one: a callback inherits the cause of the code that scheduled it.
import type { Permit } from '../../../protocol/page-probe';
import { HOLD_WINDOW_MS } from '../../../protocol/probe-marks';

/** How long after an action, or the user's input, its timers and requests still count as its doing. */
export const TRACE_LIFE_MS = 10_000;
/** What a page does this soon after the user's own input is taken to be for them. */
const USER_TURN_MS = 5000;
/** A promise chain of this many steps keeps its cause. Counting microtasks cannot spill into another task. */
const MICROTASK_HOPS = 100;

export interface Action {
  permit: Permit;
  /** When it last dispatched, settled or had a request decided. */
  activeAt: number;
  /** The user has approved one of its requests. */
  hasReleased?: boolean;
}

export interface Trace {
  action: Action;
  /** False when it only started in the same frame as our events, as an observer's callback does. */
  sure: boolean;
  /** When each kind of timer or request first came up in this chain. One that comes up again is a loop. */
  lineage: ReadonlyMap<string, number>;
}

export type Cause = Trace | 'user' | 'background' | 'unknown';

export const isTrace = (cause: Cause): cause is Trace => typeof cause === 'object';

export class Causes {
  /** The latest action. */
  action?: Action;
  userActiveAt = Number.NEGATIVE_INFINITY;
  /** Our events have been dispatched and no frame has passed since. */
  echoing = false;
  /** Whose message may be on its way to a port. A framework's scheduler runs deferred effects that way. */
  posting?: Trace;
  private running?: { cause: Cause };
  private readonly eventSources = new WeakMap<EventTarget, Cause>();

  /** The cause of the code that is running now. */
  get current(): Cause {
    const cause = this.running?.cause ?? this.causeOfEvent() ?? this.presumedCause();
    if (cause === 'background' || cause === 'unknown') return cause;
    const since = cause === 'user' ? this.userActiveAt : cause.action.activeAt;
    return performance.now() - since > TRACE_LIFE_MS ? 'background' : cause;
  }

  /** The action whose hold window is open. The user's own input closes it. */
  get suspect(): Action | undefined {
    const { action } = this;
    if (!action || this.userActiveAt > action.activeAt) return undefined;
    return performance.now() - action.activeAt < HOLD_WINDOW_MS ? action : undefined;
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

  /** Gives the listeners of a request or a worker the cause that set it going. */
  bind(source: EventTarget, cause: Cause): void {
    this.eventSources.set(source, cause);
  }

  private causeOfEvent(): Cause | undefined {
    const { event } = window;
    if (!event?.target) return undefined;
    if (event.target instanceof MessagePort) return this.posting;
    const bound = this.eventSources.get(event.target);
    const { suspect } = this;
    if (bound || !suspect) return bound;
    const isRelayed = event instanceof MessageEvent && event.source && event.origin === suspect.permit.origin;
    const followsAnimation = event.type === 'transitionend' || event.type === 'animationend';
    return isRelayed || followsAnimation ? traceOf(suspect, Boolean(isRelayed)) : undefined;
  }

  private presumedCause(): Cause {
    const { suspect } = this;
    if (!suspect) return 'background';
    return this.echoing ? traceOf(suspect, false) : 'unknown';
  }
}

export const traceOf = (action: Action, sure: boolean): Trace => ({ action, sure, lineage: new Map() });
