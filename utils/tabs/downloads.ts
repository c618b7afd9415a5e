// Responses that the browser saves as files and does not show. No browser lets an extension read one as it passes:
// Firefox's `filterResponseData` fails for a download.
import browser, { type WebRequest } from 'webextension-polyfill';
import { nameOfDownload } from '../files/names';
import { withoutFragment } from '../lib/addresses';
import { listen } from '../lib/waiting';
import { headerOf, isSavedAsFile, PROMPTLY, type WebResponse } from './web-requests';

const MOST_WAITING = 20;

export interface SavedResponse {
  name: string;
  type: string;
  url: string;
  method: string;
  frameId: number;
}

export class Downloads {
  /** Where the latest form that the page script sent was redirected to, which `fetch` does not tell it. */
  redirect: string | undefined;
  private readonly waiting: SavedResponse[] = [];

  constructor(tabId: number, ended: AbortSignal) {
    const filter: WebRequest.RequestFilter = { urls: ['<all_urls>'], tabId, types: ['main_frame', 'sub_frame'] };
    const onHeaders = (response: WebResponse) => this.onHeaders(response);
    listen(ended, browser.webRequest.onHeadersReceived, onHeaders, filter, ['responseHeaders', ...PROMPTLY]);
    const onAnswer = (response: WebResponse) => {
      const location = headerOf(response, 'location');
      if (response.method === 'POST' && location)
        this.redirect = URL.parse(location, withoutFragment(response.url))?.href;
    };
    const scripted: WebRequest.RequestFilter = { ...filter, types: ['xmlhttprequest'] };
    listen(ended, browser.webRequest.onHeadersReceived, onAnswer, scripted, ['responseHeaders', ...PROMPTLY]);
  }

  take(): SavedResponse[] {
    return this.waiting.splice(0);
  }

  private onHeaders(response: WebResponse): undefined {
    const { url, method, frameId } = response;
    const disposition = headerOf(response, 'content-disposition') ?? '';
    const type = headerOf(response, 'content-type') ?? '';
    if (!isSavedAsFile(response) || this.waiting.length >= MOST_WAITING) return;
    this.waiting.push({ name: nameOfDownload(disposition, url, '', type), type, url, method, frameId });
  }
}
