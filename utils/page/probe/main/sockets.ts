// Frames on WebSockets and WebRTC data channels. `send` is on the prototype, so older connections are covered too.
import { endpointOf } from '../../../lib/addresses';
import { type FrameData, type Message, shownFields } from '../../../safety/messages/message';
import { type Connection, rateFrame } from '../../../safety/messages/rate-frame';
import { isWrite } from '../../../safety/messages/ratings';
import { copyOfFrame } from './bodies';
import { type Cause, isTrace } from './causes';
import type { Guard } from './guard';
import { Outbox } from './outbox';
import type { Probe } from './probe';
import { refusalOf } from './replies';
import type { OnResponse } from './responses';

/** A server need not answer a frame, so an action's result waits only this long for the next one. */
const REPLY_PATIENCE_MS = 500;
/** The reply to a write is over once the connection has been quiet for this long. */
const REPLY_PAUSE_MS = 400;
const LONGEST_REPLY_MS = 2500;
/** A refusal that comes after the result corrects it. */
const REFUSAL_PATIENCE_MS = 15_000;
/** A heartbeat keeps its place behind a held frame for this long. Then it goes ahead, to keep the connection. */
const HEARTBEAT_PATIENCE_MS = 2000;
/** Too short to say what should be done to which record. */
const TINY_FRAME = 4;
const MAX_LINE = 2000;

type Channel = WebSocket | RTCDataChannel;

export function watchSockets(probe: Probe, guard: Guard): void {
  const { patches, causes, work } = probe;
  const outboxes = new WeakMap<Channel, Outbox>();
  /** What has been typed into a terminal since the last Enter that it got. */
  const lines = new WeakMap<Channel, string>();

  function onSend(
    channel: Channel,
    method: string,
    connection: Connection,
    given: unknown,
    send: (data: unknown) => void,
  ) {
    if (!probe.isGuarding() || !takesFrames(channel)) return send(given);
    const outbox = outboxes.get(channel) ?? new Outbox();
    outboxes.set(channel, outbox);
    const data = copyOfFrame(given);
    const message = describe(channel, data, connection);
    const { rating, command, keys } = message;
    const url = endpointOf(connection.url);
    const isReply = window.event instanceof MessageEvent && window.event.target === channel;
    const isTiny = data instanceof Uint8Array && data.length <= TINY_FRAME;
    const traced = causes.current;
    const cause = !isTrace(traced) && traced !== 'user' && (isReply || isTiny) ? 'background' : traced;
    const habit = `${url} ${command ?? (data instanceof Blob ? data.size : data.length)}`;
    const frame = { method, url, body: shownFields(message), rating, habit, isLost: !isOpen(channel) };
    const { stop, onResponse } = guard.judge(frame, cause);

    const transmit = (from: Cause, report = onResponse) => {
      const isDelivered = isOpen(channel);
      if (isDelivered) send(data);
      if (keys !== undefined && rating === 'write') lines.delete(channel);
      if (rating !== 'chatter') awaitReply(channel, from, isWrite(rating) ? REPLY_PAUSE_MS : 0);
      report?.({ delivery: isDelivered ? 'sent' : 'closed' });
      if (report) awaitRefusal(channel, data, message, report);
    };
    if (!stop) return outbox.add(() => transmit(cause), message.isHeartbeat ? HEARTBEAT_PATIENCE_MS : undefined);
    if (frame.isLost) return;
    const fill = outbox.reserve();
    stop({
      release: (from, report) => fill(() => transmit(from, report)),
      drop: () => fill(() => refuse(channel, message)),
    });
  }

  function describe(channel: Channel, data: FrameData | Blob, connection: Connection): Message {
    if (data instanceof Blob) return { rating: 'unclear', fields: [{ name: 'data', value: `${data.size} bytes` }] };
    const message = rateFrame(data, connection);
    if (message.keys === undefined) return message;
    const line = ((lines.get(channel) ?? '') + message.keys).replace(/.?\x7f/g, '').slice(-MAX_LINE);
    if (message.rating !== 'write') lines.set(channel, line);
    return { ...message, fields: [{ name: 'line', value: line.trim() }] };
  }

  /** A server that draws the page may answer a write in many frames, of which the first only says that it has begun. */
  function awaitReply(channel: EventTarget, cause: Cause, pause: number): void {
    if (!isTrace(cause)) return;
    let job = work.start(cause, 'reply', REPLY_PATIENCE_MS);
    const hear = () => {
      job.finish();
      if (pause > 0) job = work.start(cause, 'reply', pause);
    };
    channel.addEventListener('message', hear, { once: pause === 0, signal: AbortSignal.timeout(LONGEST_REPLY_MS) });
  }

  patches.wrap(WebSocket.prototype, 'send', (send, [data], socket) =>
    onSend(socket, 'WEBSOCKET', socket, data, send as (data: unknown) => void),
  );
  // A page may close its connection as soon as it has sent.
  patches.wrap(WebSocket.prototype, 'close', (close, args, socket) =>
    (outboxes.get(socket) ?? new Outbox()).add(() => close(...args)),
  );
  // A stream of server-sent events has its messages read in the same way.
  patches.wrapGetter(MessageEvent.prototype, 'data', (data) => {
    guard.jobs.onEvents(causes.latest, data);
    return data;
  });
  // The user may have turned WebRTC off.
  if (!window.RTCDataChannel) return;
  patches.wrap(RTCDataChannel.prototype, 'send', (send, [data], channel) => {
    const connection = { url: `${location.protocol}//${location.host || 'peer'}/`, protocol: channel.label };
    onSend(channel, 'WEBRTC', connection, data, send as (data: unknown) => void);
  });
}

function awaitRefusal(channel: EventTarget, data: unknown, { fields }: Message, report: OnResponse): void {
  const values = fields.map(({ value }) => value);
  const read = refusalOf(data, values);
  const hear = (event: Event) => {
    const refusal = read((event as MessageEvent).data);
    if (refusal) report(refusal);
  };
  channel.addEventListener('message', hear, { signal: AbortSignal.timeout(REFUSAL_PATIENCE_MS) });
}

const isOpen = ({ readyState }: Channel): boolean => readyState === 1 || readyState === 'open';

/** A closed WebSocket drops a frame without a word. In any other state but open, `send` throws. */
const takesFrames = (channel: Channel): boolean =>
  isOpen(channel) || (channel instanceof WebSocket && channel.readyState !== WebSocket.CONNECTING);

function refuse(channel: Channel, { refusal = [] }: Message): void {
  for (const reply of refusal) {
    const data = typeof reply === 'string' ? reply : channel.binaryType === 'blob' ? new Blob([reply]) : reply.buffer;
    channel.dispatchEvent(new MessageEvent('message', { data }));
  }
}
