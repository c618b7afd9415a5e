// What a page writes to a WebTransport session, in datagrams or in streams.
import { harmOfCommand } from '../../../safety/messages/harm';
import { shownFields } from '../../../safety/messages/message';
import { rateFrame } from '../../../safety/messages/rate-frame';
import { copyOfFrame } from './bodies';
import type { Guard } from './guard';
import { Outbox } from './outbox';
import type { Probe } from './probe';

type Writer = WritableStreamDefaultWriter;

export function watchTransports(probe: Probe, guard: Guard): void {
  if (!window.WebTransport) return;
  const { patches, causes } = probe;
  const streams = new WeakSet<object>();
  /** Whether a writer is a session's. One that is older than the probe may be anything's. */
  const writers = new WeakMap<Writer, boolean>();
  const outboxes = new WeakMap<Writer, Outbox>();
  // A session does not tell its address.
  const url = `${location.protocol}//${location.host || 'session'}/`;

  function known<Stream extends object>(stream: Stream): Stream {
    streams.add(stream);
    return stream;
  }
  for (const { prototype } of [WebTransportDatagramDuplexStream, WebTransportBidirectionalStream]) {
    patches.wrapGetter(prototype, 'writable', known);
  }
  patches.wrap(WebTransport.prototype, 'createUnidirectionalStream', (create, args) => create(...args).then(known));
  patches.wrap(WritableStream.prototype, 'getWriter', (getWriter, _, stream) => {
    const writer = getWriter();
    writers.set(writer, streams.has(stream));
    return writer;
  });

  /** A pipe writes out of sight, so it is led through a writer. */
  patches.wrap(ReadableStream.prototype, 'pipeTo', (pipeTo, [destination, options]) => {
    if (!streams.has(destination) || destination.locked) return pipeTo(destination, options);
    const writer = destination.getWriter();
    const relay = new WritableStream({
      write: (chunk) => writer.write(chunk),
      close: () => writer.close(),
      abort: (reason) => writer.abort(reason),
    });
    return pipeTo(relay, options).finally(() => writer.releaseLock());
  });

  const { prototype } = WritableStreamDefaultWriter;
  patches.wrap(prototype, 'write', (write, [chunk], writer) => {
    const isSessions = writers.get(writer);
    const isBytes = ArrayBuffer.isView(chunk) || chunk instanceof ArrayBuffer;
    const data = probe.isGuarding() && isBytes && isSessions !== false ? copyOfFrame(chunk) : undefined;
    if (!(data instanceof Uint8Array)) return write(chunk);
    const message = rateFrame(data, { url, protocol: '' });
    const { rating, command } = message;
    const outbox = outboxes.get(writer) ?? new Outbox();
    outboxes.set(writer, outbox);
    const habit = `${url} ${command ?? data.length}`;
    const request = { method: 'WEBTRANSPORT', url, body: shownFields(message), rating, habit };
    const { stop, onResponse } = isSessions || harmOfCommand(command ?? '') ? guard.judge(request, causes.current) : {};

    return new Promise((resolve, reject) => {
      const transmit = (report = onResponse) => {
        resolve(write(data));
        report?.({ delivery: 'sent' });
      };
      if (!stop) return outbox.add(transmit);
      const fill = outbox.reserve();
      stop({
        release: (_, report) => fill(() => transmit(report)),
        drop: () => fill(() => reject(new DOMException('The data was not sent.', 'AbortError'))),
      });
    });
  });
  // A page may close its stream, or let go of it, as soon as it has written.
  patches.wrap(prototype, 'close', (close, _, writer) => {
    const outbox = outboxes.get(writer);
    return outbox ? new Promise((resolve) => outbox.add(() => resolve(close()))) : close();
  });
  patches.wrap(prototype, 'releaseLock', (releaseLock, _, writer) =>
    (outboxes.get(writer) ?? new Outbox()).add(releaseLock),
  );
}
