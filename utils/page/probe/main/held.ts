import { fieldsOf } from '../../../safety/requests/body';
import type { Outgoing, Rating } from '../../../safety/requests/rate-request';
import { type Action, type Cause, traceOf } from './causes';
import { Denials } from './denials';
import type { Probe } from './probe';
import type { OnResponse } from './responses';

/** A request that has been stopped, and the two ways in which it can end. */
export interface Stopped {
  /** Absent if the request cannot wait, and so has already failed. */
  release?(cause: Cause, onResponse?: OnResponse): void;
  drop?(): void;
}

/** Keeps stopped requests until the background has spoken. */
export class HeldRequests {
  readonly denials = new Denials();
  private readonly held = new Map<string, Stopped & { action: Action; outgoing: Outgoing; isWorthStaying: boolean }>();
  private afterwards?: () => void;
  /** Requests whose body is being read, and which may be held once it is. */
  private unjudged = 0;

  constructor(private readonly probe: Probe) {}

  /** Reports the request, and gives a function that withdraws it. */
  add(outgoing: Outgoing & { rating: Rating }, action: Action, stopped: Stopped, isWorthStaying: boolean): () => void {
    const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
    const { method, url } = outgoing;
    const releasable = stopped.release !== undefined;
    const request = { id, method, url, fields: fieldsOf(outgoing.body), releasable, rating: outgoing.rating };
    this.held.set(id, { ...stopped, action, outgoing, isWorthStaying });
    if (!this.probe.notify({ type: 'held', action: action.permit.action, request })) this.decide(id, false);
    return () => {
      if (this.held.delete(id)) this.probe.notify({ type: 'withdrawn', request: id });
    };
  }

  /** Puts off a navigation that would lose a held request, until that is released. False if there is none. */
  defer(navigate: () => void): boolean {
    const mustWait = this.unjudged > 0 || [...this.held.values()].some(({ isWorthStaying }) => isWorthStaying);
    if (mustWait) this.afterwards = navigate;
    return mustWait;
  }

  /** Keeps the page from leaving until the function that it gives is called. */
  awaitJudgement(): () => void {
    this.unjudged++;
    return () => {
      this.unjudged--;
      const { afterwards } = this;
      this.afterwards = undefined;
      if (afterwards && !this.defer(afterwards)) afterwards();
    };
  }

  decide(id: string, release: boolean): void {
    const held = this.held.get(id);
    if (!held) return;
    const { action, outgoing } = held;
    this.held.delete(id);
    if (!release) this.denials.add(outgoing);
    action.activeAt = performance.now();
    action.hasReleased ||= release;
    action.wasDenied ||= !release;
    const cause = traceOf(action, true);
    this.probe.causes.run(cause, () => {
      if (release) held.release?.(cause);
      else held.drop?.();
      if (this.held.size > 0) return;
      const { afterwards } = this;
      this.afterwards = undefined;
      if (release) afterwards?.();
    });
  }

  dropAll(): void {
    for (const id of [...this.held.keys()]) this.decide(id, false);
  }
}
