import browser from 'webextension-polyfill';
import { Failure } from '../lib/failure';
import { ignore, within } from '../lib/waiting';
import type { Claim, Notice } from '../protocol/page-probe';
import { requireAccess } from './access';
import { Backstop } from './backstop';
import type { BackstopListener } from './backstop-catcher';
import { Downloads } from './downloads';
import { Navigation } from './navigation';
import { wake } from './opening';
import { PageGone, PageLink, TOP_FRAME } from './page-calls';
import { Traffic } from './traffic';
import { tabClosed, whyUnreadable } from './unreadable';

const CONNECTION_ATTEMPTS = 3;
/** A page that does not answer by then is left to clean up by itself, when it finds the port closed. */
const RELEASE_PATIENCE_MS = 1000;

export interface TabListener extends BackstopListener {
  onNotice(notice: Notice, link: PageLink): void;
  claim(isTop: boolean): Claim;
  /** The tab is watched from now until `ended` aborts. */
  onWatch(ended: AbortSignal): void;
}

/** One of a run's tabs: the links to its documents, and the watch on its navigations and requests. */
export class TaskTab {
  readonly navigation: Navigation;
  readonly traffic: Traffic;
  readonly downloads: Downloads;
  readonly backstop: Backstop;
  /** The documents that have answered and are still there. */
  readonly links = new Set<PageLink>();
  private readonly connections = new Map<number, Promise<PageLink>>();
  private readonly ending = new AbortController();

  constructor(
    readonly id: number,
    private readonly listener: TabListener,
  ) {
    const { signal } = this.ending;
    this.navigation = new Navigation(id, signal, (frameId) => this.onCommit(frameId));
    this.traffic = new Traffic(id, signal);
    this.downloads = new Downloads(id, signal);
    this.backstop = new Backstop(id, signal, listener);
    listener.onWatch(signal);
  }

  /** Aborts when the tab is closed, or given back. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** The address at which its page was when we connected to it. */
  get url(): string | undefined {
    return this.existingLink(TOP_FRAME)?.url;
  }

  /** Unlike `link`, it makes no connection. */
  existingLink(frameId: number): PageLink | undefined {
    return [...this.links].find(({ address }) => address.frameId === frameId);
  }

  /** Starts on every frame that is already there, without waiting for any. */
  async connectFrames(): Promise<void> {
    await wake(this.id).catch(ignore);
    const frames = await browser.webNavigation.getAllFrames({ tabId: this.id }).catch(ignore);
    for (const { frameId } of frames ?? []) this.connection(frameId).catch(ignore);
  }

  /** The link to the document that a frame shows now. */
  async link(frameId: number): Promise<PageLink> {
    if (frameId === TOP_FRAME) await wake(this.id).catch(ignore);
    for (let attempt = 1; ; attempt++) {
      if (this.ending.signal.aborted) throw tabClosed();
      const connection = this.connection(frameId);
      try {
        const link = await connection;
        if (!link.lost.aborted) return link;
        throw new PageGone();
      } catch (error) {
        const wasReplaced = this.connections.get(frameId) !== connection;
        if (!wasReplaced) this.connections.delete(frameId);
        if (attempt < CONNECTION_ATTEMPTS && (wasReplaced || error instanceof PageGone)) continue;
        if (error instanceof Failure && !(error instanceof PageGone)) throw error;
        if (frameId !== TOP_FRAME) throw new Failure('That frame is gone, or may not be read.', 'Read the page again.');
        await this.checkAccess();
        throw await whyUnreadable(this.id, this.navigation.since(0, frameId));
      }
    }
  }

  /** Waits for what approved actions have put off, by a timer or behind "Undo", which leaving the page would lose. */
  async approvedWorkDone(): Promise<void> {
    const drain = async (link: PageLink) => {
      while ((await link.call('drain', { isApprovedOnly: true })).isPending);
    };
    await Promise.allSettled([...this.links].map(drain));
  }

  /** Gives the pages back as they were, and stops watching. */
  async release(): Promise<void> {
    this.ending.abort();
    const releasing = [...this.connections.values()].map(async (connection) => {
      const link = await connection;
      await within(RELEASE_PATIENCE_MS, link.call('release', {}).catch(ignore));
      link.close();
    });
    await Promise.all([this.backstop.disarm(), within(RELEASE_PATIENCE_MS, Promise.allSettled(releasing))]);
  }

  private connection(frameId: number): Promise<PageLink> {
    const connection = this.connections.get(frameId) ?? this.connect(frameId);
    this.connections.set(frameId, connection);
    return connection;
  }

  private async connect(frameId: number): Promise<PageLink> {
    const { onNotice, claim } = this.listener;
    const isTop = frameId === TOP_FRAME;
    const connecting = PageLink.connect({ tabId: this.id, frameId }, onNotice, claim(isTop));
    const [link] = await Promise.all([connecting, isTop && this.checkAccess()]);
    this.links.add(link);
    link.lost.addEventListener('abort', () => this.links.delete(link));
    for (const endpoint of link.recurring) this.traffic.recurring.add(endpoint);
    this.backstop.presume(link.recurring);
    return link;
  }

  private async checkAccess(): Promise<void> {
    const tab = await browser.tabs.get(this.id).catch(ignore);
    await requireAccess(tab?.url ?? '');
  }

  private onCommit(frameId: number): void {
    // What a new page sends as it loads is its own traffic.
    if (frameId === TOP_FRAME) this.backstop.closeWindow().catch(ignore);
    this.connections.get(frameId)?.then((link) => link.close(), ignore);
    this.connections.delete(frameId);
    this.connection(frameId).catch(ignore);
  }
}
