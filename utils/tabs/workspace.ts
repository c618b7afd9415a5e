import browser from 'webextension-polyfill';
import { isWebUrl } from '../lib/addresses';
import { Failure } from '../lib/failure';
import { ignore, listen, sleep } from '../lib/waiting';
import type { ParamsOf, ReplyOf } from '../protocol/calls';
import type { Write } from '../protocol/details';
import type { PageCalls } from '../protocol/page';
import { LATE_WINDOW_MS } from '../protocol/probe-marks';
import { EarlyProbe } from './early-probe';
import { existing, joinGroup, openBackgroundTab, returnFocusFrom } from './groups';
import { type Hold, type HoldVerdict, pageOf } from './holds';
import { containerOf } from './opening';
import { PageGone, type PageLink, TOP_FRAME } from './page-calls';
import type { LastRead } from './reading/last-read';
import { TabEvents } from './tab-events';
import { TaskTab } from './task-tab';
import { tabClosed, whyUnreadable } from './unreadable';
import { frameOfRef, prefixOfFrame, type WorkspaceState } from './workspace-state';

const MAX_TABS = 30;

export interface WorkspaceHost {
  save(state: WorkspaceState): void;
  /** Throws a `Failure` if another run has one of these tabs. */
  claim(tabs: number[]): void;
  /** Says whether the write may go. It is asked during the action or after it, even after the run has ended. */
  decideHold(hold: Hold): Promise<HoldVerdict>;
  /** Whatever has been approved: the site is blocked, or the mode has become read-only. */
  forbidsWrite(url: string): boolean;
  /** Records what has become known of a write after its action had ended. */
  recordWrite(call: string, write: Write): void;
  /** Match patterns of the granted sites, where the probe must be present from `document_start`. */
  grantedPatterns(): string[];
  /** Throws a `Failure` if this address may not be read, whether asked for or reached by a redirect. */
  checkReadable(url: string): void;
}

/** One agent's tabs, and its way into their frames. */
export class Workspace {
  readonly tabEvents = new TabEvents(this);
  readonly lastRead: LastRead = {};
  isClosing = false;
  private readonly tabs = new Map<number, TaskTab>();
  private readonly earlyProbe = new EarlyProbe();
  private readonly ending = new AbortController();

  constructor(
    readonly state: WorkspaceState,
    readonly host: WorkspaceHost,
  ) {}

  get tabId(): number {
    return this.state.current;
  }

  /** The current tab. Throws if it has been closed. */
  get tab(): TaskTab {
    const tab = this.tabById(this.tabId);
    if (!tab) throw tabClosed();
    return tab;
  }

  tabById(tabId: number): TaskTab | undefined {
    return this.tabs.get(tabId);
  }

  /** Readies the tabs for a run. They may be closed, or show pages that cannot be read. */
  async open(): Promise<void> {
    const { signal } = this.ending;
    listen(signal, browser.tabs.onRemoved, (tabId) => this.forget(tabId));
    listen(signal, browser.webNavigation.onCreatedNavigationTarget, (target) => this.onStrayTab(target).catch(ignore));
    const open = await existing(this.state.tabs);
    this.state.tabs = open.flatMap(({ id }) => id ?? []);
    if (open.length > 0) this.state.container = containerOf(open.find(({ id }) => id === this.tabId));
    await Promise.all([this.attach(this.state.tabs), this.refreshGrants()]);
  }

  /** Resolves once the last hold window has closed and the pages are as they were before the run. */
  async close({ isStopped = false } = {}): Promise<void> {
    const { tabEvents } = this;
    this.isClosing = true;
    const deadline = Date.now() + LATE_WINDOW_MS;
    const acted = isStopped ? [] : [...(this.tabById(this.tabId)?.links ?? [])];
    await Promise.allSettled(acted.map((link) => link.call('leaveField', {})));
    for (let isPending = true; isPending || tabEvents.isWindowOpen; ) {
      const tabs = [...this.tabs.values()];
      const links = tabs.flatMap((tab) => [...tab.links]);
      const workersLeft = Math.max(0, ...tabs.map(({ backstop }) => backstop.workersWatchedUntil - Date.now()));
      const draining = links.map((link) => link.call('drain', {}).catch(ignore));
      const [drained] = await Promise.all([Promise.all(draining), tabEvents.windowClosed(), sleep(workersLeft)]);
      await tabEvents.holds.decided();
      isPending = Date.now() < deadline && drained.some((page) => page?.isPending);
    }
    await tabEvents.writesAnswered(this.ending.signal);
    this.ending.abort();
    await Promise.all([this.earlyProbe.remove(), ...[...this.tabs.values()].map((tab) => tab.release())]);
  }

  /** Puts the probe into new documents of the granted sites from their start. */
  refreshGrants(): Promise<void> {
    return this.prepareFor(this.host.grantedPatterns());
  }

  /** Adds tabs that the user has attached, or that the run has opened. */
  async attach(tabIds: number[]): Promise<void> {
    if (!this.isClosing) this.host.claim(tabIds);
    const added = tabIds
      .filter((id) => !this.tabs.has(id))
      .map((id) => new TaskTab(id, this.tabEvents.listenerFor(id)));
    for (const tab of added) this.tabs.set(tab.id, tab);
    this.state.tabs = [...new Set([...this.state.tabs, ...tabIds])];
    this.host.save(this.state);
    await Promise.all([this.earlyProbe.mark(this.state.tabs), ...added.map((tab) => tab.connectFrames())]);
  }

  /** Opens a tab in the task's group without taking the focus, and starts it loading `url`. */
  async openTab(url?: string): Promise<number> {
    if (url) this.host.checkReadable(url);
    if (this.tabs.size >= MAX_TABS) throw new Failure(`A task may have ${MAX_TABS} tabs.`, 'Close one first.');
    const tabId = await openBackgroundTab(this.state.tabs, this.tabId, this.state.container);
    await this.attach([tabId]);
    if (url) await this.load(tabId, url);
    return tabId;
  }

  /** Starts a tab loading `url`. */
  async load(tabId: number, url: string): Promise<void> {
    await this.prepareFor([`*://${new URL(url).hostname}/*`]);
    const { backstop, url: previous } = this.tabs.get(tabId) ?? {};
    const permit = this.tabEvents.arrival();
    // The address has been judged, but not where it redirects to.
    if (permit) await backstop?.arm({ ...permit, pages: [url], destination: url, previous }, 'load');
    backstop?.wind();
    await browser.tabs.update(tabId, { url });
  }

  switchTo(tabId: number): void {
    this.state.current = tabId;
    this.host.save(this.state);
  }

  /** The frame of the current tab that a ref belongs to. */
  frameOf(ref: string): number {
    return frameOfRef(this.state, ref);
  }

  /** The link to the document that a frame of the current tab shows, if it may be read. */
  async link(frameId: number): Promise<PageLink> {
    const link = await this.tab.link(frameId);
    if (frameId !== TOP_FRAME) return link;
    if (!isWebUrl(pageOf(link))) throw await whyUnreadable(this.tabId, undefined);
    this.host.checkReadable(pageOf(link));
    return link;
  }

  /** Calls the page script in a frame of the current tab. If the frame navigates meanwhile, asks its new page. */
  async call<Name extends keyof PageCalls>(
    frameId: number,
    call: Exclude<Name, 'act'>,
    params: ParamsOf<PageCalls, Name>,
  ): Promise<ReplyOf<PageCalls, Name>> {
    try {
      return await this.callOn<Name>(await this.link(frameId), call, params);
    } catch (error) {
      if (!(error instanceof PageGone)) throw error;
      if (frameId === TOP_FRAME) await this.tab.navigation.arrived(frameId);
      return this.callOn<Name>(await this.link(frameId), call, params);
    }
  }

  /** Calls one document, once. */
  async callOn<Name extends keyof PageCalls>(
    link: PageLink,
    call: Name,
    params: ParamsOf<PageCalls, Name>,
  ): Promise<ReplyOf<PageCalls, Name>> {
    const refs = { prefix: prefixOfFrame(this.state, link.address), next: this.state.nextRef };
    try {
      return await link.call(call, params, refs);
    } finally {
      if (refs.next > this.state.nextRef) {
        this.state.nextRef = refs.next;
        this.host.save(this.state);
      }
    }
  }

  private async prepareFor(patterns: string[]): Promise<void> {
    if (!this.isClosing) await this.earlyProbe.cover(patterns);
  }

  private forget(tabId: number): void {
    const tab = this.tabs.get(tabId);
    if (!tab) return;
    this.tabs.delete(tabId);
    this.state.tabs = this.state.tabs.filter((id) => id !== tabId);
    this.host.save(this.state);
    tab.release().catch(ignore);
  }

  /** A tab that an action opened in a way that the probe could not divert. */
  private async onStrayTab({ sourceTabId, tabId, url }: { sourceTabId: number; tabId: number; url: string }) {
    if (!this.tabs.has(sourceTabId) || !this.tabEvents.isActing || this.isClosing) return;
    this.tabEvents.announceTab(tabId, url);
    const siblings = this.state.tabs;
    await this.attach([tabId]);
    await Promise.all([returnFocusFrom(tabId), joinGroup(tabId, siblings)]);
  }
}
