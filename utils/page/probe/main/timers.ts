import { LATE_WINDOW_MS } from '../../../protocol/probe-marks';
import { type Action, type Cause, isTrace } from './causes';
import { reportingErrors } from './errors';
import type { Probe } from './probe';
import { type Job, withSecondCall } from './work';

/** Debounces are shorter than this; a longer timer hides a toast or ends a session. */
const SHORT_TIMER_MS = 1000;
const PAUSE_MS = 100;
/** An action that has shown nothing yet may be waiting for a timer as long as this. */
const AWAITED_TIMER_MS = 3000;
/** A run that is ending waits this long after an action for a loop that it started, which may be a countdown. */
const LINGERING_LOOP_MS = 11_000;
/** A timer this short only lets the browser breathe. */
const YIELD_MS = 4;
/** A page that is never idle is not waited for. */
const IDLE_PATIENCE_MS = 300;
/** The time that a hidden page's idle callbacks get at each turn. */
const IDLE_SLICE_MS = 10;
/** How late a timer may be on a busy page. */
const LATENESS_MS = 2000;

interface Timer {
  job: Job;
  delay: number;
  due: number;
  fire(): void;
}

export function watchTimers(probe: Probe) {
  const timers = watchTimeouts(probe);
  const { work } = probe;
  const startFrame = (cause: Cause) => work.start(cause, 'frame', LATENESS_MS);
  const frames = watchCallbacks<number>(probe, 'requestAnimationFrame', 'cancelAnimationFrame', startFrame);
  const startIdle = (cause: Cause) => work.startDeferred(cause) ?? work.start(cause, 'idle', IDLE_PATIENCE_MS);
  const idlers = watchCallbacks<IdleDeadline>(probe, 'requestIdleCallback', 'cancelIdleCallback', startIdle);
  return {
    /** Does for a hidden page what the browser will not: runs its frames and idle callbacks, and the action's timers on time. */
    drive() {
      if (!document.hidden) return;
      const now = performance.now();
      const due = [...timers].filter(([, timer]) => timer.due <= now).sort(([, a], [, b]) => a.due - b.due);
      for (const [id, timer] of due) if (timers.has(id)) reportingErrors(timer.fire);
      for (const [id, fire] of [...frames]) if (frames.has(id)) reportingErrors(() => fire(now));
      const end = performance.now() + IDLE_SLICE_MS;
      const timeRemaining = () => Math.max(0, end - performance.now());
      for (const [id, fire] of [...idlers])
        if (idlers.has(id)) reportingErrors(() => fire({ didTimeout: false, timeRemaining }));
    },
    hasLingering: (isApprovedOnly: boolean) =>
      [...timers.values()].some((timer) => mayStillWrite(timer, isApprovedOnly)),
    /** When the action's next timer of a few seconds fires. Below zero while it is late. */
    dueIn(action: Action | undefined): number | undefined {
      const now = performance.now();
      const dues = [...timers.values()].flatMap(({ job: { cause }, delay, due }) => {
        const isOwn = isTrace(cause) && cause.sure && cause.action === action;
        return isOwn && delay > SHORT_TIMER_MS && delay <= AWAITED_TIMER_MS && now < due + LATENESS_MS ? due : [];
      });
      return dues.length > 0 ? Math.min(...dues) - now : undefined;
    },
  };
}

/** As a timer does that deletes once "Undo" has gone. */
function mayStillWrite({ job: { cause }, due }: Timer, isApprovedOnly: boolean): boolean {
  if (!isTrace(cause) || (cause.action.permit.approved ? cause.action.wroteAt : isApprovedOnly)) return false;
  return due < cause.action.activeAt + (cause.isLoop ? LINGERING_LOOP_MS : LATE_WINDOW_MS);
}

/** Gives the pending timers that an action caused. */
function watchTimeouts({ patches, causes, work }: Probe): Map<number, Timer> {
  const timers = new Map<number, Timer>();
  const startUps = new Map<number, Job>();
  const scope: Window = window;
  const cancel = scope.clearTimeout.bind(scope);

  function forget(id = 0): void {
    timers.get(id)?.job.finish();
    timers.delete(id);
    startUps.get(id)?.finish();
    startUps.delete(id);
  }

  for (const name of ['setTimeout', 'setInterval'] as const) {
    patches.wrap(scope, name, (schedule, args) => {
      const [callback, wait, ...rest] = args;
      if (typeof callback !== 'function') return schedule(...args);
      const run = (cause: Cause) => causes.run(cause, () => Reflect.apply(callback, scope, rest));
      const cause = causes.current;
      const delay = Number(wait) || 0;
      if (!isTrace(cause)) {
        const isYield = name === 'setTimeout' && delay <= YIELD_MS && !document.hidden;
        const job = isYield ? work.startDeferred(cause) : undefined;
        const id = schedule(() => {
          forget(id);
          run(cause);
        }, wait);
        if (job) startUps.set(id, job);
        return id;
      }

      const kind = `${delay} ${Function.prototype.toString.call(callback)}`;
      const arm = (from: Cause): Timer => {
        const job = work.start(
          from,
          delay <= PAUSE_MS ? withSecondCall(from, kind) : kind,
          delay <= SHORT_TIMER_MS ? delay + LATENESS_MS : 0,
        );
        return { job, delay, due: performance.now() + delay, fire };
      };
      function fire(): void {
        const inherited = timer.job.cause;
        forget(id);
        if (name === 'setTimeout') cancel(id);
        else timer = arm(inherited);
        if (name === 'setInterval' && isTrace(timer.job.cause)) timers.set(id, timer);
        run(inherited);
      }
      let timer = arm(cause);
      const id = schedule(fire, wait);
      if (isTrace(timer.job.cause)) timers.set(id, timer);
      return id;
    });
  }

  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    patches.wrap(scope, name, (clear, [id]) => {
      forget(Number(id));
      clear(id);
    });
  }
  return timers;
}

/** Gives every pending callback of one kind, by its id. */
function watchCallbacks<Given>(
  { patches, causes }: Probe,
  requestName: string,
  cancelName: string,
  start: (cause: Cause) => Job,
): Map<number, (given: Given) => void> {
  type Scheduler = (callbackOrId: ((given: Given) => void) | number, options?: unknown) => number;
  const callbacks = new Map<number, (given: Given) => void>();
  const jobs = new Map<number, Job>();
  const scope = window as unknown as Record<string, Scheduler>;

  patches.wrap(scope, cancelName, (cancel, [id]) => {
    jobs.get(Number(id))?.finish();
    jobs.delete(Number(id));
    callbacks.delete(Number(id));
    return cancel(id);
  });
  const cancel = scope[cancelName]?.bind(window);

  patches.wrap(scope, requestName, (request, [callback, options]) => {
    if (typeof callback !== 'function') return request(callback);
    const job = start(causes.current);
    const fire = (given: Given) => {
      cancel?.(id);
      causes.run(job.cause, () => callback(given));
    };
    const id = request(fire, options);
    jobs.set(id, job);
    callbacks.set(id, fire);
    return id;
  });
  return callbacks;
}
