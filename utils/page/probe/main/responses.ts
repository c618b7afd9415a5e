// Reads what a server said to a write. Many APIs answer 200 and put their refusal in the body.
import { isRecord, parseJson } from '../../../lib/text';
import type { PageResponse } from '../../../protocol/page-probe';

/** A refusal is short, and comes whole. */
const MAX_BODY_BYTES = 200_000;
const BODY_PATIENCE_MS = 800;
const MAX_PLAIN_MESSAGE = 200;

export type OnResponse = (response: PageResponse) => void;

/** Reads a copy, before the page can use the body up. */
export async function readResponse(response: Response): Promise<PageResponse> {
  const chunks: BlobPart[] = [];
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
  return describeResponse(response.status, await new Blob(chunks).text(), response.redirected);
}

export function describeResponse(status: number, body: unknown, redirected: boolean): PageResponse {
  const data = typeof body === 'string' ? parseJson(body) : body;
  // A batch of operations has one answer for each.
  const rejection = [data]
    .flat()
    .filter(isRecord)
    .find(Array.isArray(data) ? isRejectedOperation : isRejection);
  const isPlain = typeof body === 'string' && !data && body.length <= MAX_PLAIN_MESSAGE && !body.includes('<');
  const message = rejection || status >= 400 ? (isPlain ? body.trim() : messageIn(rejection ?? data)) : undefined;
  return { status: status || undefined, redirected, isRejection: rejection !== undefined, message };
}

const isFilled = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).some(isFilled) : Boolean(value);

const isRejectedOperation = (answer: Record<string, unknown>): boolean =>
  ['data', 'errors', 'jsonrpc'].some((key) => key in answer) &&
  !('id' in answer && !answer.jsonrpc) &&
  isRejection(answer);

function isRejection(answer: Record<string, unknown>): boolean {
  const { data, errors, error, success, ok, status, result } = answer;
  if (success === false || ok === false) return true;
  // A record that was saved may have a status or an error of its own.
  if (success === true || ok === true || ('id' in answer && !answer.jsonrpc)) return false;
  if ([status, result].some((word) => /^(error|fail|failed|failure)$/i.test(String(word)))) return true;
  const payloads = isRecord(data) ? data : {};
  // In GraphQL an error below a mutation's own field leaves the mutation done.
  const isBelowMutation = (each: unknown) =>
    isRecord(each) && Array.isArray(each.path) && each.path.length > 1 && Boolean(payloads[each.path[0]]);
  if (isFilled(errors)) return ![errors].flat().every(isBelowMutation);
  const hasUserErrors = (payload: unknown) => isRecord(payload) && isFilled(payload.userErrors ?? payload.errors);
  return (
    (isFilled(error) && !/^(0|ok|none|false|success)$/i.test(String(error))) ||
    Object.values(payloads).some(hasUserErrors)
  );
}

/** The first words under one of the usual names. */
function messageIn(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'string') return value || undefined;
  if (typeof value !== 'object' || value === null || depth > 5) return undefined;
  const { message, detail, info, errors, userErrors, error, title, data } = value as Record<string, unknown>;
  const named = [message, detail, info, errors, userErrors, error, title, data].filter(isFilled);
  const places = named.length > 0 || depth === 0 ? named : Object.values(value);
  return places.map((place) => messageIn(place, depth + 1)).find(Boolean);
}
