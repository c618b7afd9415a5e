// Most socket protocols number a call, and answer it under that number.
import { isRecord, parseJson } from '../../../lib/text';
import type { PageResponse } from '../../../protocol/page-probe';
import { messageIn, rejectionIn } from './rejections';

/** Socket.IO puts the number between the packet's type and its JSON. */
const NUMBERED_PACKET = /^4[23](?:\/[^,]*,)?(\d+)(\[.*)$/s;
const CALL_IDS = ['id', 'ref', 'requestId', 'request_id', 'reqId', 'correlationId', 'invocationId'];

function open(frame: string): { id?: string; content?: unknown } {
  const [, id, list = ''] = NUMBERED_PACKET.exec(frame) ?? [];
  if (id) return { id, content: [parseJson(list)].flat()[0] };
  const [, receipt] = /^receipt(?:-id)?:(.*)$/m.exec(frame) ?? [];
  // STOMP.
  if (receipt)
    return { id: receipt, content: /^ERROR\b/.test(frame) && { error: /^message:(.*)/m.exec(frame)?.[1] ?? true } };
  const data = parseJson(frame);
  // Phoenix sends [join, ref, topic, event, payload].
  if (Array.isArray(data)) return data.length === 5 && data[1] ? { id: String(data[1]), content: data[4] } : {};
  if (!isRecord(data)) return {};
  const name = CALL_IDS.find((each) => data[each] !== undefined);
  // Without its number, which would make the answer look like a record.
  return name
    ? {
        id: String(data[name]),
        content: { ...data, [name]: undefined, ...(data.msg === 'result' && { msg: undefined }) },
      }
    : {};
}

/** Gives a function that reads a later frame, and returns a response only if that refuses the call in `sent`. */
export function refusalOf(sent: unknown, values: string[]): (received: unknown) => PageResponse | undefined {
  const [call] = messagesIn(sent);
  return (received) => {
    const answer = call?.id === undefined ? undefined : messagesIn(received).find(({ id }) => id === call.id);
    const rejection = rejectionIn(answer?.content, values);
    return rejection && { isRejection: true, message: messageIn(rejection.part), delivery: 'sent' };
  };
}

/** SockJS sends a list of texts. SignalR ends each message with a record separator. */
function messagesIn(frame: unknown): ReturnType<typeof open>[] {
  if (typeof frame !== 'string') return [];
  const texts = /^a?\["\{/.test(frame) ? parseJson(frame.replace(/^a/, '')) : frame.split('\x1e');
  return [texts].flat().map((text) => open(String(text)));
}
