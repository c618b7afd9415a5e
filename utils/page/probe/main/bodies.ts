import type { Field } from '../../../protocol/intent';
import type { FrameData } from '../../../safety/messages/message';
import type { Body } from '../../../safety/requests/body';

/** A larger body is not parsed, and so cannot be shown to be a read. */
const MAX_READ_BYTES = 1_000_000;

export interface Payload {
  /** What to send: a copy wherever the page could still change the original after we have shown it. */
  sent: unknown;
  shown: Body;
}

export function payloadOf(body: unknown): Payload {
  if (body === undefined || body === null) return { sent: body, shown: '' };
  if (body instanceof URLSearchParams) return { sent: new URLSearchParams(body), shown: entriesOf(body) };
  if (body instanceof FormData) {
    const sent = new FormData();
    for (const [name, value] of body) sent.append(name, value);
    return { sent, shown: entriesOf(sent) };
  }
  if (body instanceof Blob) return { sent: body, shown: [{ name: 'file', value: describeBlob(body) }] };
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) {
    const view = body instanceof ArrayBuffer ? new DataView(body) : body;
    const sent = new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
    return { sent, shown: textOf(sent) };
  }
  if (body instanceof ReadableStream) return { sent: body, shown: [{ name: 'data', value: 'a stream' }] };
  if (body instanceof Document) return { sent: body, shown: new XMLSerializer().serializeToString(body) };
  const text = String(body);
  return { sent: typeof body === 'string' ? text : body, shown: text };
}

/** Like `payloadOf`, and reads a blob that holds data and is no file. */
export async function readPayload(body: unknown): Promise<Payload> {
  if (!isReadableBlob(body)) return payloadOf(body);
  return { sent: body, shown: textOf(new Uint8Array(await body.arrayBuffer())) };
}

export const isReadableBlob = (body: unknown): body is Blob =>
  body instanceof Blob && !(body instanceof File) && body.size <= MAX_READ_BYTES;

/** The page may reuse its buffer while the frame waits. */
export function copyOfFrame(data: unknown): FrameData | Blob {
  if (data instanceof Blob) return data;
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  const isBuffer = Object.prototype.toString.call(data) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(data as ArrayBuffer).slice() : String(data);
}

export function entriesOf(entries: Iterable<[string, FormDataEntryValue]>): Field[] {
  return [...entries].map(([name, value]) => ({
    name,
    value: typeof value === 'string' ? value : describeBlob(value),
  }));
}

function textOf(bytes: Uint8Array): Body {
  const text = bytes.length <= MAX_READ_BYTES ? new TextDecoder().decode(bytes) : undefined;
  const isText = text !== undefined && !text.includes('\ufffd') && !text.includes('\0');
  return isText ? text : [{ name: 'data', value: `${bytes.length} bytes` }];
}

const describeBlob = (blob: Blob): string => `${blob instanceof File ? `${blob.name}, ` : ''}${blob.size} bytes`;
