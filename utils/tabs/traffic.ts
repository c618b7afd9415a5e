import browser, { type WebRequest } from 'webextension-polyfill';
import { endpointOf } from '../protocol/probe-marks';
import { isSameSite } from '../safety/request';
import { Changes, listen, PROMPTLY } from './waiting';

const MAX_OPEN = 500;
/** An application's own code, served from another site's CDN. */
const BUNDLE_PATH = /chunk|assets|static|bundle/i;

export interface Transfer {
  endpoint: string;
  /** Orders it among the tab's requests. */
  turn: number;
}

/**
 * A tab's data and code requests, as the browser sees them. It covers what the probe cannot: a page that is loading,
 * a lazily imported script, a `fetch` that the page saved before the probe came.
 */
export class Traffic {
  turn = 0;
  /** Endpoints that the page calls of its own accord. */
  readonly recurring = new Set<string>();
  private readonly open = new Map<string, Transfer>();
  private readonly changes = new Changes();

  constructor(tabId: number, ended: AbortSignal) {
    const { webRequest } = browser;
    const filter: WebRequest.RequestFilter = { urls: ['*://*/*'], tabId, types: ['xmlhttprequest', 'script'] };
    const close = ({ requestId }: { requestId: string }) => {
      if (this.open.delete(requestId)) this.changes.changed();
    };
    listen(ended, webRequest.onBeforeRequest, (details) => this.onRequest(details), filter, [...PROMPTLY]);
    listen(ended, webRequest.onCompleted, close, filter);
    listen(ended, webRequest.onErrorOccurred, close, filter);
  }

  /** Waits for the open requests that `matches` picks, and gives their endpoints. */
  async drain(matches: (transfer: Transfer) => boolean, ms: number): Promise<string[]> {
    const awaited = [...this.open].filter(([, transfer]) => matches(transfer));
    await this.changes.until(() => awaited.every(([id]) => !this.open.has(id)), ms);
    return awaited.map(([, { endpoint }]) => endpoint);
  }

  private onRequest({ requestId, url, type, initiator, originUrl }: WebRequest.OnBeforeRequestDetailsType): void {
    const endpoint = endpointOf(url);
    const isOwn = isSameSite(url, initiator ?? originUrl ?? url) || (type === 'script' && BUNDLE_PATH.test(endpoint));
    if (!isOwn || this.recurring.has(endpoint) || this.open.has(requestId) || this.open.size >= MAX_OPEN) return;
    this.open.set(requestId, { endpoint, turn: ++this.turn });
  }
}
