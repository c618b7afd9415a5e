// Work that a page hands on by message: to its own scheduler, to another frame, or to a worker.
import { isTrace, type Trace } from './causes';
import type { Probe } from './probe';

/** A worker owes no answer, so it gets only time enough to begin what it was asked. */
const WORKER_PATIENCE_MS = 250;

export function watchMessages({ patches, causes, work }: Probe): void {
  const { postMessage } = MessagePort.prototype;
  const echo = new MessageChannel();
  const waiting: (() => void)[] = [];
  let inFlight = 0;
  echo.port2.onmessage = () => waiting.shift()?.();
  patches.onRemoval(() => echo.port1.close());

  function afterQueuedMessages(callback: () => void): void {
    waiting.push(callback);
    postMessage.call(echo.port1, null);
  }

  /** The receiving port is unknown to us, so a message counts as delivered once two of ours have followed it. */
  function follow(cause: Trace): void {
    const job = work.start(cause, 'message');
    if (!isTrace(job.cause) || job.cause.isLoop) return;
    causes.posting = job.cause;
    inFlight++;
    afterQueuedMessages(() =>
      afterQueuedMessages(() => {
        job.finish();
        if (--inFlight === 0) causes.posting = undefined;
      }),
    );
  }

  patches.wrap(MessagePort.prototype, 'postMessage', (post, args) => {
    post(...args);
    const cause = causes.current;
    if (isTrace(cause)) follow(cause);
  });

  patches.wrap(Worker.prototype, 'postMessage', (post, args, worker) => {
    post(...args);
    const job = work.start(causes.current, 'worker', WORKER_PATIENCE_MS);
    causes.bind(worker, isTrace(job.cause) ? { ...job.cause, sure: false } : job.cause);
    if (isTrace(job.cause)) worker.addEventListener('message', job.finish, { once: true });
  });
}
