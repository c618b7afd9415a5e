import { endpointOf } from '../../../lib/addresses';
import { pageLoad } from '../../../lib/page-load';
import { LOAD_PATIENCE_MS, REQUEST_PATIENCE_MS } from '../../../protocol/probe-marks';
import { isSameSite, type Rating } from '../../../safety/requests/rate-request';
import { type Action, type Cause, isTrace } from './causes';

/** A loop that an action starts is waited for this long: enough for a scripted animation, and little for a poll. */
const LOOP_PATIENCE_MS = 700;
/** How many callbacks of a loading page are waited for, and how long each. */
const START_UP = { callbacks: 100, patienceMs: 500 };

/** Something that an action started and that has yet to call back. */
export interface Job {
  /** The cause that its callback inherits. */
  cause: Cause;
  finish(): void;
}

interface Pending {
  /** Absent for what a page requests as it loads. */
  action?: Action;
  until: number;
  request?: string;
}

/** What settling waits for. */
export class Work {
  private readonly pending = new Set<Pending>();
  private readonly loaded = new Set<string>();
  private startUpsLeft = START_UP.callbacks;

  /** `kind` tells a loop from a chain; `patience` is how long the job is worth waiting for. */
  start(cause: Cause, kind: string, patience = REQUEST_PATIENCE_MS, request?: string): Job {
    if (!isTrace(cause) || cause.isLoop) return { cause, finish() {} };
    const now = performance.now();
    const loopStart = cause.lineage.get(kind);
    const loopEnd = loopStart === undefined ? Number.POSITIVE_INFINITY : loopStart + LOOP_PATIENCE_MS;
    if (now > loopEnd) return { cause: { ...cause, sure: false, isLoop: true }, finish() {} };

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
    const endpoint = endpointOf(url);
    if (rating === 'chatter') return this.start(cause, endpoint, 0);
    const kind = rating === 'read' ? withSecondCall(cause, endpoint) : endpoint;
    return this.startLoading(cause, url, endpoint) ?? this.start(cause, kind, REQUEST_PATIENCE_MS, endpoint);
  }

  startBody(cause: Cause, url: string): Job {
    const kind = `body ${endpointOf(url)}`;
    return this.startLoading(cause, url, kind) ?? this.start(cause, withSecondCall(cause, kind));
  }

  /** A new page's first request to each of its own endpoints is waited for: it fetches what the page will show. */
  private startLoading(cause: Cause, url: string, kind: string): Job | undefined {
    if (isTrace(cause) || !isLoading() || this.loaded.has(kind) || !isSameSite(url, location.href)) return undefined;
    this.loaded.add(kind);
    return this.startForPage(cause, LOAD_PATIENCE_MS);
  }

  /** A loader puts the rest of a page's start-up off for a moment, and its widgets appear only then. */
  startDeferred(cause: Cause, patience = START_UP.patienceMs): Job | undefined {
    if (isTrace(cause) || this.startUpsLeft === 0) return undefined;
    this.startUpsLeft = isLoading() ? this.startUpsLeft - 1 : 0;
    return this.startUpsLeft > 0 ? this.startForPage(cause, patience) : undefined;
  }

  private startForPage(cause: Cause, patience: number): Job {
    const entry = { until: performance.now() + patience };
    this.pending.add(entry);
    return { cause, finish: () => this.pending.delete(entry) };
  }

  statusOf(action: Action | undefined): { busy: boolean; unanswered: string[] } {
    const own = [...this.pending].filter((entry) => entry.action === action);
    return {
      busy: own.some(({ until }) => until > performance.now()),
      unanswered: own.flatMap(({ request }) => request ?? []),
    };
  }
}

/** A route may read one endpoint twice before it draws, and pause after each. Only a third call makes a loop. */
export const withSecondCall = (cause: Cause, kind: string) =>
  isTrace(cause) && cause.lineage.has(kind) ? `${kind} again` : kind;

function isLoading(): boolean {
  const parsedAt = pageLoad()?.domContentLoadedEventEnd || performance.now();
  return performance.now() - parsedAt < LOAD_PATIENCE_MS / 2;
}
