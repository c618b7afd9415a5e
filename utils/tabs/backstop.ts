// The net behind the probe, for writes that it cannot see: from a worker, a `fetch` saved before it came, a redirect
// or markup. Firefox can hold such a request. Chrome can only block it.
import { isWebUrl, withoutFragment } from '../lib/addresses';
import { ignore } from '../lib/waiting';
import type { PageRequest } from '../protocol/intent';
import { HOLD_WINDOW_MS } from '../protocol/probe-marks';
import { type BackstopListener, RequestCatcher } from './backstop-catcher';
import { BackstopScope, type Watch } from './backstop-scope';

/** How long a worker that got a message from an action is watched for any write. */
const WORKER_WINDOW_MS = 12_000;

/** Opens and closes the watch on one tab as its actions come and go. */
export class Backstop {
  private readonly scope: BackstopScope;
  private readonly catcher: RequestCatcher;
  private expiry?: ReturnType<typeof setTimeout>;

  constructor(tabId: number, ended: AbortSignal, listener: BackstopListener) {
    this.scope = new BackstopScope(tabId, listener);
    this.catcher = new RequestCatcher(this.scope, ended, listener);
  }

  /** Watches until `disarm`. The hold window lasts until some time after `wind`. */
  async arm(watch: Watch, stage: 'window' | 'load' = 'window'): Promise<void> {
    clearTimeout(this.expiry);
    const opened = watch.destination && isWebUrl(watch.destination) ? new URL(watch.destination).href : undefined;
    const passes = opened && /^[!-~]+$/.test(opened) ? [{ method: 'GET', url: withoutFragment(opened) }] : [];
    this.scope.watch = { ...watch, passes: [...watch.passes, ...passes] };
    [this.scope.stage, this.scope.released] = [stage, []];
    if (watch.approved) this.scope.workers = undefined;
    await this.scope.applyRules();
  }

  wind(): void {
    clearTimeout(this.expiry);
    const delay = Math.max(HOLD_WINDOW_MS, (this.scope.workers?.until ?? 0) - Date.now());
    this.expiry = setTimeout(() => this.closeWindow().catch(ignore), delay);
  }

  async closeWindow(): Promise<void> {
    clearTimeout(this.expiry);
    this.scope.stage = 'late';
    this.scope.workers = undefined;
    if (this.scope.watch?.approved) this.scope.watch = undefined;
    await this.scope.applyRules();
  }

  async disarm(): Promise<void> {
    this.scope.watch = undefined;
    await this.closeWindow();
  }

  /** An action is about to hand work to a worker. One that is shared belongs to no tab. */
  async watchWorkers(isShared: boolean): Promise<void> {
    if (!this.scope.watch) return;
    if (isShared) this.catcher.hearSharedWorkers();
    this.scope.workers = {
      until: Date.now() + WORKER_WINDOW_MS,
      isShared: isShared || Boolean(this.scope.workers?.isShared),
    };
    this.scope.stage = 'window';
    this.wind();
    await this.scope.applyRules();
  }

  /** When the workers that an action has set going are no longer watched. */
  get workersWatchedUntil(): number {
    return this.scope.workers?.until ?? 0;
  }

  allow(request: PageRequest, isApproved: boolean): Promise<void> {
    return this.scope.allow(request, isApproved);
  }

  /** Call it when a write has been denied. */
  refresh(): Promise<unknown> {
    return this.scope.applyRules();
  }

  presume(endpoints: string[]): void {
    this.scope.exempt.presume(endpoints);
  }
}
