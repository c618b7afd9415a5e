import { endpointOf } from '../../../protocol/addresses';
import { LOAD_PATIENCE_MS } from '../../../protocol/probe-marks';
import { isOwnCode } from '../../../safety/request';
import type { Probe } from './probe';

/** Code that a page loads as it needs it. The browser reports no request for a script that it has in memory. */
export function watchScripts({ patches, causes, work }: Probe): void {
  const { prototype } = HTMLScriptElement;
  const original = Object.getOwnPropertyDescriptor(prototype, 'src');
  if (!original?.configurable) return;

  function set(this: HTMLScriptElement, address: unknown): void {
    original?.set?.call(this, address);
    if (!isOwnCode(this.src, location.href)) return;
    const cause = causes.current;
    const job = work.startDeferred(cause, LOAD_PATIENCE_MS) ?? work.start(cause, `script ${endpointOf(this.src)}`);
    for (const ending of ['load', 'error']) this.addEventListener(ending, job.finish);
    // A script that is put into no document is never fetched.
    queueMicrotask(() => this.isConnected || job.finish());
  }

  Object.defineProperty(prototype, 'src', { ...original, set });
  patches.onRemoval(() => {
    if (Object.getOwnPropertyDescriptor(prototype, 'src')?.set === set)
      Object.defineProperty(prototype, 'src', original);
  });
}
