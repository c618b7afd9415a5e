// Reads what a server said to a write. Many APIs answer 200 and put their refusal in the body.
import { parseJson } from '../../../lib/text';
import type { PageResponse } from '../../../protocol/page-probe';
import { type Body, fieldsOf } from '../../../safety/requests/body';
import { messageIn, rejectionIn } from './rejections';

/** A refusal is short, and comes whole. */
const MAX_BODY_BYTES = 200_000;
const BODY_PATIENCE_MS = 800;
const MAX_PLAIN_MESSAGE = 200;

const HIJACKING_GUARD = /^(\)\]\}',?|for ?\(;;\);|while ?\(1\);)/;
/** React's first row points to the row that has what the action returned or threw. */
const SERVER_ACTION = /^0:[^\n]*"\$@1"(?:.*?\n)1:([^\n]*)/s;
const FAULTS = [
  // SOAP and XML-RPC.
  /<(\w+:)?fault>|<\w+:Fault\s/i,
  // Faces, and XML that answers with an error or a status.
  /(?<=^\s*(<\?xml[^>]*>\s*)?(<(?!changes)[\w:-]+[^>]*>\s*)?)<(\w+:)?errors?(\s[^>]*[^/>])?>(?!\s*(0|false)?\s*<\/)/i,
  /(?<=^\s*(<\?xml[^>]*>\s*)?(<[\w:-]+[^>]*>\s*){1,2})<(status|result)>(error|fail\w*)</i,
  /(?<=<extension[^>]*>[^<]*)validationFailed(?=("|&#34;|&quot;):true)/,
  // One part of an OData batch or of a WebDAV multi-status.
  /(?<=\r\n\r\n|<(\w+:)?status>)HTTP\/1\.[01] [45]\d\d[^\r\n<]*/,
  // The trailers of gRPC-web.
  /grpc-status: ?[1-9]\d?(?=\r\n|$)/,
  // An update panel of Web Forms.
  /(?<=^|\|)\d+\|error\|\d*\|/,
  /^(error|fail(ed|ure)?)\b[^\n]{0,200}(?=\s*$)/i,
];
const WORDS = [
  /<(?:\w+:)?(?:faultstring|text|string|(?:error-?)?message)(?:\s[^>]*)?>(?:<!\[CDATA\[)?([^<\]]+)/i,
  /^<(?:\w+:)?error[^>]*>([^<]*\w[^<]*)/i,
  /"(?:message|value)": ?"([^"]+)/,
  /grpc-message: ?([^\r\n]+)/,
  /\|error\|\d*\|([^|]+)/,
];

export type OnResponse = (response: PageResponse) => void;

/** Reads a copy, before the page can use the body up. */
export async function readResponse(response: Response, sent: Body): Promise<PageResponse> {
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
  const signal = AbortSignal.timeout(BODY_PATIENCE_MS);
  await response
    .clone()
    .body?.pipeTo(collector, { signal })
    .catch(() => undefined);
  return describeResponse(response.status, await new Blob(chunks).text(), response.redirected, sent);
}

/** `sent` is the body of the write. */
export function describeResponse(status: number, body: unknown, redirected: boolean, sent: Body = ''): PageResponse {
  const text = body instanceof ArrayBuffer ? new TextDecoder().decode(body.slice(0, MAX_BODY_BYTES)) : body;
  const data = typeof text === 'string' ? dataIn(text) : text;
  const values = fieldsOf(sent).map(({ value }) => value);
  const rejection = rejectionIn(data, values);
  const isPlain = typeof text === 'string' && !data && text.length <= MAX_PLAIN_MESSAGE && !text.includes('<');
  const message = rejection || status >= 400 ? (isPlain ? text.trim() : messageIn(rejection ?? data)) : undefined;
  return { status: status || undefined, redirected, isRejection: rejection !== undefined, message };
}

/** An answer's data. The other formats' ways to refuse come as `{ error }`. */
function dataIn(text: string): unknown {
  const json = parseJson(text.replace(HIJACKING_GUARD, ''));
  if (json !== undefined || text.length > MAX_BODY_BYTES) return json;
  const [, actionResult] = SERVER_ACTION.exec(text) ?? [];
  if (actionResult) return actionResult.startsWith('E') ? { error: true } : parseJson(actionResult);
  const fault = /^\s*<(!doctype html|html|body|div|form|turbo-)/i.test(text)
    ? undefined
    : FAULTS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!fault) return undefined;
  const [, words] = WORDS.map((pattern) => pattern.exec(text.slice(fault.index))).find(Boolean) ?? [];
  return { error: words?.trim() || fault[0].trim() };
}
