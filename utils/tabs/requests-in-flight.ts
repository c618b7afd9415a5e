import browser, { type WebRequest } from 'webextension-polyfill';
import { listen } from '../lib/waiting';

/** Whether a tab's scripts are waiting for data that they asked for since this was made. */
export class RequestsInFlight {
  private readonly open = new Set<string>();

  constructor(tabId: number, ended: AbortSignal) {
    const { onBeforeRequest, onCompleted, onErrorOccurred } = browser.webRequest;
    const filter: WebRequest.RequestFilter = { urls: ['<all_urls>'], tabId, types: ['xmlhttprequest'] };
    const close = ({ requestId }: { requestId: string }) => void this.open.delete(requestId);
    listen(ended, onBeforeRequest, ({ requestId }) => void this.open.add(requestId), filter);
    listen(ended, onCompleted, close, filter);
    listen(ended, onErrorOccurred, close, filter);
  }

  get any(): boolean {
    return this.open.size > 0;
  }
}
