// What pages and the backstop report during a run, turned into holds, new tabs and lines for the model.

import { isWebUrl } from '../lib/addresses';
import { messageOf } from '../lib/failure';
import { ignore, sleep } from '../lib/waiting';
import type { PageRequest } from '../protocol/intent';
import type { Notice, Permit } from '../protocol/page-probe';
import { HOLD_WINDOW_MS } from '../protocol/probe-marks';
import { ActionRecord } from './action-record';
import { Holds } from './holds';
import { type PageLink, TOP_FRAME } from './page-calls';
import type { TabListener } from './task-tab';
import type { Workspace } from './workspace';

export const DOWNLOADING = 'The browser is saving a file to the downloads folder, where you cannot read it.';

const MAX_NEWS = 20;
const MAX_TABS_PER_ACTION = 5;

export class TabEvents {
  readonly holds: Holds;
  private readonly records = new Map<string, ActionRecord>();
  private latest?: ActionRecord;
  private readonly news: string[] = [];
  private windowEnd = 0;

  constructor(private readonly workspace: Workspace) {
    this.holds = new Holds(
      (hold) => workspace.host.decideHold(hold),
      (line) => this.tell(line),
    );
  }

  begin(call: string, approved: boolean): ActionRecord {
    this.latest = new ActionRecord(call, approved);
    this.records.set(this.latest.id, this.latest);
    this.extendWindow();
    return this.latest;
  }

  /** The action's result is ready. Its hold window begins. */
  end(record: ActionRecord): void {
    record.isOver = true;
    this.extendWindow();
  }

  get isActing(): boolean {
    return this.latest?.isOver === false;
  }

  get isWindowOpen(): boolean {
    return Date.now() < this.windowEnd;
  }

  private extendWindow(): void {
    this.windowEnd = Date.now() + HOLD_WINDOW_MS;
  }

  async windowClosed(): Promise<void> {
    while (Date.now() < this.windowEnd) await sleep(this.windowEnd - Date.now());
  }

  /** Keeps a line for the next result. */
  tell(line: string): void {
    if (this.news.length < MAX_NEWS && !this.news.includes(line)) this.news.push(line);
  }

  takeNews(): string[] {
    return this.news.splice(0);
  }

  listenerFor(tabId: number): TabListener {
    return {
      onNotice: (notice, link) => this.onNotice(notice, link),
      onCatch: (action, frameId, request) => this.holds.track(this.onCatch(action, tabId, frameId, request)),
      arrival: () => this.arrival(),
      onSent: (action) => this.onSent(action),
      onBlockedRead: (url) =>
        this.tell(`A request to ${url} was blocked, though it only reads. It is allowed now: repeat the action.`),
    };
  }

  private arrival(): Permit | undefined {
    const { latest } = this;
    if (!latest || !(this.isActing || this.isWindowOpen)) return undefined;
    return { action: latest.id, origin: '', approved: latest.approved, yes: [], passes: [] };
  }

  private onNotice(notice: Notice, link: PageLink): void {
    if (notice.type === 'held') this.holds.track(this.onHeld(notice.action, notice.request, link)).catch(ignore);
    else if (notice.type === 'withdrawn') this.holds.withdraw(notice.request);
    else if (notice.type === 'sent') this.onSent(notice.action);
    else if (notice.type === 'dialog') this.onDialog(notice, link);
    else if (notice.type === 'popup') this.holds.track(this.onPopup(notice.url));
    else if (notice.type === 'download') this.tell(DOWNLOADING);
    else this.workspace.tabById(link.address.tabId)?.backstop.disarm().catch(ignore);
  }

  private async onHeld(action: string, request: PageRequest, link: PageLink): Promise<void> {
    const record = this.records.get(action);
    const release = record !== undefined && (await this.holds.ask(record, link, request));
    this.extendWindow();
    await link.call('decide', { request: request.id, release });
  }

  private async onCatch(action: string, tabId: number, frameId: number, request: PageRequest): Promise<boolean> {
    const record = this.records.get(action);
    const links = [...(this.workspace.tabById(tabId)?.links ?? [])];
    const inFrame = (id: number) => links.find(({ address }) => address.frameId === id);
    const link = inFrame(frameId) ?? inFrame(TOP_FRAME);
    const masked = await link?.call('mask', request).catch(ignore);
    if (!record || !link || !masked) return false;
    const release = await this.holds.ask(record, link, { ...request, url: masked.url, fields: masked.fields });
    this.extendWindow();
    return release;
  }

  private onSent(action: string): void {
    const record = this.records.get(action);
    if (record) record.hasWritten = true;
  }

  private onDialog({ action = '', dialog, shown = '', accepted, value }: Notice & { type: 'dialog' }, link: PageLink) {
    const record = this.records.get(action);
    if (dialog.kind === 'alert') return this.tell(`The page showed an alert: ${JSON.stringify(shown)}`);
    if (accepted) {
      record?.accepted.push(dialog);
      const answer = value === undefined ? 'OK' : JSON.stringify(value);
      return this.tell(`The page asked ${JSON.stringify(shown)}, and the user's approval answered ${answer}.`);
    }
    if (record && !record.isOver) record.refused.push({ dialog, shown, value, link });
    else this.tell(describeRefusal(shown));
  }

  private async onPopup(url: string): Promise<void> {
    const { latest, workspace } = this;
    if (!latest || workspace.isClosing || ++latest.tabsOpened > MAX_TABS_PER_ACTION) return;
    if (!isWebUrl(url)) return this.tell('The page tried to open a tab that is no web address. It was not opened.');
    try {
      this.announceTab(await workspace.openTab(url), url);
    } catch (error) {
      this.tell(`The page tried to open ${url.slice(0, 200)} in a new tab. ${messageOf(error)}`);
    }
  }

  announceTab(tabId: number, url: string): void {
    this.tell(`The page opened tab ${tabId}: ${url.slice(0, 200)}. Use tabs to switch to it.`);
  }
}

export const describeRefusal = (shown: string): string =>
  `The page asked ${JSON.stringify(shown)}, and was answered Cancel.`;
