// The net behind the probe, for writes that it cannot see: from a worker, a `fetch` saved before it came, a redirect
// or markup. Firefox can hold such a request. Chrome can only block it.
import browser, { type WebRequest } from 'webextension-polyfill';
import { endpointOf, isWebUrl, withoutFragment } from '../lib/addresses';
import { ignore, listen } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { PageRequest } from '../protocol/intent';
import type { Destination, SentWrite } from '../protocol/page-probe';
import { HOLD_WINDOW_MS, JUDGED_MARK, passCovers, STATIC_FILE } from '../protocol/probe-marks';
import { harmOfWrite } from '../safety/messages/harm';
import { isPrivate, isWrite } from '../safety/messages/ratings';
import { type Body, fieldsOf } from '../safety/requests/body';
import { isSameSite, rateRequest } from '../safety/requests/rate-request';
import { sentWriteOf } from '../safety/requests/sent-write';
import { harmOfUrl } from '../safety/requests/url';
import { backstopRules, EMBEDDED, looksDeleting, NO_TAB } from './backstop-rules';
import { SessionRules } from './session-rules';

const CAN_HOLD = import.meta.env.FIREFOX;
const SCRIPTED: WebRequest.ResourceType[] = ['xmlhttprequest', CAN_HOLD ? 'beacon' : 'ping'];
const MAX_EXEMPT = 50;
/** How long a worker that got a message from an action is watched for any write. */
const WORKER_WINDOW_MS = 12_000;

export interface Watch {
  action: string;
  approved: boolean;
  /** The addresses of the pages that are acted on. */
  pages: string[];
  passes: Destination[];
  /** The address that the action is known to open, which the gate has judged. */
  destination?: string;
  /** What the tab showed before the action. */
  previous?: string;
}

export interface BackstopListener {
  /** Resolves true if the request may go. Its fields are not masked yet. */
  onCatch(action: string, frameId: number, request: PageRequest): Promise<boolean>;
  /** Chrome has blocked a request that needs no approval. With `pass`, the next action must bring that. */
  onMistake(url: string, pass?: Destination): void;
  /** `write` is absent if the request is most likely none of the action's doing. */
  onSent(action: string, write: SentWrite | undefined): void;
}

type Details = WebRequest.OnBeforeRequestDetailsType;

export class Backstop {
  private readonly rules = new SessionRules();
  private readonly exempt = new Set<string>();
  private readonly presumed = new Set<string>();
  private readonly sighted = new Set<string>();
  /** Unjudged writes in Chrome, until we learn whether the rules blocked them. */
  private readonly suspects = new Map<string, () => void>();
  private watch?: Watch;
  /** In the hold window any write is stopped, and after it only a clear harm. */
  private stage: 'window' | 'load' | 'late' = 'late';
  /** The kinds of harm that the user has approved since the action began. Undefined stands for a plain write. */
  private released: (Harm | undefined)[] = [];
  private workers?: { until: number; isShared: boolean };
  private hearsSharedWorkers = false;
  private expiry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly tabId: number,
    private readonly ended: AbortSignal,
    private readonly listener: BackstopListener,
  ) {
    this.listenTo(tabId, [...SCRIPTED, ...EMBEDDED, 'main_frame']);
  }

  private listenTo(tabId: number, types: WebRequest.ResourceType[]): void {
    const { onBeforeRequest, onErrorOccurred, onCompleted } = browser.webRequest;
    const filter = { urls: ['*://*/*'], tabId, types };
    const options: WebRequest.OnBeforeRequestOptions[] = CAN_HOLD ? ['requestBody', 'blocking'] : ['requestBody'];
    const onRequest = (details: Details) => {
      if (details.tabId !== tabId || (tabId === NO_TAB && !this.isFromSharedWorker(details))) return;
      if (details.method === 'GET') return this.onAddress(details);
      return SCRIPTED.includes(details.type) ? this.onWrite(details) : undefined;
    };
    listen(this.ended, onBeforeRequest, onRequest, filter, options);
    listen(this.ended, onErrorOccurred, ({ requestId, error }) => this.onEnd(requestId, error), filter);
    listen(this.ended, onCompleted, ({ requestId }) => this.onEnd(requestId), filter);
  }

  /** Watches until `disarm`. The hold window lasts until some time after `wind`. */
  async arm(watch: Watch, stage: 'window' | 'load' = 'window'): Promise<void> {
    clearTimeout(this.expiry);
    const opened = watch.destination && isWebUrl(watch.destination) ? new URL(watch.destination).href : undefined;
    const passes = opened && /^[!-~]+$/.test(opened) ? [{ method: 'GET', url: withoutFragment(opened) }] : [];
    this.watch = { ...watch, passes: [...watch.passes, ...passes] };
    [this.stage, this.released] = [stage, []];
    if (watch.approved) this.workers = undefined;
    await this.applyRules();
  }

  wind(): void {
    clearTimeout(this.expiry);
    const delay = Math.max(HOLD_WINDOW_MS, (this.workers?.until ?? 0) - Date.now());
    this.expiry = setTimeout(() => this.closeWindow().catch(ignore), delay);
  }

  async closeWindow(): Promise<void> {
    clearTimeout(this.expiry);
    this.stage = 'late';
    this.workers = undefined;
    if (this.watch?.approved) this.watch = undefined;
    await this.applyRules();
  }

  async disarm(): Promise<void> {
    this.watch = undefined;
    await this.closeWindow();
  }

  /** An action is about to hand work to a worker. One that is shared belongs to no tab. */
  async watchWorkers(isShared: boolean): Promise<void> {
    if (!this.watch) return;
    if (isShared && !this.hearsSharedWorkers) this.listenTo(NO_TAB, SCRIPTED);
    this.hearsSharedWorkers ||= isShared;
    this.workers = { until: Date.now() + WORKER_WINDOW_MS, isShared: isShared || Boolean(this.workers?.isShared) };
    this.stage = 'window';
    this.wind();
    await this.applyRules();
  }

  /** When the workers that an action has set going are no longer watched. */
  get workersWatchedUntil(): number {
    return this.workers?.until ?? 0;
  }

  /** Lets through a write that is about to be released. If the user approved it, Chrome's rules let the like follow. */
  async allow(request: PageRequest, isApproved: boolean): Promise<void> {
    if (isApproved) this.released.push(harmOfWrite(request));
    if (request.method === 'GET') this.watch?.passes.push(request);
    await this.applyRules();
  }

  /** Lets through what the page was already calling over and over, by a method that is not known. */
  presume(endpoints: string[]): void {
    for (const endpoint of endpoints.slice(0, MAX_EXEMPT - this.presumed.size)) this.presumed.add(endpoint);
  }

  /** One write between actions may be the user's. Two are a habit. */
  private learn(url: string): void {
    if (this.sighted.has(endpointOf(url))) this.excuse(url);
    else if (this.sighted.size < MAX_EXEMPT) this.sighted.add(endpointOf(url));
  }

  private excuse(url: string): void {
    if (this.exempt.size < MAX_EXEMPT) this.exempt.add(endpointOf(url));
  }

  private applyRules(): Promise<unknown> {
    const { tabId, watch, stage, released } = this;
    if (CAN_HOLD || !watch || watch.approved || released.includes('delete')) return this.rules.set([]);
    const hosts = [...new Set(watch.pages.flatMap((page) => URL.parse(page)?.hostname || []))];
    return this.rules.set(
      backstopRules({
        tabIds: this.workers?.isShared && hosts.length > 0 ? [tabId, NO_TAB] : [tabId],
        hosts,
        blocksWrites: stage === 'window' && released.length === 0,
        blocksPages: stage !== 'late',
        exempt: [...this.exempt, ...this.presumed],
        passes: watch.passes,
      }),
    );
  }

  private isFromSharedWorker({ initiator, originUrl }: Details): boolean {
    const sender = initiator ?? originUrl ?? '';
    return Boolean(this.workers?.isShared && this.watch?.pages.some((page) => isSameSite(page, sender)));
  }

  /** An address that deletes may be reached by a redirect, or by markup that the page adds. */
  private onAddress(details: Details): WebRequest.BlockingResponseOrPromiseOrVoid {
    const { requestId, type } = details;
    const url = withoutFragment(details.url);
    // The page polls this address by reading, so a write to it is no habit.
    if (this.presumed.delete(endpointOf(url))) this.applyRules().catch(ignore);
    const { watch } = this;
    const isPage = type === 'main_frame';
    if (!watch || watch.approved || details.tabId === NO_TAB || (isPage && this.stage === 'late')) return;
    const isDeleting = harmOfUrl(url) === 'delete' && !STATIC_FILE.test(endpointOf(url));
    // Another extension may block a request too, with the same error.
    if (!isDeleting)
      return looksDeleting(url) ? this.ifBlocked(requestId, () => this.onBlockedRead(url, isPage)) : undefined;
    // The pass stays, since the browser may tell of a request before it has applied its rules.
    if (watch.passes.some((pass) => passCovers(pass, { method: 'GET', url }))) return;

    const request = { id: crypto.randomUUID(), method: 'GET', url, fields: [], releasable: CAN_HOLD || isPage };
    const write = sentWriteOf({ method: 'GET', url, body: '' }, 'write', url);
    if (CAN_HOLD || !isPage) return this.stop(details, watch, request, write);
    this.ifBlocked(requestId, () => this.askAboutPage(watch, request, write).catch(ignore));
  }

  /** Chrome shows an error in place of a page that it has blocked, so the tab is taken on or back. */
  private async askAboutPage({ action, previous = '' }: Watch, request: PageRequest, write: SentWrite): Promise<void> {
    if (!(await this.listener.onCatch(action, 0, request))) {
      // Back would skip a page that the user never touched.
      if (isWebUrl(previous) && !harmOfUrl(previous)) await browser.tabs.update(this.tabId, { url: previous });
      return;
    }
    await this.allow(request, true);
    this.listener.onSent(action, write);
    await browser.tabs.update(this.tabId, { url: request.url });
  }

  private onWrite(details: Details): WebRequest.BlockingResponseOrPromiseOrVoid {
    const { requestId, method } = details;
    if (['HEAD', 'OPTIONS'].includes(method) || details.url.endsWith(JUDGED_MARK)) return;
    const { watch, listener } = this;
    const isInWindow = this.stage === 'window';
    const url = withoutFragment(details.url);
    const sender = details.initiator ?? details.originUrl ?? url;
    const body = bodyOf(details);
    const rating = rateRequest({ method, url, body }, sender);
    const describe = () => sentWriteOf({ method, url, body }, rating, sender);

    if (isPrivate(rating)) {
      if (!watch || !isInWindow) return;
      const announce = () => listener.onSent(watch.action, { ...describe(), isPrivate: true });
      if (CAN_HOLD || watch.approved || this.usePass(watch, method, url)) return announce();
      return this.ifBlocked(requestId, () => listener.onMistake(endpointOf(url), { method, url }));
    }
    if (!isWrite(rating)) {
      if (!isInWindow && rating === 'chatter') this.excuse(url);
      return this.ifBlocked(requestId, () => this.onBlockedRead(url, false, rating === 'chatter'));
    }
    const request = { id: crypto.randomUUID(), method, url, fields: fieldsOf(body), releasable: CAN_HOLD };
    const harm = harmOfWrite(request);
    const isClear = harm === 'delete' || (rating === 'write' && (harm === 'pay' || harm === 'send'));
    if (!watch || !(isInWindow || isClear)) return this.learn(url);
    const isActedOn = watch.pages.some((page) => isSameSite(page, sender));
    const isExempt = !isClear && [this.exempt, this.presumed].some((set) => set.has(endpointOf(url)));
    const write = isActedOn && !isExempt ? describe() : undefined;
    const isUnblocked = !CAN_HOLD && this.released.some((each) => each === 'delete' || method !== 'DELETE');
    if (watch.approved || isUnblocked || this.usePass(watch, method, url)) return listener.onSent(watch.action, write);
    if (CAN_HOLD && (!write || (rating === 'unclear' && !isSameSite(url, sender)))) return;
    return this.stop(details, watch, request, write);
  }

  private stop(
    { requestId, frameId }: Details,
    { action }: Watch,
    request: PageRequest,
    write: SentWrite | undefined,
  ): WebRequest.BlockingResponseOrPromiseOrVoid {
    const ask = () => this.listener.onCatch(action, frameId, request);
    if (!CAN_HOLD) return this.ifBlocked(requestId, ask);
    return ask().then((release) => {
      if (release) this.listener.onSent(action, write);
      return { cancel: !release };
    });
  }

  private ifBlocked(requestId: string, then: () => void): undefined {
    if (!CAN_HOLD) this.suspects.set(requestId, then);
  }

  private onEnd(requestId: string, error = ''): void {
    if (error.endsWith('BLOCKED_BY_CLIENT')) this.suspects.get(requestId)?.();
    this.suspects.delete(requestId);
  }

  private onBlockedRead(url: string, isPage: boolean, isChatter = false): void {
    if (!this.watch) return;
    const isNew = !this.exempt.has(endpointOf(url));
    this.excuse(url);
    const applied = this.applyRules();
    if (isPage && isNew) applied.then(() => browser.tabs.update(this.tabId, { url })).catch(ignore);
    else applied.catch(ignore);
    if (!isPage && !isChatter) this.listener.onMistake(endpointOf(url));
  }

  private usePass(watch: Watch, method: string, url: string): boolean {
    const pass = watch.passes.find((each) => passCovers(each, { method, url }));
    if (!pass) return false;
    watch.passes = watch.passes.filter((each) => each !== pass);
    this.applyRules().catch(ignore);
    return true;
  }
}

function bodyOf({ requestBody }: Details): Body {
  const { formData, raw = [] } = requestBody ?? {};
  if (formData) {
    return Object.entries(formData).flatMap(([name, values]) =>
      [values].flat().map((value) => ({ name, value: String(value) })),
    );
  }
  return raw.map(({ bytes }) => (bytes ? new TextDecoder().decode(bytes as ArrayBuffer) : '(a file)')).join('');
}
