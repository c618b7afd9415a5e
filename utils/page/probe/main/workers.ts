// A worker sends out of the probe's sight. So an action's message to one waits until the network backstop watches, and
// one that plainly orders a harm is held, since the worker may carry it out on a socket or in storage.
import { isRecord } from '../../../lib/text';
import { onlyAsksFor, orderIn } from '../../../safety/messages/worker-orders';
import type { ProbeCommands } from '../wire';
import { type Action, isTrace } from './causes';
import type { Guard } from './guard';
import { Outbox } from './outbox';
import type { Probe } from './probe';

/** A background that is this slow to answer has died. */
const BACKSTOP_PATIENCE_MS = 3000;

type Post = (message: unknown, options?: unknown) => void;

export function watchWorkers(probe: Probe, guard: Guard): Pick<ProbeCommands, 'proceed' | 'askWorkerAgain'> {
  const { patches, causes, work } = probe;
  const outboxes = new WeakMap<object, Outbox>();
  /** One for each notice that the background has yet to answer, oldest first. */
  const waiting = new Set<() => void>();
  /** For each kind of worker, whose message the backstop was last told of. */
  const told = new Map<boolean, { action: Action; at: number; steps?: (() => void)[] }>();
  /** An action's latest message that can be posted again. */
  let latest: { action?: Action; message: unknown; repeat(): void } | undefined;

  /** Gives a list of steps to take once the backstop watches, or undefined if there is nothing to wait for. */
  function alertBackstop(isShared: boolean): (() => void)[] | undefined {
    const cause = causes.current;
    if (!isTrace(cause) || cause.isLoop || cause.action.permit.approved) return;
    const { action } = cause;
    const last = told.get(isShared);
    if (last?.action === action && performance.now() - last.at < BACKSTOP_PATIENCE_MS) return last.steps;
    if (!probe.notify({ type: 'delegated', action: action.permit.action, isShared })) return;
    const steps = [work.start(cause, 'backstop', BACKSTOP_PATIENCE_MS).finish];
    told.set(isShared, { action, at: performance.now(), steps });
    const proceed = () => {
      if (!waiting.delete(proceed)) return;
      if (told.get(isShared)?.steps === steps) told.set(isShared, { action, at: performance.now() });
      for (const step of steps) causes.run(cause, step);
    };
    waiting.add(proceed);
    AbortSignal.timeout(BACKSTOP_PATIENCE_MS).addEventListener('abort', proceed);
    return steps;
  }

  function judge(message: unknown) {
    const cause = causes.current;
    const body = isTrace(cause) && cause.sure && !cause.action.permit.approved ? orderIn(message) : undefined;
    const url = `${location.protocol}//${location.host || 'worker'}/`;
    return body && guard.judge({ method: 'WORKER', url, body, rating: 'write' }, cause).stop;
  }

  function watch(prototype: object | undefined, isShared: boolean): void {
    if (!prototype) return;
    patches.wrap(prototype as { postMessage: Post }, 'postMessage', (post, args, target) => {
      const [message, options] = args;
      // A port may lead to a shared worker, but a framework's scheduler posts no data.
      const isScheduler = target instanceof MessagePort && (typeof message !== 'object' || message === null);
      const steps = isScheduler ? undefined : alertBackstop(isShared);
      // A broadcast mostly tells other tabs of what has been done.
      const stop = target instanceof BroadcastChannel ? undefined : judge(message);
      const outbox = outboxes.get(target) ?? new Outbox();
      if (!steps && !stop && outbox.isEmpty) return post(...args);
      outboxes.set(target, outbox);
      // What is posted is copied, or taken from the page, at the time of the call.
      const transfer = (isRecord(options) ? options.transfer : options) ?? [];
      const copy = structuredClone({ message, transfer }, { transfer: transfer as Transferable[] });
      const send = () => post(copy.message, copy.transfer);
      if (steps && !stop && (transfer as Transferable[]).length === 0) {
        const { current, action } = causes;
        latest = { action, message: copy.message, repeat: () => causes.run(current, () => outbox.add(send)) };
      }
      if (steps) {
        const fill = outbox.reserve();
        steps.push(() => fill(() => {}));
      }
      if (!stop) return outbox.add(send);
      const fill = outbox.reserve();
      stop({
        release(_, report) {
          fill(send);
          report?.({ delivery: 'sent' });
        },
        drop: () => fill(() => {}),
      });
    });
  }

  watch(Worker.prototype, false);
  for (const kind of [window.ServiceWorker, BroadcastChannel, MessagePort]) watch(kind?.prototype, true);
  // A channel may be closed as soon as it has posted.
  for (const { prototype } of [BroadcastChannel, MessagePort]) {
    patches.wrap(prototype as { close(): void }, 'close', (close, _, channel) =>
      (outboxes.get(channel) ?? new Outbox()).add(close),
    );
  }

  // Background Sync wakes the service worker to send what the page has stored for it.
  const sync: { prototype: { register(tag: string): Promise<void> } } | undefined = Reflect.get(window, 'SyncManager');
  if (sync) {
    patches.wrap(sync.prototype, 'register', (register, args) => {
      const steps = alertBackstop(true);
      return steps ? new Promise((resolve) => steps.push(() => resolve(register(...args)))) : register(...args);
    });
  }

  patches.onRemoval(() => {
    for (const proceed of waiting) proceed();
  });
  return {
    proceed: () => [...waiting][0]?.(),
    askWorkerAgain(values) {
      if (!latest || latest.action !== causes.action || !onlyAsksFor(latest.message, values)) return false;
      latest.repeat();
      latest = undefined;
      return true;
    },
  };
}
