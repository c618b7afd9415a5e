// What the backstop watches for at the moment, and Chrome's rules that follow from it.

import { ignore } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { PageRequest } from '../protocol/intent';
import type { Destination } from '../protocol/page-probe';
import { passCovers } from '../protocol/probe-marks';
import { harmOfWrite } from '../safety/messages/harm';
import type { BackstopListener } from './backstop-catcher';
import { ExemptEndpoints } from './backstop-endpoints';
import { backstopRules, CAN_HOLD, NO_TAB } from './backstop-rules';
import { SessionRules } from './session-rules';

export interface Watch {
  action: string;
  approved: boolean;
  /** The addresses of the pages that are acted on. */
  pages: string[];
  passes: Destination[];
  /** The address that the action is known to open, which the gate has judged. */
  destination?: string;
  /** What the tab showed before the action. */
  previous?: string;
}

export class BackstopScope {
  readonly exempt = new ExemptEndpoints();
  watch?: Watch;
  /** In the hold window any write is stopped, and after it only a clear harm. */
  stage: 'window' | 'load' | 'late' = 'late';
  /** The kinds of harm that the user has approved since the action began. Undefined stands for a plain write. */
  released: (Harm | undefined)[] = [];
  workers?: { until: number; isShared: boolean };
  /** Where a write has been stopped while workers were watched. */
  readonly workerEndpoints = new Set<string>();
  private readonly rules = new SessionRules();

  constructor(
    readonly tabId: number,
    private readonly denials: Pick<BackstopListener, 'deniedAddresses' | 'deniedEndpoints'>,
  ) {}

  /** Lets through a write that is about to be released. If the user approved it, Chrome's rules let the like follow. */
  async allow(request: PageRequest, isApproved: boolean): Promise<void> {
    if (isApproved) this.released.push(harmOfWrite(request));
    if (request.method === 'GET') this.watch?.passes.push(request);
    await this.applyRules();
  }

  /** A worker may poll for changes and send its own at one address, so its habits excuse nothing once it is set going. */
  get exemptEndpoints(): string[] {
    const habits = this.workers ? [] : this.exempt.habitual.filter((each) => !this.deniedToWorkers.includes(each));
    return [...this.exempt.harmless, ...habits];
  }

  /** A worker keeps a change that it could not send, and tries again later or at the next load. */
  get deniedToWorkers(): string[] {
    return this.released.length > 0
      ? []
      : this.denials.deniedEndpoints().filter((each) => this.workerEndpoints.has(each));
  }

  addPass(pass: Destination): Promise<unknown> {
    this.watch?.passes.push(pass);
    return this.applyRules();
  }

  usePass(watch: Watch, method: string, url: string): boolean {
    const pass = watch.passes.find((each) => passCovers(each, { method, url }));
    if (!pass) return false;
    watch.passes = watch.passes.filter((each) => each !== pass);
    this.applyRules().catch(ignore);
    return true;
  }

  applyRules(): Promise<unknown> {
    const { tabId, watch, stage, released } = this;
    if (CAN_HOLD || !watch || watch.approved || released.includes('delete')) return this.rules.set([]);
    const hosts = [...new Set(watch.pages.flatMap((page) => URL.parse(page)?.hostname || []))];
    return this.rules.set(
      backstopRules({
        tabIds: this.workers?.isShared && hosts.length > 0 ? [tabId, NO_TAB] : [tabId],
        hosts,
        blocksWrites: stage === 'window' && released.length === 0,
        blocksPages: stage !== 'late',
        exempt: this.exemptEndpoints,
        deniedEndpoints: this.deniedToWorkers,
        denied: this.denials.deniedAddresses(),
        passes: watch.passes,
      }),
    );
  }
}
