import browser, { type WebRequest } from 'webextension-polyfill';
import { endpointOf } from '../lib/addresses';
import { listen } from '../lib/waiting';
import type { Destination } from '../protocol/page-probe';
import { headerOf, PROMPTLY, type WebResponse } from './web-requests';

const MAX_REMEMBERED = 200;
/** After these the browser sends the same request again, and the next status is the answer. */
const INTERIM_STATUSES = [307, 308];

/** What the browser saw of a request's answer. */
export interface NetworkResponse {
  method: string;
  endpoint: string;
  frameId: number;
  at: number;
  status?: number;
  /** Where it redirects to. */
  location?: string;
  error?: string;
  /** It is known to be the answer to one write. */
  isTaken?: boolean;
}

/** The latest answers in a run's tabs. It sees what the probe cannot: forms, beacons, and pages that have gone. */
export class NetworkLog {
  private readonly responses = new Map<string, NetworkResponse>();

  constructor(private readonly onChange: () => void) {}

  watch(tabId: number, ended: AbortSignal): void {
    const { onHeadersReceived, onErrorOccurred } = browser.webRequest;
    const of = (types: WebRequest.ResourceType[]) => ({ urls: ['*://*/*'], tabId, types });
    const onHeaders = (response: WebResponse) => {
      const location = headerOf(response, 'location');
      const answer = { status: response.statusCode, location: location && URL.parse(location, response.url)?.href };
      this.note(response, INTERIM_STATUSES.includes(answer.status) ? {} : answer);
    };
    const main = of(['main_frame', 'sub_frame', 'xmlhttprequest', import.meta.env.FIREFOX ? 'beacon' : 'ping']);
    const others = of(['image', 'script']);
    listen(ended, onHeadersReceived, onHeaders, main, ['responseHeaders', ...PROMPTLY]);
    // Firefox takes one function as a listener only once.
    listen(ended, onHeadersReceived, (details) => onHeaders(details), others);
    listen(
      ended,
      onErrorOccurred,
      (request) => this.note(request, { error: request.error }),
      of([...main.types, ...others.types]),
    );
  }

  /** The first answer to such a request since a time. Each is given once. */
  take({ method, url }: Destination, since: number): NetworkResponse | undefined {
    const response = [...this.responses.values()].find(
      (each) =>
        !each.isTaken &&
        (each.status ?? each.error) &&
        each.method === method &&
        each.endpoint === url &&
        each.at >= since,
    );
    return response && Object.assign(response, { isTaken: true });
  }

  private note(request: WebResponse | WebRequest.OnErrorOccurredDetailsType, answer: Partial<NetworkResponse>): void {
    const { requestId, method, url, frameId, timeStamp: at } = request;
    const response = this.responses.get(requestId) ?? { method, endpoint: endpointOf(url), frameId, at };
    // What follows a status belongs to the page that it redirects to. A 401 may be followed by a sign-in.
    if (response.status === undefined || response.status === 401) Object.assign(response, answer);
    this.responses.set(requestId, response);
    const [oldest = ''] = this.responses.keys();
    if (this.responses.size > MAX_REMEMBERED) this.responses.delete(oldest);
    this.onChange();
  }
}
