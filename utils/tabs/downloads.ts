// Responses that the browser saves as files and does not show. No browser lets an extension read one as it passes:
// Firefox's `filterResponseData` fails for a download.
import browser, { type WebRequest } from 'webextension-polyfill';
import { nameOfDownload } from '../files/names';
import { withoutFragment } from '../lib/addresses';
import { listen } from '../lib/waiting';
import { PROMPTLY } from './web-requests';

const FILE_TYPE = /^(application\/(?!.*(json|\bxml\b|xhtml|pdf|script))|text\/(csv|tab-separated))/i;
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
    const onHeaders = (details: WebRequest.OnHeadersReceivedDetailsType) => this.onHeaders(details);
    listen(ended, browser.webRequest.onHeadersReceived, onHeaders, filter, ['responseHeaders', ...PROMPTLY]);
    const onAnswer = ({ url, method, responseHeaders }: WebRequest.OnHeadersReceivedDetailsType) => {
      const location = responseHeaders?.find(({ name }) => /^location$/i.test(name))?.value;
      if (method === 'POST' && location) this.redirect = URL.parse(location, withoutFragment(url))?.href;
    };
    const scripted: WebRequest.RequestFilter = { ...filter, types: ['xmlhttprequest'] };
    listen(ended, browser.webRequest.onHeadersReceived, onAnswer, scripted, ['responseHeaders', ...PROMPTLY]);
  }

  take(): SavedResponse[] {
    return this.waiting.splice(0);
  }

  private onHeaders({
    url,
    method,
    frameId,
    statusCode,
    responseHeaders = [],
  }: WebRequest.OnHeadersReceivedDetailsType): undefined {
    const header = (name: string) => responseHeaders.find((each) => each.name.toLowerCase() === name)?.value ?? '';
    const [disposition, type] = [header('content-disposition'), header('content-type')];
    const isFile = /^attachment/i.test(disposition) || FILE_TYPE.test(type);
    if (statusCode !== 200 || !isFile || this.waiting.length >= MOST_WAITING) return;
    this.waiting.push({ name: nameOfDownload(disposition, url, '', type), type, url, method, frameId });
  }
}
