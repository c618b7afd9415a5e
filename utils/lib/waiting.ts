/** Gives undefined if `promise` takes longer than `ms`. */
export async function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([promise, expiry]);
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects as soon as `signal` aborts. */
export function unlessAborted<Value>(signal: AbortSignal, promise: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** For work whose failure only means that its page or tab has gone. */
export const ignore = (): undefined => undefined;

/** Lets code wait until a condition on some state holds. Whoever changes that state calls `changed`. */
export class Changes {
  private readonly waiting = new Set<() => void>();

  changed(): void {
    for (const check of this.waiting) check();
  }

  /** False if the condition still fails after `ms`. */
  async until(condition: () => boolean, ms: number): Promise<boolean> {
    if (condition()) return true;
    const { promise, resolve } = Promise.withResolvers<true>();
    const check = () => condition() && resolve(true);
    this.waiting.add(check);
    const held = await within(ms, promise);
    this.waiting.delete(check);
    return held ?? false;
  }
}

interface Subscribable<Listener, Extra extends unknown[]> {
  addListener(listener: Listener, ...extra: Extra): void;
  removeListener(listener: Listener): void;
}

/** Listens to a browser event until `signal` aborts. */
export function listen<Listener, Extra extends unknown[]>(
  signal: AbortSignal,
  event: Subscribable<Listener, Extra>,
  listener: NoInfer<Listener>,
  ...extra: NoInfer<Extra>
): void {
  event.addListener(listener, ...extra);
  signal.addEventListener('abort', () => event.removeListener(listener));
}
