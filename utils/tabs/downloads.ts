// Responses that the browser saves as files and does not show. Firefox lets us copy them as they pass; Chrome does not.
import browser, { type WebRequest } from 'webextension-polyfill';
import { nameOfDownload } from '../files/names';
import { listen, PROMPTLY } from '../lib/waiting';
import { MAX_DOWNLOAD_BYTES } from '../protocol/download-limits';

const FILE_TYPE = /^(application\/(?!.*(json|\bxml\b|xhtml|pdf|script))|text\/(csv|tab-separated))/i;
const MOST_WAITING = 20;

export interface SavedResponse {
  name: string;
  type: string;
  url: string;
  method: string;
  body?: Promise<Blob | 'too-large' | undefined>;
}

export class Downloads {
  private readonly waiting: SavedResponse[] = [];

  constructor(tabId: number, ended: AbortSignal) {
    const filter: WebRequest.RequestFilter = { urls: ['<all_urls>'], tabId, types: ['main_frame', 'sub_frame'] };
    const onHeaders = (details: WebRequest.OnHeadersReceivedDetailsType) => this.onHeaders(details);
    listen(ended, browser.webRequest.onHeadersReceived, onHeaders, filter, ['responseHeaders', ...PROMPTLY]);
  }

  take(): SavedResponse[] {
    return this.waiting.splice(0);
  }

  private onHeaders({
    requestId,
    url,
    method,
    statusCode,
    responseHeaders = [],
  }: WebRequest.OnHeadersReceivedDetailsType): undefined {
    const header = (name: string) => responseHeaders.find((each) => each.name.toLowerCase() === name)?.value ?? '';
    const [disposition, type] = [header('content-disposition'), header('content-type')];
    const isFile = /^attachment/i.test(disposition) || FILE_TYPE.test(type);
    if (statusCode !== 200 || !isFile || this.waiting.length >= MOST_WAITING) return;
    const body = import.meta.env.FIREFOX ? copyBody(requestId, type) : undefined;
    this.waiting.push({ name: nameOfDownload(disposition, url), type, url, method, body });
  }
}

function copyBody(requestId: string, type: string): SavedResponse['body'] {
  const filter = browser.webRequest.filterResponseData(requestId);
  const chunks: ArrayBuffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    filter.ondata = ({ data }) => {
      filter.write(data);
      chunks.push(data);
      size += data.byteLength;
      if (size <= MAX_DOWNLOAD_BYTES) return;
      filter.disconnect();
      resolve('too-large');
    };
    filter.onstop = () => {
      filter.close();
      resolve(new Blob(chunks, { type }));
    };
    filter.onerror = () => resolve(undefined);
  });
}
