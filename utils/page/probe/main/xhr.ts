import { markJudged, needsMark, serverUrl } from './addresses';
import { payloadOf } from './bodies';
import type { Cause } from './causes';
import type { Guard } from './guard';
import type { Probe } from './probe';
import { describeResponse, isRedirectByHeader, type OnResponse, SENT_ONWARD } from './responses';

interface Opened {
  method: string;
  url: string;
  isAsync: boolean;
  headers: Record<string, string>;
  /** Present while the request is held. */
  withdraw?(): void;
}

export function watchXhr(probe: Probe, guard: Guard): void {
  const { patches, causes, work } = probe;
  const { prototype } = XMLHttpRequest;
  const { open: openUnwatched, send: sendUnwatched } = prototype;
  const opened = new WeakMap<XMLHttpRequest, Opened>();

  /** Sends it to an address that cannot load, so that the page meets an ordinary network error. */
  function sendNowhere(xhr: XMLHttpRequest, isAsync: boolean): void {
    const nowhere = URL.createObjectURL(new Blob());
    URL.revokeObjectURL(nowhere);
    openUnwatched.call(xhr, 'GET', nowhere, isAsync);
    sendUnwatched.call(xhr);
  }

  patches.wrap(prototype, 'open', (open, args, xhr) => {
    opened.get(xhr)?.withdraw?.();
    opened.delete(xhr);
    const url = serverUrl(args[1]);
    if (!url || !probe.isGuarding()) return open(...args);
    const method = String(args[0]).toUpperCase();
    opened.set(xhr, { method, url, isAsync: args.length < 3 || Boolean(args[2]), headers: {} });
    if (needsMark(method, url)) args[1] = markJudged(args[1]);
    open(...args);
  });

  patches.wrap(prototype, 'setRequestHeader', (setHeader, [name, value], xhr) => {
    setHeader(name, value);
    const headers = opened.get(xhr)?.headers;
    if (headers) headers[String(name).toLowerCase()] = String(value);
  });

  patches.wrap(prototype, 'abort', (abort, _, xhr) => {
    const { withdraw } = opened.get(xhr) ?? {};
    withdraw?.();
    // Only a request that was sent fires its events as it is aborted.
    if (withdraw && opened.delete(xhr)) sendNowhere(xhr, true);
    abort();
  });

  patches.wrap(prototype, 'send', (send, [body], xhr) => {
    const request = opened.get(xhr);
    if (!request) return send(body);
    const { method, url, headers, isAsync } = request;
    const { sent, shown } = payloadOf(body);
    const cause = guard.causeFor(url);
    const { rating, stop, onResponse } = guard.judge(
      { method, url, headers, body: shown, isScripted: true, canWait: isAsync },
      cause,
    );

    const track = (from: Cause, start: () => void) => {
      const job = work.startRequest(from, url, rating);
      causes.bind(xhr, job.cause);
      xhr.addEventListener('loadend', job.finish, { once: true });
      try {
        start();
      } catch (error) {
        job.finish();
        throw error;
      }
    };
    const release = (from: Cause, report?: OnResponse) => {
      request.withdraw = undefined;
      const reported = new AbortController();
      // Before the page's own listeners, which may open the request again.
      const listening = { capture: true, signal: reported.signal };
      const tell = () => {
        if (xhr.readyState !== xhr.DONE) return;
        reported.abort();
        const isOnward = isRedirectByHeader(xhr.status, (name) => xhr.getResponseHeader(name));
        report?.(isOnward ? SENT_ONWARD : describeResponse(xhr.status, xhr.response, xhr.responseURL !== url, shown));
      };
      if (report) xhr.addEventListener('readystatechange', tell, listening);
      track(from, () => send(sent as XMLHttpRequestBodyInit));
    };
    const drop = () => {
      request.withdraw = undefined;
      track(causes.current, () => sendNowhere(xhr, isAsync));
    };

    if (!stop) return release(cause, onResponse);
    if (isAsync) {
      request.withdraw?.();
      request.withdraw = stop({ release, drop });
    } else {
      stop({});
      drop();
    }
  });
}
