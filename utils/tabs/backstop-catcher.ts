// Judges the requests of a tab that the probe has not, as the browser reports them.
import browser, { type WebRequest } from 'webextension-polyfill';
import { endpointOf, isWebUrl, withoutFragment } from '../lib/addresses';
import { ignore, listen } from '../lib/waiting';
import type { Field, PageRequest } from '../protocol/intent';
import type { Destination, SentWrite } from '../protocol/page-probe';
import { JUDGED_MARK, passCovers, STATIC_FILE } from '../protocol/probe-marks';
import { harmOfWrite } from '../safety/messages/harm';
import { isPrivate, isWrite } from '../safety/messages/ratings';
import { type Body, fieldsOf } from '../safety/requests/body';
import { looksDeleting } from '../safety/requests/deleting-addresses';
import { isSameSite, rateRequest } from '../safety/requests/rate-request';
import { sentWriteOf } from '../safety/requests/sent-write';
import { harmOfUrl } from '../safety/requests/url';
import { CAN_HOLD, EMBEDDED, NO_TAB } from './backstop-rules';
import type { BackstopScope, Watch } from './backstop-scope';

const SCRIPTED: WebRequest.ResourceType[] = ['xmlhttprequest', CAN_HOLD ? 'beacon' : 'ping'];

export interface WronglyBlocked {
  url: string;
  body: Field[];
  /** Present for a private write, which a later action can send only with this. */
  pass?: Destination;
}

export interface BackstopListener {
  /** Resolves true if the request may go. Its fields are not masked yet. */
  onCatch(action: string, frameId: number, request: PageRequest): Promise<boolean>;
  /** Chrome has blocked a request that needs no approval. It can go once `allowed` resolves. */
  onWronglyBlocked(request: WronglyBlocked, allowed: Promise<unknown>): void;
  /** `write` is absent if the request is most likely none of the action's doing. */
  onSent(action: string, write: SentWrite | undefined): void;
  deniedAddresses(): string[];
  deniedEndpoints(): string[];
}

type Details = WebRequest.OnBeforeRequestDetailsType;

export class RequestCatcher {
  /** Unjudged writes in Chrome, until we learn whether the rules blocked them. */
  private readonly suspects = new Map<string, () => void>();
  private hearsSharedWorkers = false;

  constructor(
    private readonly scope: BackstopScope,
    private readonly ended: AbortSignal,
    private readonly listener: BackstopListener,
  ) {
    this.listenTo(scope.tabId, [...SCRIPTED, ...EMBEDDED, 'main_frame']);
  }

  hearSharedWorkers(): void {
    if (!this.hearsSharedWorkers) this.listenTo(NO_TAB, SCRIPTED);
    this.hearsSharedWorkers = true;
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

  private isFromSharedWorker({ initiator, originUrl }: Details): boolean {
    const sender = initiator ?? originUrl ?? '';
    return Boolean(this.scope.workers?.isShared && this.scope.watch?.pages.some((page) => isSameSite(page, sender)));
  }

  /** An address that deletes may be reached by a redirect, or by markup that the page adds. */
  private onAddress(details: Details): WebRequest.BlockingResponseOrPromiseOrVoid {
    const { requestId, type } = details;
    const url = withoutFragment(details.url);
    if (this.scope.exempt.noteRead(url)) this.scope.applyRules().catch(ignore);
    const { watch } = this.scope;
    const isPage = type === 'main_frame';
    if (!watch || watch.approved || details.tabId === NO_TAB || (isPage && this.scope.stage === 'late')) return;
    // The pass stays, since the browser may tell of a request before it has applied its rules.
    if (watch.passes.some((pass) => passCovers(pass, { method: 'GET', url }))) return;
    const isDeleting = harmOfUrl(url) === 'delete' && !STATIC_FILE.test(endpointOf(url));
    // An address that deletes asks again. Any other that was denied would pass for a plain load.
    const wasDenied = !isDeleting && !isPage && this.listener.deniedAddresses().includes(url);
    if (wasDenied) return CAN_HOLD ? { cancel: true } : undefined;
    // Another extension may block a request too, with the same error.
    if (!isDeleting)
      return looksDeleting(url) ? this.ifBlocked(requestId, () => this.onBlockedRead(url, isPage, [])) : undefined;

    const request = { id: crypto.randomUUID(), method: 'GET', url, fields: [], releasable: CAN_HOLD || isPage };
    const write = sentWriteOf({ method: 'GET', url, body: '' }, 'write', url);
    if (CAN_HOLD || !isPage) return this.stop(details, watch, request, write);
    this.ifBlocked(requestId, () => this.askAboutPage(watch, request, write).catch(ignore));
  }

  /** Chrome shows an error in place of a page that it has blocked, so the tab is taken on or back. */
  private async askAboutPage({ action, previous = '' }: Watch, request: PageRequest, write: SentWrite): Promise<void> {
    if (!(await this.listener.onCatch(action, 0, request))) {
      // Back would skip a page that the user never touched.
      if (isWebUrl(previous) && !harmOfUrl(previous)) await browser.tabs.update(this.scope.tabId, { url: previous });
      return;
    }
    await this.scope.allow(request, true);
    this.listener.onSent(action, write);
    await browser.tabs.update(this.scope.tabId, { url: request.url });
  }

  private onWrite(details: Details): WebRequest.BlockingResponseOrPromiseOrVoid {
    const { requestId, method } = details;
    if (['HEAD', 'OPTIONS'].includes(method) || details.url.endsWith(JUDGED_MARK)) return;
    const { scope, listener } = this;
    const { watch } = scope;
    const isInWindow = scope.stage === 'window';
    const url = withoutFragment(details.url);
    const sender = details.initiator ?? details.originUrl ?? url;
    const body = fieldsOf(bodyOf(details));
    const rating = rateRequest({ method, url, body }, sender);
    const describe = () => sentWriteOf({ method, url, body }, rating, sender);

    if (isPrivate(rating)) {
      if (!watch || !isInWindow) return;
      const announce = () => listener.onSent(watch.action, { ...describe(), isPrivate: true });
      if (CAN_HOLD || watch.approved || scope.usePass(watch, method, url)) return announce();
      const pass = { method, url };
      return this.ifBlocked(requestId, () => listener.onWronglyBlocked({ url, body, pass }, scope.addPass(pass)));
    }
    if (!isWrite(rating)) {
      if (!isInWindow && rating === 'chatter') scope.exempt.excuse(url);
      return this.ifBlocked(requestId, () => this.onBlockedRead(url, false, rating === 'chatter' ? undefined : body));
    }
    const request = { id: crypto.randomUUID(), method, url, fields: body, releasable: CAN_HOLD };
    const harm = harmOfWrite(request);
    const isClear = harm === 'delete' || (rating === 'write' && (harm === 'pay' || harm === 'send'));
    const size = body.reduce((sum, { value }) => sum + value.length, 0);
    if (!watch || !(isInWindow || isClear)) {
      if (!scope.deniedToWorkers.includes(endpointOf(url))) return scope.exempt.noteWrite(url, size);
      return CAN_HOLD && watch && !watch.approved ? { cancel: true } : undefined;
    }
    const isActedOn = watch.pages.some((page) => isSameSite(page, sender));
    const isExempt = !isClear && (scope.exemptEndpoints.includes(endpointOf(url)) || scope.exempt.isUsual(url, size));
    const write = isActedOn && !isExempt ? describe() : undefined;
    const isUnblocked = !CAN_HOLD && scope.released.some((each) => each === 'delete' || method !== 'DELETE');
    if (watch.approved || isUnblocked || scope.usePass(watch, method, url)) return listener.onSent(watch.action, write);
    if (isExempt) return;
    if (CAN_HOLD && (!write || (rating === 'unclear' && !isSameSite(url, sender)))) return;
    return this.stop(details, watch, request, write);
  }

  private stop(
    { requestId, frameId }: Details,
    { action }: Watch,
    request: PageRequest,
    write: SentWrite | undefined,
  ): WebRequest.BlockingResponseOrPromiseOrVoid {
    const { scope, listener } = this;
    if (scope.workers) scope.workerEndpoints.add(endpointOf(request.url));
    // The rules follow a denial.
    const ask = () => listener.onCatch(action, frameId, request).finally(() => scope.applyRules().catch(ignore));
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

  /** `body` is absent for analytics, which nobody misses. */
  private onBlockedRead(url: string, isPage: boolean, body: Field[] | undefined): void {
    if (!this.scope.watch) return;
    const isNew = this.scope.exempt.excuse(url);
    const applied = this.scope.applyRules();
    if (isPage && isNew) applied.then(() => browser.tabs.update(this.scope.tabId, { url })).catch(ignore);
    else applied.catch(ignore);
    if (body && !isPage) this.listener.onWronglyBlocked({ url, body }, applied);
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
