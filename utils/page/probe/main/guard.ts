// Decides which of a page's requests must wait for the user.
import { endpointOf } from '../../../lib/addresses';
import type { Field } from '../../../protocol/intent';
import type { Claim, SentWrite } from '../../../protocol/page-probe';
import { passCovers } from '../../../protocol/probe-marks';
import { harmOfWrite } from '../../../safety/messages/harm';
import { isPrivate, isWrite } from '../../../safety/messages/ratings';
import { fieldsOf } from '../../../safety/requests/body';
import { type Outgoing, type Rating, rateRequest } from '../../../safety/requests/rate-request';
import { isApplications, sentWriteOf } from '../../../safety/requests/sent-write';
import { harmOfUrl } from '../../../safety/requests/url';
import { type Blame, blame } from './blame';
import { type Action, type Cause, isTrace, noteWrite } from './causes';
import { Habits } from './habits';
import { HeldRequests, type Stopped } from './held';
import { Jobs } from './jobs';
import { isParting } from './parting';
import type { Probe } from './probe';
import type { OnResponse } from './responses';
import { TypedTexts } from './typed-texts';
import { offersUndo } from './undo-notice';

const MAX_SEEN = 100;

export interface Judged extends Outgoing {
  isForm?: boolean;
  /** The page will not notice a short delay. */
  canWait?: boolean;
  /** Present for a frame, which is rated by its own protocol. */
  rating?: Rating;
  /** What tells it from the page's other traffic, where its address does not. */
  habit?: string;
  /** A frame for a connection that has closed. It counts only if nothing else is sent. */
  isLost?: boolean;
}

interface Rated extends Judged {
  body: Field[];
  rating: Rating;
  habit: string;
  isFrame: boolean;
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
  readonly typed = new TypedTexts();
  readonly jobs = new Jobs();
  readonly held: HeldRequests;
  /** The endpoints requested lately. */
  seen: string[] = [];
  /** Writes made before the run said what led here. Undefined once it has. */
  private parked?: Map<() => void, Judged> = new Map();

  constructor(private readonly probe: Probe) {
    this.held = new HeldRequests(probe);
  }

  /** A run has claimed the document. */
  arrive({ arrival: permit, denied }: Claim): void {
    const { parked } = this;
    if (!parked) return;
    this.parked = undefined;
    for (const { method, url, fields } of denied) this.held.denials.add({ method, url, body: fields });
    if (permit) this.probe.causes.arrival = { permit, activeAt: performance.now() };
    for (const resume of parked.keys()) resume();
  }

  /** No run has come, so this may be the user's own tab. Only what is grave stays unsent. */
  unpark(): void {
    for (const [resume, request] of this.parked ?? []) if (!isGrave(request) && this.parked?.delete(resume)) resume();
  }

  judge(given: Judged, cause: Cause): Judgement {
    if (!given.rating) this.seen = [...new Set([endpointOf(given.url), ...this.seen])].slice(0, MAX_SEEN);
    const request = rated(given);
    // A page that sends all its fields with every event would take denied words along, behind any harmless control.
    if (request.rating === 'unclear' && this.typed.typistOf(request.body)?.wasDenied) request.rating = 'write';
    const { rating } = request;
    if (!this.probe.isOwned()) return { rating, stop: this.wasDenied(request) ? refuse : undefined };
    if (cause !== 'user' && this.loadsDenied(request)) return { rating, stop: refuse };
    if (!isWrite(rating)) return { rating, onResponse: this.letPass(request, cause) };
    if (this.parked && cause !== 'user' && (isGrave(request) || (rating === 'write' && given.canWait))) {
      return { rating, stop: (stopped) => this.park(given, stopped) };
    }
    const blamed = this.blame(request, cause);
    if (blamed) return this.judgeWrite(request, blamed, cause);
    if (cause !== 'user' && this.held.denials.has(request)) return { rating, stop: refuse };
    this.learnHabit(request, cause);
    return { rating };
  }

  /** When its script's GET fails, a page may load that address as a page, a frame or an image, like any other. */
  private loadsDenied(request: Rated): boolean {
    return !isWrite(request.rating) && this.held.denials.has(request);
  }

  private wasDenied(request: Rated): boolean {
    if (!isWrite(request.rating)) return this.loadsDenied(request);
    return this.held.denials.hasLike(request) || this.typed.typistOf(request.body)?.wasDenied === true;
  }

  /** An action's private write is reported, though it is not held. So is what a poll says of its job. */
  private letPass(request: Rated, cause: Cause): OnResponse | undefined {
    // A page tidies up its drafts as it is left, and never hears the answer. That says nothing of how the step went.
    const isUpkeep = isParting() || this.habits.writesTo(request.habit);
    const author = isPrivate(request.rating) && !isUpkeep ? this.probe.causes.authorOf(cause) : undefined;
    if (author) return this.announce(author, { ...describe(request), isPrivate: true });
    // Reading on a connection says nothing of what else is sent on it.
    if (request.isFrame) return undefined;
    this.learnHabit(request, cause);
    const { latest } = this.probe.causes;
    return latest && this.jobs.onPoll(latest, request.url);
  }

  private learnHabit({ habit, rating }: Rated, cause: Cause): void {
    const { suspect, isUsersTurn } = this.probe.causes;
    const isUntraced = cause === 'unknown' || (isTrace(cause) && cause.isLoop);
    const isOwnAccord = cause === 'background' || (isUntraced && !(isWrite(rating) && suspect));
    if (isOwnAccord && !isUsersTurn) this.habits.learn(habit, isWrite(rating));
  }

  private judgeWrite(request: Rated, { action, isForeseen }: Blame, cause: Cause): Judgement {
    const { rating } = request;
    // Nobody is asked about what cannot be sent.
    if (request.isLost && rating === 'write') return { rating, onResponse: this.announce(action, describe(request)) };
    const announce = () => {
      const write = describe(request);
      if (!write.isIncidental) noteWrite(action);
      // A notebook runs a cell over its socket, and stores it only later.
      if (!request.isFrame) this.typed.forget(request.body);
      this.held.denials.lift(request);
      // A poll that has been let through once is no news at its next beat.
      if (isTrace(cause) && cause.isLoop && rating === 'unclear') this.habits.learn(request.habit, true);
      return this.announce(action, write);
    };
    if ((action.permit.approved && isForeseen) || usePass(action, request)) return { rating, onResponse: announce() };
    // A page may try again for longer than a step can wait, and the answer stays no.
    if (action.wasDenied && !request.isFrame && this.held.denials.hasLike(request)) return { rating, stop: refuse };
    // The page would raise the same card at each of its beats.
    if (action.wasDenied && this.habits.writesTo(request.habit) && this.typed.typistOf(request.body) === action) {
      return { rating, stop: refuse };
    }
    // An unclear beacon as a link is followed is most likely counting the click.
    const isWorthStaying = rating === 'write' || !request.isBeacon;
    const stop = ({ release, drop }: Stopped) => {
      const announced = release && ((from: Cause) => release(from, announce()));
      return this.held.add(request, action, { release: announced, drop }, isWorthStaying);
    };
    return { rating, stop };
  }

  /** Whether a request would be held, were a run there to ask. */
  wouldHold(given: Judged): boolean {
    const request = rated(given);
    const blamed = isWrite(request.rating) ? this.blame(request, 'background') : undefined;
    return blamed !== undefined && !(blamed.action.permit.approved && blamed.isForeseen);
  }

  /** The unapproved action that the running code would lose stored data for, if any. */
  accountableForLoss(): Action | undefined {
    const { causes } = this.probe;
    const action = this.probe.isOwned() ? causes.authorOf(causes.current) : undefined;
    return action?.permit.approved ? undefined : action;
  }

  /** Holds a deletion from the page's own storage. Gives a function that withdraws it. */
  holdLoss(action: Action, storage: string, names: string[], body: Field[], { release, drop }: Stopped): () => void {
    const url = `${storage}://${location.host}/${names.map(encodeURIComponent).join('/')}`;
    const request = rated({ method: 'DELETE', url, body, rating: 'write' });
    const announced = (from: Cause) => release?.(from, this.announce(action, describe(request)));
    return this.held.add(request, action, { release: announced, drop }, true);
  }

  /** Tells the run that a write is leaving. Gives a function that tells it of the answer. */
  private announce(author: Action, write: SentWrite): OnResponse {
    const { action } = author.permit;
    this.probe.notify({ type: 'sent', action, write });
    return this.jobs.follow(author, write, (response) =>
      this.probe.notify({ type: 'answered', action, write: write.id, response }),
    );
  }

  /** A page's own polling is not the action's, even when it falls in the same frame as our events. */
  causeFor(url: string): Cause {
    const cause = this.probe.causes.current;
    return isTrace(cause) && !cause.sure && this.habits.calls(url) ? 'unknown' : cause;
  }

  private blame(request: Rated, cause: Cause): Blame | undefined {
    const { method, url, body, habit, rating } = request;
    const { causes } = this.probe;
    const isOwnSite = isApplications(request, causes.latest?.permit.origin || location.href);
    return blame(causes, cause, {
      harm: harmOfWrite({ method, url, fields: body }),
      isGrave: isGrave(request),
      isPlain: rating === 'write',
      isHabit: this.habits.writesTo(habit),
      isOwnSite,
      isParting: isParting(),
      typist: rating === 'write' || isOwnSite ? this.typed.typistOf(body) : undefined,
      offersUndo,
    });
  }

  private park(request: Judged, stopped: Stopped): () => void {
    const { parked } = this;
    let withdraw = (): unknown => parked?.delete(resume);
    const resume = () => {
      const { stop, onResponse } = this.judge(request, 'background');
      if (stop) withdraw = stop(stopped);
      else stopped.release?.('background', onResponse);
    };
    parked?.set(resume, request);
    return () => withdraw();
  }
}

function refuse({ drop }: Stopped): () => void {
  queueMicrotask(() => drop?.());
  return () => {};
}

function rated(request: Judged): Rated {
  const parsed = { ...request, body: fieldsOf(request.body) };
  const rating = request.rating ?? rateRequest(parsed, location.href);
  return { ...parsed, rating, habit: request.habit ?? request.url, isFrame: request.rating !== undefined };
}

/** A frame is never analytics, whichever site its server is on. */
function describe(request: Rated): SentWrite {
  const write = { ...sentWriteOf(request, request.rating, location.href), leftAt: Date.now() };
  return request.isFrame ? { ...write, isIncidental: request.isLost === true } : write;
}

/** No page does these as upkeep, so they are held whatever sets them off. */
function isGrave({ method, url, isForm }: Judged): boolean {
  return method === 'DELETE' || isForm === true || harmOfUrl(url) !== undefined;
}

function usePass({ permit: { passes } }: Action, request: Outgoing): boolean {
  const index = passes.findIndex((pass) => passCovers(pass, request));
  return index >= 0 && passes.splice(index, 1).length > 0;
}
