// The net behind the probe, for writes that it cannot see: from a worker, or a `fetch` saved before it came.
// Firefox can hold such a request. Chrome can only block it.
import browser, { type WebRequest } from 'webextension-polyfill';
import { endpointOf, withoutFragment } from '../lib/addresses';
import { ignore, listen } from '../lib/waiting';
import type { PageRequest } from '../protocol/intent';
import type { Destination, SentWrite } from '../protocol/page-probe';
import { HOLD_WINDOW_MS, JUDGED_MARK, passCovers } from '../protocol/probe-marks';
import { type Body, fieldsOf } from '../safety/requests/body';
import { isSameSite, rateRequest } from '../safety/requests/rate-request';
import { sentWriteOf } from '../safety/requests/sent-write';
import { backstopRules } from './backstop-rules';
import { SessionRules } from './session-rules';

const CAN_HOLD = import.meta.env.FIREFOX;
const MAX_EXEMPT = 50;

export interface Watch {
  action: string;
  approved: boolean;
  /** The addresses of the pages that are acted on. */
  pages: string[];
  passes: Destination[];
}

export interface BackstopListener {
  /** Resolves true if the request may go. Its fields are not masked yet. */
  onCatch(action: string, frameId: number, request: PageRequest): Promise<boolean>;
  onBlockedRead(url: string): void;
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
  private expiry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly tabId: number,
    ended: AbortSignal,
    private readonly listener: BackstopListener,
  ) {
    const { onBeforeRequest, onErrorOccurred, onCompleted } = browser.webRequest;
    const types: WebRequest.ResourceType[] = ['xmlhttprequest', CAN_HOLD ? 'beacon' : 'ping'];
    const filter = { urls: ['*://*/*'], tabId, types };
    const options: WebRequest.OnBeforeRequestOptions[] = CAN_HOLD ? ['requestBody', 'blocking'] : ['requestBody'];
    listen(ended, onBeforeRequest, (details) => this.onRequest(details), filter, options);
    listen(ended, onErrorOccurred, ({ requestId, error }) => this.onEnd(requestId, error), filter);
    listen(ended, onCompleted, ({ requestId }) => this.onEnd(requestId), filter);
  }

  /** Watches until `disarm`, or until the hold window that `wind` starts has passed. */
  async arm(watch: Watch): Promise<void> {
    clearTimeout(this.expiry);
    this.watch = watch;
    await this.applyRules();
  }

  wind(): void {
    clearTimeout(this.expiry);
    this.expiry = setTimeout(() => this.disarm().catch(ignore), HOLD_WINDOW_MS);
  }

  async disarm(): Promise<void> {
    clearTimeout(this.expiry);
    this.watch = undefined;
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
    const { tabId, watch } = this;
    if (CAN_HOLD || !watch || watch.approved) return this.rules.set([]);
    const hosts = [...new Set(watch.pages.flatMap((page) => URL.parse(page)?.hostname || []))];
    return this.rules.set(
      backstopRules({ tabId, hosts, exempt: [...this.exempt, ...this.presumed], passes: watch.passes }),
    );
  }

  private onRequest(details: Details): WebRequest.BlockingResponseOrPromiseOrVoid {
    const { requestId, method, frameId } = details;
    // The page polls this address by reading, so a write to it is no habit.
    if (method === 'GET' && this.presumed.delete(endpointOf(details.url))) this.applyRules().catch(ignore);
    if (['GET', 'HEAD', 'OPTIONS'].includes(method) || details.url.endsWith(JUDGED_MARK)) return;
    const { watch, listener } = this;
    const url = withoutFragment(details.url);
    const sender = details.initiator ?? details.originUrl ?? url;
    const body = bodyOf(details);
    const rating = rateRequest({ method, url, body }, sender);

    if (rating === 'read' || rating === 'chatter') {
      if (!watch && rating === 'chatter') this.excuse(url);
      if (!CAN_HOLD) this.suspects.set(requestId, () => this.onMistake(url, rating));
      return;
    }
    if (!watch) return this.learn(url);
    const isActedOn = watch.pages.some((page) => isSameSite(page, sender));
    const isExempt = method !== 'DELETE' && [this.exempt, this.presumed].some((set) => set.has(endpointOf(url)));
    const write = isActedOn && !isExempt ? sentWriteOf({ method, url, body }, rating, sender) : undefined;
    if (watch.approved || this.usePass(watch, method, url)) return listener.onSent(watch.action, write);

    const request = { id: crypto.randomUUID(), method, url, fields: fieldsOf(body), releasable: CAN_HOLD };
    const ask = () => listener.onCatch(watch.action, frameId, request);
    if (!CAN_HOLD) return void this.suspects.set(requestId, ask);
    if (!write || (rating === 'unclear' && !isSameSite(url, sender))) return;
    return ask().then((release) => {
      if (release) listener.onSent(watch.action, write);
      return { cancel: !release };
    });
  }

  private onEnd(requestId: string, error = ''): void {
    if (error.endsWith('BLOCKED_BY_CLIENT')) this.suspects.get(requestId)?.();
    this.suspects.delete(requestId);
  }

  private onMistake(url: string, rating: 'read' | 'chatter'): void {
    if (!this.watch) return;
    this.excuse(url);
    this.applyRules().catch(ignore);
    if (rating === 'read') this.listener.onBlockedRead(endpointOf(url));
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
