import browser, { type WebRequest } from 'webextension-polyfill';
import { Changes, listen } from './waiting';

/** How long a page that said it was leaving has to begin. */
const START_PATIENCE_MS = 1000;
const RESPONSE_PATIENCE_MS = 20_000;
const PARSING_PATIENCE_MS = 5000;
/** One navigation that is given up may be making way for another. */
const REPLACEMENT_PATIENCE_MS = 150;
/** Chrome's and Firefox's words for a navigation that ended with no page and no fault. */
const GIVEN_UP = /ERR_ABORTED|NS_BINDING_ABORTED|2152398850|2153578529|NS_ERROR_PARSED_DATA_CACHED/;

/** A frame's latest navigation. */
export interface Load {
  /** Orders it among the tab's navigations. */
  turn: number;
  url: string;
  stage: 'requested' | 'parsing' | 'parsed' | 'given-up' | 'failed';
  error?: string;
  status?: number;
  isDownload?: boolean;
  method?: string;
}

/** Follows the navigations of one tab's frames. */
export class Navigation {
  /** Goes up with each navigation. Take it before an action, to ask afterwards what has happened since. */
  turn = 0;
  private readonly loads = new Map<number, Load>();
  private readonly responses = new Map<number, Pick<Load, 'status' | 'isDownload' | 'method' | 'error'>>();
  private readonly changes = new Changes();

  constructor(
    tabId: number,
    private readonly ended: AbortSignal,
    onCommit: (frameId: number) => void,
  ) {
    const { webNavigation, webRequest } = browser;
    type Details = { tabId: number; frameId: number; url: string; error?: string };
    const inTab = (handle: (details: Details) => void) => (details: Details) => {
      if (details.tabId !== tabId) return;
      handle(details);
      this.changes.changed();
    };
    const begin = ({ frameId, url }: Details, stage: Load['stage']) =>
      this.loads.set(frameId, { turn: ++this.turn, url, stage });
    const moveWithin = inTab((details) => {
      const stage = this.loads.get(details.frameId)?.stage;
      if (stage !== 'parsing' && (stage !== 'requested' || this.loads.get(details.frameId)?.url === details.url)) {
        begin(details, 'parsed');
      }
    });

    listen(
      ended,
      webNavigation.onBeforeNavigate,
      inTab((details) => {
        this.responses.delete(details.frameId);
        begin(details, 'requested');
      }),
    );
    listen(
      ended,
      webNavigation.onCommitted,
      inTab((details) => {
        if (isErrorPage(details.url)) return;
        begin(details, 'parsing');
        onCommit(details.frameId);
      }),
    );
    for (const event of [webNavigation.onDOMContentLoaded, webNavigation.onCompleted]) {
      listen(
        ended,
        event,
        inTab(({ frameId }) => {
          const load = this.loads.get(frameId);
          if (load?.stage === 'parsing') load.stage = 'parsed';
        }),
      );
    }
    listen(ended, webNavigation.onHistoryStateUpdated, moveWithin);
    listen(ended, webNavigation.onReferenceFragmentUpdated, moveWithin);
    listen(
      ended,
      webNavigation.onErrorOccurred,
      inTab((details) => this.onError(details)),
    );

    const documents: WebRequest.RequestFilter = { urls: ['<all_urls>'], tabId, types: ['main_frame', 'sub_frame'] };
    listen(ended, webRequest.onHeadersReceived, (details) => this.onResponse(details), documents, ['responseHeaders']);
    listen(ended, webRequest.onErrorOccurred, ({ frameId, error }) => this.note(frameId, { error }), documents);
    ended.addEventListener('abort', () => this.changes.changed());
  }

  /** A frame's latest navigation, if it began after `turn`. */
  since(turn: number, frameId: number): Load | undefined {
    const load = this.loads.get(frameId);
    return load && load.turn > turn ? { ...load, ...this.responses.get(frameId) } : undefined;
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
    const leaves = (stage: Load['stage'], ms: number) =>
      this.changes.until(() => this.loads.get(frameId)?.stage !== stage || this.ended.aborted, ms);
    const deadline = Date.now() + RESPONSE_PATIENCE_MS;
    while (Date.now() < deadline && !this.ended.aborted) {
      const stage = this.loads.get(frameId)?.stage;
      if (stage === 'requested') await leaves(stage, deadline - Date.now());
      else if (stage !== 'parsing' && stage !== 'given-up') return;
      else if (!(await leaves(stage, stage === 'parsing' ? PARSING_PATIENCE_MS : REPLACEMENT_PATIENCE_MS))) return;
    }
  }

  private onError({ frameId, url, error = '' }: { frameId: number; url: string; error?: string }): void {
    const load = this.loads.get(frameId);
    if (!load) return;
    if (!GIVEN_UP.test(error)) Object.assign(load, { stage: 'failed', error });
    else if (load.stage === 'parsing' && load.url === url) load.stage = 'parsed';
    else if (load.stage === 'requested' && (load.url === url || this.responses.has(frameId))) load.stage = 'given-up';
  }

  private onResponse({ frameId, method, statusCode, responseHeaders = [] }: WebRequest.OnHeadersReceivedDetailsType) {
    const header = (name: string) => responseHeaders.find((each) => each.name.toLowerCase() === name)?.value ?? '';
    const isDownload = /^attachment/i.test(header('content-disposition')) || isFileType(header('content-type'));
    this.responses.set(frameId, { method, status: statusCode, isDownload });
  }

  /** The network's name for an error is plainer than the navigation's, which in Firefox is a number. */
  private note(frameId: number, { error }: { error: string }): void {
    if (!GIVEN_UP.test(error)) this.responses.set(frameId, { ...this.responses.get(frameId), error });
  }
}

const isErrorPage = (url: string): boolean => /^(about:\w*error|chrome-error:)/.test(url);
const isFileType = (type: string): boolean => /^(application\/(?!.*(json|xml$|xhtml|pdf))|text\/csv)/i.test(type);
