// What pages and the backstop report during a run, turned into holds, new tabs and details of a result.

import { endpointOf, isWebUrl } from '../lib/addresses';
import { messageOf } from '../lib/failure';
import { ignore, sleep } from '../lib/waiting';
import type { Detail, Write } from '../protocol/details';
import type { PageRequest } from '../protocol/intent';
import type { Notice, Permit, SentWrite } from '../protocol/page-probe';
import { HOLD_WINDOW_MS, LATE_WINDOW_MS } from '../protocol/probe-marks';
import { ActionRecord } from './action-record';
import type { WronglyBlocked } from './backstop-catcher';
import { Holds } from './holds';
import { NetworkLog } from './network-log';
import { type PageLink, TOP_FRAME } from './page-calls';
import type { TabListener } from './task-tab';
import type { Workspace } from './workspace';
import { Writes } from './writes';

const MAX_NEWS = 20;
const MAX_TABS_PER_ACTION = 5;

export class TabEvents {
  readonly holds: Holds;
  private readonly records = new Map<string, ActionRecord>();
  private latest?: ActionRecord;
  /** The actions that have sent a write, whose answer may still come. */
  private readonly writing = new Set<ActionRecord>();
  private readonly network = new NetworkLog(() => this.refreshWrites());
  private readonly news: Detail[] = [];
  private windowEnd = 0;

  constructor(private readonly workspace: Workspace) {
    this.holds = new Holds(
      (hold) => workspace.host.decideHold(hold),
      (news) => this.tell(news),
      (url) => workspace.host.forbidsWrite(url),
    );
  }

  begin(call: string, approved: boolean): ActionRecord {
    const record: ActionRecord = new ActionRecord(
      call,
      approved,
      new Writes(this.network, () => this.reportLate(record)),
    );
    this.latest = record;
    this.records.set(record.id, record);
    this.extendWindow();
    return record;
  }

  /** Gives the action's writes as they stand. Its hold window begins. */
  end(record: ActionRecord): Write[] {
    const { outcomes } = record.writes;
    for (const { key, outcome } of outcomes) record.reported.set(key, outcome);
    record.isOver = true;
    this.extendWindow();
    return outcomes;
  }

  /** Waits, within limits, for the answers to writes that left late. */
  async writesAnswered(closed: AbortSignal): Promise<void> {
    await Promise.all([...this.writing].map(({ writes }) => writes.answered(closed)));
  }

  private refreshWrites(): void {
    for (const record of this.writing) {
      record.writes.refresh();
      if (record.isOver && record.writes.main.every(({ network, page }) => network ?? page?.delivery))
        this.writing.delete(record);
    }
  }

  /** An action that was approved lately has sent nothing so far, and may have put its write off. */
  get isWriteOwed(): boolean {
    const isOwing = ({ approved, hasWritten, startedAt }: ActionRecord) =>
      approved && !hasWritten && Date.now() - startedAt < LATE_WINDOW_MS;
    return [...this.records.values()].some(isOwing);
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

  /** Keeps a detail for the next result. */
  tell(detail: Detail): void {
    const isKnown = this.news.some((other) => JSON.stringify(other) === JSON.stringify(detail));
    if (this.news.length < MAX_NEWS && !isKnown) this.news.push(detail);
  }

  hint(text: string): void {
    this.tell({ kind: 'hint', text });
  }

  takeNews(): Detail[] {
    return this.news.splice(0);
  }

  listenerFor(tabId: number): TabListener {
    return {
      onNotice: (notice, link) => this.onNotice(notice, link),
      onCatch: (action, frameId, request) => this.holds.track(this.onCatch(action, tabId, frameId, request)),
      claim: (isTop) => ({ arrival: isTop ? this.arrival() : undefined, denied: this.holds.denied }),
      deniedAddresses: () => this.holds.deniedAddresses,
      deniedEndpoints: () => this.holds.denied.map(({ url }) => endpointOf(url)),
      onSent: (action, write) => this.onSent(action, write),
      onWatch: (ended) => {
        this.network.watch(tabId, ended);
        ended.addEventListener('abort', () => this.refreshWrites());
      },
      onWronglyBlocked: (request, allowed) =>
        this.holds.track(allowed.then(() => this.onWronglyBlocked(tabId, request))).catch(ignore),
    };
  }

  /** The permit of the action that a page which loads now follows from. */
  arrival(): Permit | undefined {
    const { latest } = this;
    if (!latest || !(this.isActing || this.isWindowOpen)) return undefined;
    return { action: latest.id, origin: '', approved: latest.approved, yes: [], passes: [] };
  }

  private onNotice(notice: Notice, link: PageLink): void {
    if (notice.type === 'held') this.holds.track(this.onHeld(notice, link)).catch(ignore);
    else if (notice.type === 'withdrawn') this.holds.withdraw(notice.request);
    else if (notice.type === 'sent') this.onSent(notice.action, notice.write, link);
    else if (notice.type === 'answered')
      this.records.get(notice.action)?.writes.update(notice.write, { page: notice.response });
    else if (notice.type === 'dialog') this.onDialog(notice, link);
    else if (notice.type === 'delegated') this.onDelegated(notice.isShared, link).catch(ignore);
    else if (notice.type === 'popup') this.holds.track(this.onPopup(notice.url, link));
    else if (notice.type === 'download') this.tell({ kind: 'download' });
    else this.onTaken(link.address.tabId);
  }

  private onTaken(tabId: number): void {
    this.holds.denied = [];
    this.workspace.tabById(tabId)?.backstop.disarm().catch(ignore);
  }

  private async onHeld({ action, request, page }: Extract<Notice, { type: 'held' }>, link: PageLink): Promise<void> {
    const record = this.records.get(action);
    // A retry that is held ends the wait for one.
    queueMicrotask(() => record?.writes.refresh());
    const sender = { url: page ?? link.url, origin: link.origin, lost: link.lost };
    const release = record !== undefined && (await this.holds.ask(record, sender, request));
    this.extendWindow();
    if (!/^(http|ws)/.test(request.url)) this.hint('Until it is reloaded, the page may not show what it has stored.');
    const backstop = this.workspace.tabById(link.address.tabId)?.backstop;
    if (release) await backstop?.allow(request, record.hasApprovedWrite).catch(ignore);
    else await backstop?.refresh().catch(ignore);
    await link.call('decide', { request: request.id, release });
  }

  private async onDelegated(isShared: boolean, link: PageLink): Promise<void> {
    await this.workspace.tabById(link.address.tabId)?.backstop.watchWorkers(isShared);
    await link.call('proceed', {});
  }

  private async onWronglyBlocked(tabId: number, { url, body, pass }: WronglyBlocked): Promise<void> {
    const links = [...(this.workspace.tabById(tabId)?.links ?? [])];
    const values = body.map(({ value }) => value);
    const replies = await Promise.all(links.map((link) => link.call('askWorkerAgain', { values }).catch(ignore)));
    const wasAsked = replies.some((reply) => reply?.wasAsked);
    if (pass && !wasAsked) this.holds.passes.push(pass);
    const advice = wasAsked
      ? 'at first. If the page does not show that it went through, repeat the action'
      : 'by mistake. It is allowed now: repeat the action';
    this.hint(`A request to ${endpointOf(url)} was blocked ${advice}.`);
  }

  private async onCatch(action: string, tabId: number, frameId: number, request: PageRequest): Promise<boolean> {
    const record = this.records.get(action);
    const tab = this.workspace.tabById(tabId);
    // A page that is still loading has no link yet.
    const link =
      tab?.existingLink(frameId) ?? tab?.existingLink(TOP_FRAME) ?? (await tab?.link(TOP_FRAME).catch(ignore));
    const shown = await link?.call('mask', request).catch(ignore);
    // An address outlives the page that led to it, whose secrets are then out of reach.
    const isAddress = request.method === 'GET' && tab !== undefined;
    const masked = shown ?? (isAddress ? { url: request.url.replace(/\?.*/s, '?…'), fields: [] } : undefined);
    const sender = isAddress ? { url: masked?.url ?? '', origin: '', lost: tab.ended } : link;
    if (!record || !sender || !masked) return false;
    const release = await this.holds.ask(record, sender, { ...request, url: masked.url, fields: masked.fields });
    this.extendWindow();
    return release;
  }

  private onSent(action: string, write: SentWrite | undefined, link?: PageLink): void {
    const record = this.records.get(action);
    if (!record) return;
    record.hasWritten ||= !write?.isPrivate;
    if (!write) return;
    this.holds.lift(write);
    this.writing.add(record);
    record.writes.add(write, link?.lost);
  }

  /** Whatever becomes known of a write after its action has ended goes into the journal by itself. */
  private reportLate(record: ActionRecord): void {
    for (const write of record.isOver ? record.writes.outcomes : []) {
      if (record.reported.get(write.key) === write.outcome) continue;
      record.reported.set(write.key, write.outcome);
      this.workspace.host.recordWrite(record.call, write);
    }
  }

  private onDialog({ action = '', dialog, shown = '', accepted, value }: Notice & { type: 'dialog' }, link: PageLink) {
    const record = this.records.get(action);
    if (accepted) record?.accepted.push(dialog);
    // The page that answers a form may do no more than alert, and go back.
    if (dialog.kind === 'alert' && this.isActing)
      this.latest?.alerts.push({ text: shown, followsWrite: this.latest.writes.main.length > 0 });
    if (!accepted && dialog.kind !== 'alert' && record && !record.isOver)
      record.refused.push({ dialog, shown, value, link });
    else this.tell({ kind: 'dialog', dialog: dialog.kind, text: shown, accepted, value });
  }

  private async onPopup(url: string, link: PageLink): Promise<void> {
    const { latest, workspace } = this;
    if (!latest || workspace.isClosing) return;
    if (await link.call('divertDownload', { url }).catch(ignore)) return;
    if (++latest.tabsOpened === MAX_TABS_PER_ACTION + 1)
      this.hint(`The page tried to open more than ${MAX_TABS_PER_ACTION} tabs. The rest were not opened.`);
    if (latest.tabsOpened > MAX_TABS_PER_ACTION) return;
    if (!isWebUrl(url)) return this.hint('The page tried to open a tab that is no web address. It was not opened.');
    try {
      this.announceTab(await workspace.openTab(url), url);
    } catch (error) {
      this.hint(`The page tried to open ${url.slice(0, 200)} in a new tab. ${messageOf(error)}`);
    }
  }

  announceTab(tabId: number, url: string): void {
    this.tell({ kind: 'tab', change: 'popup', tab: tabId, url: url.slice(0, 200) });
  }
}
