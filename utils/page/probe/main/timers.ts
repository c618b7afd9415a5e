import { type Cause, isTrace } from './causes';
import type { Probe } from './probe';
import type { Job } from './work';

/** Debounces are shorter than this; a longer timer hides a toast or ends a session. */
const SHORT_TIMER_MS = 1000;
/** A run that is ending waits for timers up to this long, such as one that deletes once "Undo" has gone. */
const LINGERING_TIMER_MS = 6000;
/** How late a timer may be on a busy page. */
const LATENESS_MS = 2000;

interface Timer {
  job: Job;
  delay: number;
  due: number;
  fire(): void;
}

export interface Timers {
  /** Does for a hidden page what the browser will not: runs its frames, and the action's timers on time. */
  drive(): void;
  hasLingering(): boolean;
}

export function watchTimers(probe: Probe): Timers {
  const timers = watchTimeouts(probe);
  const frames = watchFrames(probe);
  return {
    drive() {
      if (!document.hidden) return;
      const now = performance.now();
      const due = [...timers].filter(([, timer]) => timer.due <= now).sort(([, a], [, b]) => a.due - b.due);
      for (const [id, timer] of due) if (timers.has(id)) reportingErrors(timer.fire);
      for (const [id, fire] of [...frames]) if (frames.has(id)) reportingErrors(() => fire(now));
    },
    hasLingering: () =>
      [...timers.values()].some(
        ({ job: { cause }, delay }) => isTrace(cause) && !cause.action.terms.approved && delay <= LINGERING_TIMER_MS,
      ),
  };
}

/** Gives the pending timers that an action caused. */
function watchTimeouts({ patches, causes, work }: Probe): Map<number, Timer> {
  const timers = new Map<number, Timer>();
  const scope: Window = window;
  const cancel = scope.clearTimeout.bind(scope);

  function forget(id = 0): void {
    timers.get(id)?.job.finish();
    timers.delete(id);
  }

  for (const name of ['setTimeout', 'setInterval'] as const) {
    patches.wrap(scope, name, (schedule, args) => {
      const [callback, wait, ...rest] = args;
      if (typeof callback !== 'function') return schedule(...args);
      const run = (cause: Cause) => causes.run(cause, () => Reflect.apply(callback, scope, rest));
      const cause = causes.current;
      if (!isTrace(cause)) return schedule(() => run(cause), wait);

      const delay = Number(wait) || 0;
      const kind = `${delay} ${Function.prototype.toString.call(callback)}`;
      const arm = (from: Cause): Timer => {
        const job = work.start(from, kind, delay <= SHORT_TIMER_MS ? delay + LATENESS_MS : 0);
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

/** Gives every pending animation frame. */
function watchFrames({ patches, causes, work }: Probe): Map<number, FrameRequestCallback> {
  const frames = new Map<number, FrameRequestCallback>();
  const jobs = new Map<number, Job>();
  const scope: Window = window;

  patches.wrap(scope, 'cancelAnimationFrame', (cancel, [id]) => {
    jobs.get(id)?.finish();
    jobs.delete(id);
    frames.delete(id);
    cancel(id);
  });
  const cancelFrame = scope.cancelAnimationFrame.bind(scope);

  patches.wrap(scope, 'requestAnimationFrame', (request, [callback]) => {
    if (typeof callback !== 'function') return request(callback);
    const job = work.start(causes.current, 'frame', LATENESS_MS);
    const fire = (time: number) => {
      cancelFrame(id);
      causes.run(job.cause, () => callback(time));
    };
    const id = request(fire);
    jobs.set(id, job);
    frames.set(id, fire);
    return id;
  });
  return frames;
}

function reportingErrors(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}
