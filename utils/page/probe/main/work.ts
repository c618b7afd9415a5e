import { endpointOf, REQUEST_PATIENCE_MS } from '../../../protocol/probe-marks';
import type { Rating } from '../../../safety/request';
import { type Action, type Cause, isTrace } from './causes';

/** A loop that an action starts is waited for this long: enough for a scripted animation, and little for a poll. */
const LOOP_PATIENCE_MS = 700;

/** Something that an action started and that has yet to call back. */
export interface Job {
  /** The cause that its callback inherits. */
  cause: Cause;
  finish(): void;
}

interface Pending {
  action: Action;
  until: number;
  request?: string;
}

/** What settling waits for. */
export class Work {
  private readonly pending = new Set<Pending>();

  /** `kind` tells a loop from a chain; `patience` is how long the job is worth waiting for. */
  start(cause: Cause, kind: string, patience = REQUEST_PATIENCE_MS, request?: string): Job {
    if (!isTrace(cause)) return { cause, finish() {} };
    const now = performance.now();
    const loopStart = cause.lineage.get(kind);
    const loopEnd = loopStart === undefined ? Number.POSITIVE_INFINITY : loopStart + LOOP_PATIENCE_MS;
    if (now > loopEnd) return { cause: 'unknown', finish() {} };

    const isLoop = loopStart !== undefined;
    const entry = { action: cause.action, until: Math.min(now + patience, loopEnd), ...(isLoop ? {} : { request }) };
    this.pending.add(entry);
    return {
      cause: isLoop ? cause : { ...cause, lineage: new Map(cause.lineage).set(kind, now) },
      finish: () => this.pending.delete(entry),
    };
  }

  /** Analytics change nothing on the page, so they are not waited for. */
  startRequest(cause: Cause, url: string, rating: Rating): Job {
    if (rating === 'chatter') return this.start(cause, endpointOf(url), 0);
    return this.start(cause, endpointOf(url), REQUEST_PATIENCE_MS, endpointOf(url));
  }

  statusOf(action: Action | undefined): { busy: boolean; unanswered: string[] } {
    const own = [...this.pending].filter((entry) => entry.action === action);
    return {
      busy: own.some(({ until }) => until > performance.now()),
      unanswered: own.flatMap(({ request }) => request ?? []),
    };
  }
}
