// Decides which of a page's requests wait for the user, and keeps them until the background has spoken.
import { endpointOf, JUDGED_MARK } from '../../../protocol/probe-marks';
import { isSameSite, type Outgoing, type Rating, rateRequest } from '../../../safety/request';
import { fieldsOf } from '../../../safety/request-body';
import { type Action, type Cause, isTrace, traceOf } from './causes';
import type { Probe } from './probe';
import { recurringEndpoints } from './recurring';

const MAX_SEEN = 100;

/** A request that has been stopped, and the two ways in which it can end. */
export interface Stopped {
  /** Absent if the request cannot wait, and so has already failed. */
  release?(cause: Cause): void;
  drop?(): void;
}

export interface Judgement {
  rating: Rating;
  /** Present if the request must not go. Reports it, and gives a function that withdraws it. */
  stop?(stopped: Stopped): () => void;
}

export class Guard {
  readonly recurring = new Set(recurringEndpoints());
  /** The endpoints requested lately. */
  seen: string[] = [];
  private readonly held = new Map<string, Stopped & { action: Action }>();

  constructor(private readonly probe: Probe) {}

  judge(request: Outgoing, cause: Cause): Judgement {
    this.seen = [...new Set([endpointOf(request.url), ...this.seen])].slice(0, MAX_SEEN);
    const rating = rateRequest(request, location.href);
    if (rating === 'read' || rating === 'chatter') return { rating };

    const action = this.answerable(request, rating, cause);
    if (!action) {
      if (cause === 'background') this.recurring.add(endpointOf(request.url));
      return { rating };
    }
    if (action.terms.approved || usePass(action, request)) {
      this.probe.notify({ type: 'sent', action: action.terms.action });
      return { rating };
    }
    return { rating, stop: (stopped) => this.hold(request, action, stopped) };
  }

  /** A page's own polling is not the action's, even when it falls in the same frame as our events. */
  causeFor(url: string): Cause {
    const cause = this.probe.causes.current;
    return isTrace(cause) && !cause.sure && this.recurring.has(endpointOf(url)) ? 'background' : cause;
  }

  decide(id: string, release: boolean): void {
    const held = this.held.get(id);
    if (!held) return;
    this.held.delete(id);
    held.action.activeAt = performance.now();
    const cause = traceOf(held.action, true);
    this.probe.causes.run(cause, () => (release ? held.release?.(cause) : held.drop?.()));
  }

  dropAll(): void {
    for (const id of [...this.held.keys()]) this.decide(id, false);
  }

  /** The action that must answer for this write, if any. */
  private answerable({ method, url }: Outgoing, rating: Rating, cause: Cause): Action | undefined {
    if (cause === 'user') return undefined;
    if (isTrace(cause) && cause.sure) return cause.action;
    const suspect = isTrace(cause) ? cause.action : this.probe.causes.suspect;
    if (!suspect || method === 'DELETE') return suspect;
    if (this.recurring.has(endpointOf(url))) return undefined;
    // A timer older than the action may be sending what the action queued. That is assumed only of a plain write.
    if (rating === 'write') return suspect;
    return cause !== 'background' && isSameSite(url, suspect.terms.origin) ? suspect : undefined;
  }

  private hold(outgoing: Outgoing, action: Action, stopped: Stopped): () => void {
    const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
    const { method, url } = outgoing;
    const request = { id, method, url, fields: fieldsOf(outgoing.body), releasable: stopped.release !== undefined };
    this.held.set(id, { ...stopped, action });
    if (!this.probe.notify({ type: 'held', action: action.terms.action, request })) this.decide(id, false);
    return () => {
      if (this.held.delete(id)) this.probe.notify({ type: 'withdrawn', request: id });
    };
  }
}

function usePass({ terms: { passes } }: Action, { method, url }: Outgoing): boolean {
  const index = passes.findIndex((pass) => pass.method === method && pass.url === url);
  return index >= 0 && passes.splice(index, 1).length > 0;
}

/** The whole address without its fragment, or undefined if it leads to no server. */
export function serverUrl(address: unknown): string | undefined {
  const url = URL.parse(String(address), document.baseURI);
  return url?.protocol.startsWith('http') ? url.href.replace(/#.*/s, '') : undefined;
}

export const canWrite = (method: string): boolean => method !== 'GET' && method !== 'HEAD';

/** Keeps the address as the page wrote it, for the sake of any wrapper of its own beneath ours. */
export const markJudged = (address: unknown): string => String(address).replace(/#.*|$/s, JUDGED_MARK);
