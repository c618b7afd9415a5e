import browser, { type WebRequest } from 'webextension-polyfill';
import { endpointOf } from '../lib/addresses';
import { Changes, listen } from '../lib/waiting';
import { isOwnCode, isSameSite, rateRequest } from '../safety/requests/rate-request';
import { PROMPTLY } from './web-requests';

const MAX_REMEMBERED = 300;
/** Pages ask as a matter of course who is signed in, and for things that need not exist. */
const EXPECTED_REFUSALS = [401, 404, 410];

export interface Transfer {
  endpoint: string;
  /** Orders it among the tab's requests. */
  turn: number;
  isScript: boolean;
  isOpen: boolean;
  /** The page also calls its endpoint of its own accord. */
  isRecurring: boolean;
  /** Worked out only once some request has failed or been denied. */
  isChatter(): boolean;
  status?: number;
}

/**
 * A tab's data and code requests, as the browser sees them. It covers what the probe cannot: a page that is loading,
 * a lazily imported script, a `fetch` that the page saved before the probe came.
 */
export class Traffic {
  turn = 0;
  /** Endpoints that the page calls of its own accord. */
  readonly recurring = new Set<string>();
  /** The latest requests, oldest first. */
  private readonly transfers = new Map<string, Transfer>();
  private readonly changes = new Changes();

  constructor(tabId: number, ended: AbortSignal) {
    const { webRequest } = browser;
    const filter: WebRequest.RequestFilter = { urls: ['*://*/*'], tabId, types: ['xmlhttprequest', 'script'] };
    const close = ({ requestId, statusCode }: { requestId: string; statusCode?: number }) => {
      Object.assign(this.transfers.get(requestId) ?? {}, { isOpen: false, status: statusCode });
      this.changes.changed();
    };
    listen(ended, webRequest.onBeforeRequest, (details) => this.onRequest(details), filter, [...PROMPTLY]);
    listen(ended, webRequest.onCompleted, close, filter);
    listen(ended, webRequest.onErrorOccurred, close, filter);
  }

  /** Whether a request that `matches` picks has begun, or does within `ms`. */
  begins(matches: (transfer: Transfer) => boolean, ms: number): Promise<boolean> {
    return this.changes.until(() => [...this.transfers.values()].some(matches), ms);
  }

  /** Waits for the requests that `matches` picks to end, and gives them. */
  async drain(matches: (transfer: Transfer) => boolean, ms: number): Promise<Transfer[]> {
    const awaited = [...this.transfers.values()].filter(matches);
    await this.changes.until(() => awaited.every(({ isOpen }) => !isOpen), ms);
    return awaited;
  }

  /** Whether the server has answered a request for data that began after `turn`. */
  hasAnsweredSince(turn: number): boolean {
    return this.since(turn).some((each) => each.status !== undefined && !each.isScript && !each.isChatter());
  }

  /** The requests after `turn` that the server refused, unless a later try did better. */
  failedSince(turn: number): Transfer[] {
    const later = this.since(turn);
    const hasFailed = ({ status = 0 }: Transfer) => status >= 400 && !EXPECTED_REFUSALS.includes(status);
    if (!later.some(hasFailed)) return [];
    const lastTries = new Map(later.filter((each) => !each.isChatter()).map((each) => [each.endpoint, each]));
    return [...lastTries.values()].filter(hasFailed);
  }

  private since(turn: number): Transfer[] {
    return [...this.transfers.values()].filter((each) => each.turn > turn && !each.isRecurring);
  }

  private onRequest(details: WebRequest.OnBeforeRequestDetailsType): void {
    const { requestId, method, url, type } = details;
    const [endpoint, sender] = [endpointOf(url), details.initiator ?? details.originUrl ?? url];
    const isOwn = (type === 'script' ? isOwnCode : isSameSite)(url, sender);
    if (!isOwn || this.transfers.has(requestId)) return;
    const [isScript, isRecurring] = [type === 'script', this.recurring.has(endpoint)];
    const isChatter = () => rateRequest({ method, url, body: '' }, sender) === 'chatter';
    this.transfers.set(requestId, { endpoint, turn: ++this.turn, isScript, isRecurring, isChatter, isOpen: true });
    const [oldest = ''] = this.transfers.keys();
    if (this.transfers.size > MAX_REMEMBERED) this.transfers.delete(oldest);
    this.changes.changed();
  }
}
