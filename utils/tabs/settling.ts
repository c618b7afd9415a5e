import { ignore, sleep, unlessAborted, within } from '../lib/waiting';
import type { Activity } from '../protocol/page-probe';
import { LOAD_PATIENCE_MS, REQUEST_PATIENCE_MS } from '../protocol/probe-marks';
import type { Holds } from './holds';
import type { Load } from './navigation';
import { PageGone, type PageLink, TOP_FRAME } from './page-calls';
import type { TaskTab } from './task-tab';
import type { Transfer } from './traffic';
import type { Writes } from './writes';

/** For a frame other than the top one and the one acted on. */
const BYSTANDER_PATIENCE_MS = 1500;
const STRAGGLER_PATIENCE_MS = 30;
const DIGESTING_PATIENCE_MS = 400;
const MAX_ROUNDS = 12;
const GONE: Activity = { leaving: true, unanswered: [], seen: [] };

/** Waits for what one action or navigation sets going in a tab. Make it before acting. */
export class Settling {
  /** The endpoints of the action's requests that have not answered yet. */
  unanswered: string[] = [];
  mayWriteLater = false;
  private readonly navigationTurn: number;
  private readonly trafficTurn: number;
  /** The navigations up to here have been waited for. */
  private followedTurn: number;
  private holdsTurn: number;
  /** Endpoints that the probe has dealt with, or that have been waited for once. */
  private readonly handled = new Set<string>();
  private trafficDeadline?: number;
  private hadUnseenTraffic = false;
  private timerDue?: number;
  /** In a new page, the turn of the last script that was waited for. A loader fetches many from one endpoint. */
  private scriptTurn = Number.POSITIVE_INFINITY;

  constructor(
    readonly tab: TaskTab,
    private readonly holds: Holds,
    private readonly writes: Writes,
  ) {
    this.navigationTurn = tab.navigation.turn;
    this.followedTurn = tab.navigation.turn;
    this.trafficTurn = tab.traffic.turn;
    this.holdsTurn = holds.turn;
  }

  /** The top frame's navigation, if there has been one. */
  get load(): Load | undefined {
    return this.tab.navigation.since(this.navigationTurn, TOP_FRAME);
  }

  /** Requests for something to show that were refused. A write has its own outcome. */
  get failedReads(): Transfer[] {
    const isWrite = ({ endpoint }: Transfer) => this.writes.main.some(({ url }) => url === endpoint);
    return this.tab.traffic.failedSince(this.trafficTurn).filter((each) => !isWrite(each));
  }

  get hasAnswers(): boolean {
    return this.tab.traffic.hasAnsweredSince(this.trafficTurn);
  }

  started(ms?: number): Promise<boolean> {
    return this.tab.navigation.started(this.navigationTurn, ms);
  }

  /** `actor` is the document that was acted on, and `watchers` are the others that knew of the action. */
  async wait(actor?: PageLink, watchers: PageLink[] = []): Promise<void> {
    for (let round = 0, isMoving = true; isMoving && round < MAX_ROUNDS; round++) {
      const activities = await this.settlePages(actor, watchers, round > 0);
      this.unanswered = [...new Set(activities.flatMap(({ unanswered }) => unanswered))];
      for (const endpoint of activities.flatMap(({ seen }) => seen)) this.handled.add(endpoint);
      this.mayWriteLater = activities.some(({ mayWriteLater }) => mayWriteLater);
      const dueInMs = activities[0]?.dueInMs;
      this.timerDue = dueInMs === undefined ? undefined : Date.now() + dueInMs;
      if (activities.some(({ leaving }) => leaving)) await this.started();
      isMoving =
        (await this.followNavigations(actor)) ||
        (await this.followHolds()) ||
        (await this.followTraffic()) ||
        (await this.followWrites());
    }
    await this.holds.decided();
  }

  /**
   * The browser's word of a request that the probe cannot see may come after a quiet page has settled, and its word
   * that such a request has ended may come before the page has made use of it. A chain of requests may also pass
   * for a loop, or use an endpoint that the page polls. And a page may put its answer off by a few seconds.
   */
  async waitForStragglers(stop: AbortSignal): Promise<boolean> {
    if (this.timerDue) {
      await unlessAborted(stop, sleep(this.timerDue - Date.now() + STRAGGLER_PATIENCE_MS)).catch(ignore);
      if (stop.aborted) return false;
      await this.wait(await this.tab.link(TOP_FRAME));
      return true;
    }
    const { traffic } = this.tab;
    const isLater = ({ turn, endpoint }: Transfer) => turn > this.trafficTurn && !this.unanswered.includes(endpoint);
    const sent = await traffic.drain(isLater, BYSTANDER_PATIENCE_MS);
    const isBusy = this.hadUnseenTraffic || sent.length > 1 || sent.some(({ isRecurring }) => isRecurring);
    const isNew = (transfer: Transfer) => this.isUnhandled(transfer) || (isLater(transfer) && !sent.includes(transfer));
    if (!(await traffic.begins(isNew, isBusy ? DIGESTING_PATIENCE_MS : STRAGGLER_PATIENCE_MS)) && !isBusy) return false;
    await traffic.drain(isLater, BYSTANDER_PATIENCE_MS);
    await this.wait(await this.tab.link(TOP_FRAME));
    return true;
  }

  private async settlePages(actor: PageLink | undefined, watchers: PageLink[], afresh: boolean): Promise<Activity[]> {
    if (actor && !actor.lost.aborted) {
      const own = await actor.call('settle', { afresh }).catch(whenGone);
      const asked = watchers.map((link) =>
        within(BYSTANDER_PATIENCE_MS, link.call('settle', { afresh }).catch(ignore)),
      );
      return [own, ...(own.leaving ? [] : await Promise.all(asked)).flatMap((activity) => activity ?? [])];
    }
    if (!afresh) return [GONE];
    // What a new page requests as it loads is no action's doing, and its probe may have come too late to see it.
    const top = await this.tab.link(TOP_FRAME).catch(ignore);
    const activity = await top?.call('settle', { afresh }).catch(ignore);
    return activity ? [{ ...activity, seen: [] }] : [];
  }

  private async followNavigations(actor: PageLink | undefined): Promise<boolean> {
    const { navigation } = this.tab;
    const frames = navigation.framesSince(this.followedTurn);
    const isMain = (frameId: number) => frameId === TOP_FRAME || frameId === actor?.address.frameId;
    // Frames that a new page brings are mostly advertisements.
    const isAwaited = (frameId: number) => isMain(frameId) || this.followedTurn === this.navigationTurn;
    const arrivals = frames
      .filter(isAwaited)
      .map((id) => (isMain(id) ? navigation.arrived(id) : within(BYSTANDER_PATIENCE_MS, navigation.arrived(id))));
    await Promise.all(arrivals);
    this.followedTurn = navigation.turn;
    if (frames.some(isMain) && (!actor || actor.lost.aborted)) {
      this.handled.clear();
      this.scriptTurn = 0;
      this.trafficDeadline = Date.now() + LOAD_PATIENCE_MS;
    }
    return arrivals.length > 0;
  }

  private async followHolds(): Promise<boolean> {
    if (this.holds.turn === this.holdsTurn) return false;
    await this.holds.decided();
    this.holdsTurn = this.holds.turn;
    this.trafficDeadline = undefined;
    return true;
  }

  private async followWrites(): Promise<boolean> {
    const { writes, holds, tab } = this;
    const frames = tab.navigation.framesSince(this.navigationTurn);
    const broughtPage = frames.some((frame) => tab.navigation.since(this.navigationTurn, frame)?.stage === 'parsed');
    for (const { id, formFields, lost } of writes.main)
      if (formFields && lost?.aborted) writes.update(id, { broughtPage });
    return (await writes.answered(tab.ended)) || writes.retried(() => holds.turn !== this.holdsTurn);
  }

  private async followTraffic(): Promise<boolean> {
    this.trafficDeadline ??= Date.now() + REQUEST_PATIENCE_MS;
    const patience = this.trafficDeadline - Date.now();
    if (patience <= 0) return false;
    const { traffic } = this.tab;
    const isUnhandled = (transfer: Transfer) => this.isUnhandled(transfer);
    const awaited = await traffic.drain(isUnhandled, patience);
    for (const { endpoint } of awaited) this.handled.add(endpoint);
    const script = awaited.findLast(({ isScript }) => isScript);
    this.scriptTurn = Math.max(this.scriptTurn, script?.turn ?? 0);
    this.hadUnseenTraffic ||= awaited.length > 0;
    return awaited.length > 0;
  }

  private isUnhandled({ turn, endpoint, isScript, isRecurring }: Transfer): boolean {
    if (isRecurring) return false;
    return turn > this.trafficTurn && (!this.handled.has(endpoint) || (isScript && turn > this.scriptTurn));
  }
}

function whenGone(error: unknown): Activity {
  if (error instanceof PageGone) return GONE;
  throw error;
}
