// Frames of bytes. What no reader here knows cannot be shown to be harmless.
import { isRecord, parseJson } from '../../lib/text';
import { readJson } from './json-protocols';
import { BEAT, call, type FrameData, fieldsIn, gravest, type Message, READ, UPKEEP, unpacked } from './message';

const JUPYTER_PARTS = ['channel', 'header', 'parent_header', 'metadata', 'content'];
const OFFSET_BYTES = 8;
const MQTT = { publish: 3, ping: 12 };
const BLAZOR_UPKEEP =
  /OnRenderCompleted|EndInvokeJSFromDotNet|OnLocationChang|(Start|Connect)Circuit|UpdateRootComponents/;
const MAX_SHOWN = 500;

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** A table of offsets and then the parts: `v1.kernel.websocket.jupyter.org`. */
export function readJupyter(bytes: Uint8Array): Message | undefined {
  const count = bytes[0] ?? 0;
  if (count <= JUPYTER_PARTS.length || bytes.length < OFFSET_BYTES * (count + 1)) return;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const offset = (index: number) => view.getUint32(OFFSET_BYTES * (index + 1), true);
  if (offset(0) !== OFFSET_BYTES * (count + 1)) return;
  const parts = JUPYTER_PARTS.map((name, at) => [name, unpacked(decode(bytes.subarray(offset(at), offset(at + 1))))]);
  const message = readJson(Object.fromEntries(parts));
  return { ...message, refusal: message.refusal?.map(packJupyter) };
}

function packJupyter(reply: FrameData): FrameData {
  const message = parseJson(String(reply));
  if (!isRecord(message)) return reply;
  const texts = JUPYTER_PARTS.map((name) =>
    name === 'channel' ? String(message[name]) : JSON.stringify(message[name]),
  );
  const parts = texts.map((text) => new TextEncoder().encode(text));
  let end = OFFSET_BYTES * (parts.length + 2);
  const bytes = new Uint8Array(parts.reduce((size, { length }) => size + length, end));
  const view = new DataView(bytes.buffer);
  view.setUint32(0, parts.length + 1, true);
  view.setUint32(OFFSET_BYTES, end, true);
  parts.forEach((part, index) => {
    bytes.set(part, end);
    end += part.length;
    view.setUint32(OFFSET_BYTES * (index + 2), end, true);
  });
  return bytes;
}

/** Only PUBLISH carries anything of the application's. A frame may hold several packets, or a part of one. */
export function readMqtt(bytes: Uint8Array): Message | undefined {
  const packets: Message[] = [];
  for (let at = 0; at < bytes.length; ) {
    const type = (bytes[at++] ?? 0) >> 4;
    let length = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = bytes[at++] ?? 0;
      length += (byte & 0x7f) * scale;
    }
    if (type === 0 || at + length > bytes.length) return;
    const body = bytes.subarray(at, at + length);
    at += length;
    if (type === MQTT.publish) packets.push(published(body));
    else packets.push(type === MQTT.ping ? BEAT : UPKEEP);
  }
  return gravest(packets);
}

function published(body: Uint8Array): Message {
  const end = 2 + (body[0] ?? 0) * 256 + (body[1] ?? 0);
  return call(decode(body.subarray(2, end)), legible(body.subarray(end)));
}

/** Blazor Server packs its calls with MessagePack, and an event's arguments inside them as JSON. */
export function readBlazor(bytes: Uint8Array): Message | undefined {
  const text = decode(bytes);
  if (String(bytes) === '2,145,6') return BEAT;
  if (!text.includes('BeginInvokeDotNetFromJS')) return BLAZOR_UPKEEP.test(text) ? UPKEEP : undefined;
  const event = /"eventName":"(\w+)"/.exec(text)?.[1];
  if (!event) return /OnSpacer|NotifyLocationChanged/.test(text) ? READ : undefined;
  const isPassing =
    /^(focus|blur|mouse(over|out|move|enter|leave)|pointer(over|out|move|enter|leave)|scroll|input)/.test(event);
  if (isPassing || (event.startsWith('key') && !/"key":"(Enter|Delete)"/.test(text))) return UPKEEP;
  return { rating: 'unclear', command: event, fields: fieldsIn(/\[{.*}]/s.exec(text)?.[0]) };
}

/** Yjs, on which many shared editors are built, tells of cursors (1) and asks for changes (0, 0). */
export function readYjs(bytes: Uint8Array): Message | undefined {
  const isWhole = (at: number) => {
    const [low = 0, high = 0] = bytes.subarray(at);
    return bytes.length === (low < 0x80 ? at + 1 + low : at + 2 + (low & 0x7f) + high * 0x80);
  };
  if (bytes[0] === 1 && isWhole(1) && /({.*}|null)$/s.test(decode(bytes))) return UPKEEP;
  return bytes[0] === 0 && bytes[1] === 0 && isWhole(2) ? READ : undefined;
}

/** Streamlit sends the values of all its widgets, each under a generated id, and runs its script again. */
export function readStreamlit(bytes: Uint8Array): Message {
  const text = legible(bytes).replace(/\S*\$\$ID-\S+|\b[\da-f]{32}\S*|(?<!\S)\S(?!\S)/g, '');
  const values = text.replace(/\s+/g, ' ').trim().slice(0, MAX_SHOWN);
  return { rating: 'unclear', command: 'event', fields: values ? [{ name: 'values', value: values }] : [] };
}

export function readUnknown(bytes: Uint8Array): Message {
  const text = legible(bytes.subarray(0, MAX_SHOWN));
  const fields = [{ name: 'data', value: `${bytes.length} bytes` }, ...(text ? [{ name: 'text', value: text }] : [])];
  return { rating: 'unclear', fields };
}

const legible = (bytes: Uint8Array): string =>
  decode(bytes)
    .replace(/[\p{Cc}\ufffd]+/gu, ' ')
    .trim();
