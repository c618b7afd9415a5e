import { _iterSSEMessages } from 'openai/core/streaming';
import { msg, UserFailure } from '../i18n/messages';
import { sleep } from '../lib/waiting';
import { Runaway } from './calls/runaway';

/** The SDK's parser copies what is left of a chunk for each event in it. */
const SLICE_BYTES = 16_384;
const LARGEST_EVENT = 2_000_000;
/** An event with one token takes some 300 bytes. */
const LARGEST_STREAM = 100_000_000;
/** Chunks that have already arrived are read without a break, in which nothing else, Stop included, is heard. */
const LONGEST_TURN_MS = 50;

/** The data of each event in a response. One that is plain JSON counts as an event and the end marker. */
export async function* eventsOf(response: Response, onBytes: () => void, signal: AbortSignal): AsyncGenerator<string> {
  const type = response.headers.get('content-type') ?? '';
  if (type.includes('html') || !response.body) {
    throw new UserFailure(msg('addressIsWebPage', response.url));
  }
  const reader = response.body.getReader();
  let rest: Uint8Array = new Uint8Array();
  let [read, readAtEvent] = [0, 0];
  let turnBegan = performance.now();

  const paced = new ReadableStream<Uint8Array>({
    async pull(slices) {
      if (performance.now() - turnBegan > LONGEST_TURN_MS) {
        await sleep(0);
        turnBegan = performance.now();
      }
      signal.throwIfAborted();
      if (read > LARGEST_STREAM || read - readAtEvent > LARGEST_EVENT) throw new Runaway();
      if (rest.length === 0) {
        const { value } = await reader.read();
        if (!value) return slices.close();
        rest = value;
        onBytes();
      }
      const slice = rest.subarray(0, SLICE_BYTES);
      rest = rest.subarray(slice.length);
      read += slice.length;
      slices.enqueue(slice);
    },
  });

  if (type.includes('application/json')) return yield* [await new Response(paced).text(), '[DONE]'];
  // The SDK's `Stream` hides the end marker, so it ends the same way whether the reply was whole or cut.
  for await (const { data } of _iterSSEMessages(new Response(paced), new AbortController())) {
    readAtEvent = read;
    if (data.trim()) yield data.trim();
  }
}
