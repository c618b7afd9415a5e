import browser, { type WebRequest } from 'webextension-polyfill';
import { Changes, listen } from '../lib/waiting';
import type { DetailOf } from '../protocol/details';
import { Echoes } from './echoes';
import { headerOf, isSavedAsFile, PROMPTLY, type WebResponse } from './web-requests';

/** How long a page that said it was leaving has to begin. */
const START_PATIENCE_MS = 1000;
const RESPONSE_PATIENCE_MS = 20_000;
const PARSING_PATIENCE_MS = 5000;
/** One navigation that is given up may be making way for another. */
const REPLACEMENT_PATIENCE_MS = 150;
/** Chrome's and Firefox's words for a navigation that ended with no page and no fault. */
const GIVEN_UP = /ERR_ABORTED|NS_BINDING_ABORTED|2152398850|2153578529|NS_ERROR_PARSED_DATA_CACHED/;
const NO_PAGE_STATUSES = [204, 205, 301, 302, 303, 307, 308];
const ERROR_PAGE = /^(about:\w*error|chrome-error:)/;

/** A frame's latest navigation. */
export interface Load extends Answer {
  /** Orders it among the tab's navigations. */
  turn: number;
  url: string;
  stage: DetailOf<'navigation'>['stage'];
}

/** What the network made of a navigation. */
interface Answer {
  method?: string;
  error?: string;
  status?: number;
  isDownload?: boolean;
  fileName?: string;
}

interface Details {
  tabId: number;
  frameId: number;
  url: string;
  error?: string;
}

/** Follows the navigations of one tab's frames. */
export class Navigation {
  /** Goes up with each navigation. Take it before an action, to ask afterwards what has happened since. */
  turn = 0;
  private readonly loads = new Map<number, Load>();
  private readonly answers = new Map<number, Answer>();
  private readonly echoes = new Echoes();
  private readonly changes = new Changes();

  constructor(
    tabId: number,
    private readonly ended: AbortSignal,
    private readonly onNewDocument: (frameId: number) => void,
  ) {
    const { webNavigation: events, webRequest } = browser;
    const inTab =
      <Given extends Details>(handle: (details: Given) => void) =>
      (details: Given) => {
        if (details.tabId !== tabId) return;
        handle.call(this, details);
        this.changes.changed();
      };
    listen(ended, events.onBeforeNavigate, inTab(this.onAnnounced));
    listen(ended, events.onCommitted, inTab(this.onCommitted));
    listen(ended, events.onDOMContentLoaded, inTab(this.onParsed));
    listen(ended, events.onCompleted, inTab(this.onParsed));
    listen(ended, events.onHistoryStateUpdated, inTab(this.onMovedWithin));
    listen(ended, events.onReferenceFragmentUpdated, inTab(this.onMovedWithin));
    listen(ended, events.onErrorOccurred, inTab(this.onError));

    const documents: WebRequest.RequestFilter = { urls: ['<all_urls>'], tabId, types: ['main_frame', 'sub_frame'] };
    if (import.meta.env.FIREFOX) {
      listen(ended, webRequest.onBeforeRequest, inTab(this.onNetworkRequest), documents, [...PROMPTLY]);
    }
    listen(ended, webRequest.onHeadersReceived, inTab(this.onHeaders), documents, ['responseHeaders', ...PROMPTLY]);
    listen(ended, webRequest.onErrorOccurred, inTab(this.onNetworkError), documents);
    ended.addEventListener('abort', () => this.changes.changed());
  }

  /** A frame's latest navigation, if it began after `turn`. */
  since(turn: number, frameId: number): Load | undefined {
    const load = this.loads.get(frameId);
    return load && load.turn > turn ? { ...load, ...this.answers.get(frameId) } : undefined;
  }

  /** The frames that have navigated after `turn`. */
  framesSince(turn: number): number[] {
    return [...this.loads].filter(([, load]) => load.turn > turn).map(([frameId]) => frameId);
  }

  started(turn: number, ms = START_PATIENCE_MS): Promise<boolean> {
    return this.changes.until(() => this.turn > turn || this.ended.aborted, ms);
  }

  /** Waits, within limits, until a frame's navigation has given a parsed page or has come to nothing. */
  async arrived(frameId: number): Promise<void> {
    const deadline = Date.now() + RESPONSE_PATIENCE_MS;
    const stage = () => (this.ended.aborted ? undefined : this.loads.get(frameId)?.stage);
    for (let now = stage(); now === 'requested' || now === 'parsing' || now === 'given-up'; now = stage()) {
      const patience = {
        requested: deadline - Date.now(),
        parsing: PARSING_PATIENCE_MS,
        'given-up': REPLACEMENT_PATIENCE_MS,
      };
      if (Date.now() > deadline || !(await this.changes.until(() => stage() !== now, patience[now]))) return;
    }
  }

  private begin({ frameId, url }: Details, stage: Load['stage']): void {
    this.loads.set(frameId, { turn: ++this.turn, url, stage });
  }

  private onAnnounced(details: Details): void {
    if (!this.echoes.includes(details)) this.onRequested(details);
  }

  private onNetworkRequest(details: WebRequest.OnBeforeRequestDetailsType): void {
    if (this.echoes.noteRequest(details.frameId, details.requestId, details.url)) this.onRequested(details);
  }

  private onRequested(details: Details): void {
    this.answers.delete(details.frameId);
    this.begin(details, 'requested');
  }

  private onCommitted(details: Details): void {
    if (ERROR_PAGE.test(details.url)) return;
    // Firefox may commit an error page under the address that failed.
    const load = this.loads.get(details.frameId);
    if (load?.stage !== 'failed' || load.url !== details.url) this.begin(details, 'parsing');
    this.onNewDocument(details.frameId);
  }

  private onParsed({ frameId }: Details): void {
    const load = this.loads.get(frameId);
    if (load?.stage === 'parsing') load.stage = 'parsed';
  }

  /** A new route or anchor in the same document, which must not hide a load that is under way. */
  private onMovedWithin(details: Details): void {
    const load = this.loads.get(details.frameId);
    if (load?.stage === 'parsing' || (load?.stage === 'requested' && load.url !== details.url)) return;
    this.answers.delete(details.frameId);
    this.begin(details, 'parsed');
  }

  private onError({ frameId, url, error = '' }: Details): void {
    const load = this.loads.get(frameId);
    if (!load) return;
    if (!GIVEN_UP.test(error)) Object.assign(load, { stage: 'failed', error });
    else if (this.echoes.includes({ frameId, url }) && bringsPage(this.answers.get(frameId))) return;
    else if (load.stage === 'parsing' && load.url === url) load.stage = 'parsed';
    else if (load.stage === 'requested' && (load.url === url || this.answers.has(frameId))) load.stage = 'given-up';
  }

  private onHeaders(response: WebResponse): void {
    const { frameId, method, statusCode } = response;
    const disposition = headerOf(response, 'content-disposition') ?? '';
    const isDownload = isSavedAsFile(response);
    const fileName = /filename="?([^";]{1,100})/i.exec(disposition)?.[1];
    this.answers.set(frameId, { method, status: statusCode, isDownload, fileName });
    // Firefox says no more of a navigation that turns into a download.
    const load = this.loads.get(frameId);
    if (isDownload && load?.stage === 'requested') load.stage = 'given-up';
  }

  /** The network's name for an error is plainer than the navigation's, which in Firefox is a number. */
  private onNetworkError({ frameId, error = '' }: Details): void {
    if (!GIVEN_UP.test(error)) this.answers.set(frameId, { ...this.answers.get(frameId), error });
  }
}

/** A failed request brings the browser's error page. */
function bringsPage({ error, status = 0, isDownload }: Answer = {}): boolean {
  return error !== undefined || (status >= 200 && !isDownload && !NO_PAGE_STATUSES.includes(status));
}
