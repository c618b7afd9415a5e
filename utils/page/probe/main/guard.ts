// Decides which of a page's requests must wait for the user.
import { endpointOf } from '../../../lib/addresses';
import type { Permit, SentWrite } from '../../../protocol/page-probe';
import { HOLD_WINDOW_MS, passCovers } from '../../../protocol/probe-marks';
import { isSameSite, type Outgoing, type Rating, rateRequest } from '../../../safety/requests/rate-request';
import { sentWriteOf } from '../../../safety/requests/sent-write';
import { harmOfUrl } from '../../../safety/requests/url';
import { type Action, type Cause, isTrace } from './causes';
import { Habits } from './habits';
import { HeldRequests, type Stopped } from './held';
import type { Probe } from './probe';
import type { OnResponse } from './responses';

const MAX_SEEN = 100;

export interface Judged extends Outgoing {
  isForm?: boolean;
}

export interface Judgement {
  rating: Rating;
  /** Present if the request must not go. Reports it, and gives a function that withdraws it. */
  stop?(stopped: Stopped): () => void;
  /** Present for an action's write that may go at once. */
  onResponse?: OnResponse;
}

export class Guard {
  readonly habits = new Habits();
  readonly held: HeldRequests;
  /** The endpoints requested lately. */
  seen: string[] = [];
  /** The action that led to this document. */
  private arrival?: Action;
  /** Grave requests made before the run said what led here. Undefined once it has. */
  private parked?: Set<() => void> = new Set();

  constructor(private readonly probe: Probe) {
    this.held = new HeldRequests(probe);
  }

  /** A run has claimed the document. `permit` is that of the action that led here, if one did. */
  arrive(permit: Permit | undefined): void {
    const { parked } = this;
    if (!parked) return;
    this.parked = undefined;
    if (permit) this.arrival = { permit, activeAt: performance.now() };
    for (const resume of parked) resume();
  }

  judge(request: Judged, cause: Cause): Judgement {
    this.seen = [...new Set([endpointOf(request.url), ...this.seen])].slice(0, MAX_SEEN);
    const rating = rateRequest(request, location.href);
    const isWrite = rating === 'write' || rating === 'unclear';
    const action = isWrite ? this.answerable(request, rating, cause) : undefined;

    if (isWrite && this.parked && cause !== 'user' && isGrave(request)) {
      return { rating, stop: (stopped) => this.park(request, stopped) };
    }
    if (!action) {
      const { suspect, isUsersTurn } = this.probe.causes;
      const isOwnAccord = cause === 'background' || (cause === 'unknown' && !(isWrite && suspect));
      if (isOwnAccord && !isUsersTurn) this.habits.learn(request.url, isWrite);
      return { rating };
    }
    const announce = () => this.announce(action, sentWriteOf(request, rating, location.href));
    if (action.permit.approved || usePass(action, request)) return { rating, onResponse: announce() };
    // An unclear beacon as a link is followed is most likely counting the click.
    const isWorthStaying = rating === 'write' || !request.isBeacon;
    const stop = ({ release, drop }: Stopped) =>
      this.held.add(
        request,
        action,
        { release: release && ((from) => release(from, announce())), drop },
        isWorthStaying,
      );
    return { rating, stop };
  }

  /** Tells the run that a write is leaving. Gives a function that tells it of the answer. */
  private announce({ permit: { action } }: Action, write: SentWrite): OnResponse {
    this.probe.notify({ type: 'sent', action, write });
    return (response) => this.probe.notify({ type: 'answered', action, write: write.id, response });
  }

  /** A page's own polling is not the action's, even when it falls in the same frame as our events. */
  causeFor(url: string): Cause {
    const cause = this.probe.causes.current;
    return isTrace(cause) && !cause.sure && this.habits.calls(url) ? 'unknown' : cause;
  }

  /** The action that must answer for this write, if any. */
  private answerable(request: Judged, rating: Rating, cause: Cause): Action | undefined {
    if (cause === 'user') return undefined;
    if (isTrace(cause) && cause.sure) return cause.action;
    const suspect = isTrace(cause) ? cause.action : this.probe.causes.suspect;
    if (isGrave(request)) return suspect ?? this.recentArrival();
    if (!suspect || this.habits.writesTo(request.url)) return undefined;
    // A timer older than the action may be sending what the action queued. That is assumed only of a plain write.
    if (rating === 'write') return suspect;
    return cause !== 'background' && isSameSite(request.url, suspect.permit.origin) ? suspect : undefined;
  }

  private recentArrival(): Action | undefined {
    const { arrival } = this;
    if (!arrival || this.probe.causes.isUsersTurn) return undefined;
    return performance.now() - arrival.activeAt < HOLD_WINDOW_MS ? arrival : undefined;
  }

  private park(request: Judged, stopped: Stopped): () => void {
    const { parked } = this;
    let withdraw = (): unknown => parked?.delete(resume);
    const resume = () => {
      const { stop, onResponse } = this.judge(request, 'background');
      if (stop) withdraw = stop(stopped);
      else stopped.release?.('background', onResponse);
    };
    parked?.add(resume);
    return () => withdraw();
  }
}

/** No page does these as upkeep, so they are held whatever sets them off. */
function isGrave({ method, url, isForm }: Judged): boolean {
  return method === 'DELETE' || isForm === true || harmOfUrl(url) !== undefined;
}

function usePass({ permit: { passes } }: Action, request: Outgoing): boolean {
  const index = passes.findIndex((pass) => passCovers(pass, request));
  return index >= 0 && passes.splice(index, 1).length > 0;
}
