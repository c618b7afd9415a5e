import { ignore } from '../../../lib/waiting';
import { canWrite, markJudged, needsMark, serverUrl } from './addresses';
import { isReadableBlob, type Payload, payloadOf, readPayload } from './bodies';
import { type Cause, isTrace } from './causes';
import { unlessThrown } from './errors';
import type { Guard } from './guard';
import type { Probe } from './probe';
import { type OnResponse, readResponse } from './responses';

/** What a request object must keep when it is sent again under a marked address. */
const REQUEST_OPTIONS = [
  'method',
  'headers',
  'mode',
  'credentials',
  'cache',
  'redirect',
  'referrer',
  'referrerPolicy',
  'integrity',
  'keepalive',
  'signal',
] as const;

const BODY_READERS = ['arrayBuffer', 'blob', 'formData', 'json', 'text'] as const;
type Readable = { url: string } & Record<(typeof BODY_READERS)[number], () => Promise<unknown>>;

export function watchFetch(probe: Probe, guard: Guard): void {
  const { patches, causes, work } = probe;
  const scope: Window = window;

  patches.wrap(scope, 'fetch', (fetch, args) => {
    const [input, init] = args;
    const request = isRequest(input) ? input : undefined;
    const url = serverUrl(request?.url ?? input);
    if (!url || !probe.isGuarding()) return causes.resume(work.start(causes.current, 'fetch'), fetch(...args));

    const cause = guard.causeFor(url);
    const options: RequestInit = { ...optionsOf(request), ...optionsOf(init) };
    const method = String(options.method ?? 'GET').toUpperCase();
    // The page may change its URL object, its headers or its own address while the request waits.
    const written = String(request?.url ?? input);
    if (options.headers) options.headers = copyOfHeaders(options.headers);
    const isBeacon = options.mode === 'no-cors' || options.keepalive === true;

    const judge = ({ sent, shown }: Payload): Promise<Response> => {
      // `fetch` itself will refuse bad headers, in its own way.
      const headers = unlessThrown(() => Object.fromEntries(new Headers(options.headers))) ?? {};
      const { rating, stop, onResponse } = guard.judge(
        { method, url, headers, body: shown, isBeacon, isScripted: true, canWait: !isBeacon },
        cause,
      );
      const send = (from: Cause, report?: OnResponse) => {
        const job = work.startRequest(from, url, rating);
        const address = serverUrl(written) === url ? written : url;
        const response = needsMark(method, url)
          ? fetch(markJudged(address), { ...options, body: sent as BodyInit })
          : fetch(stop ? (request ?? address) : input, init);
        if (report) response.then((answer) => readResponse(answer, shown)).then(report, () => report({}));
        return causes.resume(job, response);
      };
      if (!stop || options.signal?.aborted) return send(cause, onResponse);
      return new Promise((resolve, reject) => {
        const withdraw = stop({
          release: (from, report) => resolve(send(from, report)),
          drop: () => reject(new TypeError('Failed to fetch')),
        });
        options.signal?.addEventListener('abort', () => {
          withdraw();
          reject(options.signal?.reason);
        });
      });
    };

    const hasOwnBody = request !== undefined && canWrite(method) && (init?.body ?? null) === null;
    if (!hasOwnBody && !isReadableBlob(init?.body)) return judge(payloadOf(init?.body));
    const reading = work.start(cause, 'body');
    const payload = (hasOwnBody ? readRequest(request) : readPayload(init?.body)).finally(reading.finish);
    const response = payload.then(judge);
    if (isTrace(cause) && cause.sure) {
      const onJudged = guard.held.awaitJudgement();
      payload.then(onJudged, onJudged);
    }
    return response;
  });

  for (const name of BODY_READERS) {
    patches.wrap(Response.prototype as Readable, name, (read, _, { url }) =>
      causes.resume(work.startBody(causes.current, url), read()),
    );
  }
  patches.wrap(ReadableStreamDefaultReader.prototype, 'read', (read) => {
    const reading = read();
    reading.then(({ value }) => guard.jobs.onEvents(causes.latest, value), ignore);
    return causes.resume(work.start(causes.current, 'stream'), reading);
  });

  patches.wrap(Navigator.prototype, 'sendBeacon', (sendBeacon, [address, data]) => {
    const url = serverUrl(address);
    if (!url || !probe.isGuarding()) return sendBeacon(address, data);
    const cause = guard.causeFor(url);
    const judge = ({ sent, shown }: Payload): boolean => {
      const send = () => sendBeacon(markJudged(url), sent as BodyInit);
      const { stop } = guard.judge({ method: 'POST', url, body: shown, isBeacon: true }, cause);
      if (!stop) return send();
      stop({ release: send });
      return true;
    };
    // A beacon is often a page's last act, so a blob is read only when that may save the user a card.
    const isApproved = isTrace(cause) && cause.action.permit.approved;
    if (!isReadableBlob(data) || !causes.isInsideAction || isApproved) return judge(payloadOf(data));
    readPayload(data).finally(work.start(cause, 'body').finish).then(judge);
    return true;
  });
}

/** Also one that was made in another frame, or before the page put its own `Request` in place. */
const isRequest = (input: unknown): input is Request => Object.prototype.toString.call(input) === '[object Request]';

/** Of the same kind, for the sake of any wrapper of the page's own beneath ours. */
function copyOfHeaders(headers: HeadersInit): HeadersInit {
  if (Array.isArray(headers)) return [...headers];
  return Symbol.iterator in Object(headers) ? (unlessThrown(() => new Headers(headers)) ?? headers) : { ...headers };
}

/** Options may be inherited, as a request's are, and one that is undefined overrides nothing. */
function optionsOf(given: Request | RequestInit | undefined): RequestInit {
  const inherited = REQUEST_OPTIONS.map((name) => [name, given?.[name]]);
  const entries = [...Object.entries(given ?? {}), ...inherited];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

async function readRequest(request: Request): Promise<Payload> {
  const bytes = await request.arrayBuffer();
  return payloadOf(bytes.byteLength > 0 ? bytes : undefined);
}
