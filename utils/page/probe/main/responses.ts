// Reads what a server said to a write. Many APIs answer 200 and put their refusal in the body.
import { parseJson } from '../../../lib/text';
import type { PageResponse } from '../../../protocol/page-probe';
import { type Body, fieldsOf } from '../../../safety/requests/body';
import { messageIn, rejectionIn } from './rejections';

/** A refusal is short, and comes whole. */
const MAX_BODY_BYTES = 200_000;
/** A stream may never end. One value of JSON does. */
const [BODY_PATIENCE_MS, JSON_PATIENCE_MS] = [800, 10_000];
const MAX_PLAIN_MESSAGE = 200;

const HIJACKING_GUARD = /^(\)\]\}',?|for ?\(;;\);|while ?\(1\);)/;
/** React's first row points to the row that has what the action returned or threw. */
const SERVER_ACTION = /^0:.{0,20}?"\$@1".*?\n1:([^\n]*)/s;
const FAULTS = [
  // SOAP and XML-RPC.
  /<(\w{1,20}:)?fault>|<\w{1,20}:Fault\s/i,
  // Faces.
  /<error>(?=\s*<error-name>)|validationFailed(?=("|&#34;|&quot;):true)/,
  // A document that is one error, with more than a flag in it.
  /(?<=^\s*(<\?xml[^>]*>\s*)?)<errors?>(?=\s*<\w)/i,
  // One part of an OData batch or of a WebDAV multi-status.
  /(?<=\r\n\r\n|status>)HTTP\/1\.[01] [45]\d\d[^\r\n<]*/,
  // The trailers of gRPC-web.
  /grpc-status: ?[1-9]\d?(?=\r\n|$)/,
  // An update panel of Web Forms.
  /(?<=^|\|)\d{1,6}\|error\|\d*\|/,
];
/** In an OData batch or a WebDAV multi-status. */
const TAKEN_PART = /(\r\n\r\n|status>)HTTP\/1\.[01] 20[014]/;
const WORDS = [
  /<(?:\w+:)?(?:faultstring|text|string|(?:error-)?message)(?:\s[^>]*)?>(?:<!\[CDATA\[)?([^<\]]+)/i,
  /"(?:message|value)": ?"([^"]+)/,
  /grpc-message: ?([^\r\n]+)/,
  /\|error\|\d*\|([^|]+)/,
];
const HTML = /^\s*<(!doctype html|html|body|div|form|turbo-|p\b|span|t[rd]\b|li\b|ul\b|a\b|script)/i;
const BARE_ERROR = /^\s*(<[^<>]*>\s*)+ERROR:/;
/** An element with only text in it, or an attribute. */
const XML_FIELD = /<(?:\w+:)?([\w-]+)(?=[^<>]*>([^<]+)<\/)|\s([\w-]+)="([^"]*)"/g;
const MAX_FLAT_ANSWER = 2000;

/** Its `data` stays in the page. */
type Answer = PageResponse & { data?: unknown };
export type OnResponse = (answer: Answer) => void;

/** Inertia has a script leave for another site by status 409, since a redirect would not take the page along. */
export const isRedirectByHeader = (status: number, headerOf: (name: string) => string | null): boolean =>
  status === 409 && headerOf('x-inertia-location') !== null;

export const SENT_ONWARD: Answer = { status: 303, redirected: true };

/** Reads a copy, before the page can use the body up. */
export async function readResponse(response: Response, sent: Body): Promise<Answer> {
  if (isRedirectByHeader(response.status, (name) => response.headers.get(name))) return SENT_ONWARD;
  // gRPC-web sends the trailers of an answer with no body as headers.
  const trailers = ['grpc-status', 'grpc-message'].filter((name) => response.headers.has(name));
  const chunks: BlobPart[] = trailers.map((name) => `${name}: ${response.headers.get(name)}\r\n`);
  let size = 0;
  const collector = new WritableStream({
    write(chunk: Uint8Array<ArrayBuffer>) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) throw new RangeError();
      chunks.push(chunk);
    },
  });
  const isJson = /^application\/json\b/.test(response.headers.get('content-type') ?? '');
  const signal = AbortSignal.timeout(isJson ? JSON_PATIENCE_MS : BODY_PATIENCE_MS);
  await response
    .clone()
    .body?.pipeTo(collector, { signal })
    .catch(() => undefined);
  return describeResponse(response.status, await new Blob(chunks).text(), response.redirected, sent);
}

/** `sent` is the body of the write. */
export function describeResponse(status: number, body: unknown, redirected: boolean, sent: Body = ''): Answer {
  const text = body instanceof ArrayBuffer ? new TextDecoder().decode(body.slice(0, MAX_BODY_BYTES)) : body;
  const data = typeof text === 'string' ? dataIn(text) : text;
  const values = fieldsOf(sent).map(({ value }) => value);
  const rejection = rejectionIn(data, values);
  const message = rejection || status >= 400 ? messageIn(rejection?.part ?? data ?? paragraphOf(text)) : undefined;
  const isPartial = rejection && (rejection.isPartial || (typeof text === 'string' && TAKEN_PART.test(text)));
  return { status: status || undefined, redirected, isRejection: rejection !== undefined, isPartial, message, data };
}

/** A framework's own error page has a title that repeats the status, and one paragraph that says why. */
const paragraphOf = (page: unknown): string | undefined =>
  typeof page === 'string' && page.length <= MAX_FLAT_ANSWER
    ? /<\/h1>\s*<p>([^<]{1,200})<\/p>/.exec(page)?.[1]
    : undefined;

/** An answer's data. A protocol's own way to refuse comes as `{ error }`. */
function dataIn(text: string): unknown {
  const json = parseJson(text.replace(HIJACKING_GUARD, ''));
  if (json !== undefined || text.length > MAX_BODY_BYTES) return json;
  const [, actionResult] = SERVER_ACTION.exec(text) ?? [];
  if (actionResult) return actionResult.startsWith('E') ? { error: true } : parseJson(actionResult);
  if (HTML.test(text)) return text.length <= MAX_PLAIN_MESSAGE && BARE_ERROR.test(text) ? { error: text } : undefined;
  const fault = FAULTS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!fault) return text.length <= MAX_FLAT_ANSWER ? flatDataIn(text.trim()) : undefined;
  const [, words] = WORDS.map((pattern) => pattern.exec(text.slice(fault.index))).find(Boolean) ?? [];
  return { error: words?.trim() || fault[0].trim() };
}

/** The fields of a short answer in XML, as names and values, or in plain words. */
function flatDataIn(text: string): object | undefined {
  if (text.startsWith('<')) {
    const fields = [...text.matchAll(XML_FIELD)].map(([, tag, content, name, value]) => [
      tag ?? name,
      content ?? value,
    ]);
    return Object.fromEntries(fields);
  }
  if (/^\w+=/.test(text)) return Object.fromEntries(new URLSearchParams(text.replace(/\r?\n/g, '&')));
  return text.length <= MAX_PLAIN_MESSAGE && !/^[[{]/.test(text) ? { message: text } : undefined;
}
