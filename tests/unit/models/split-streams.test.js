import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openEndpoint } from '../../../utils/models/endpoint';
import { Transient } from '../../../utils/models/errors';
import { anthropicWire } from '../../../utils/models/wires/anthropic';
import { chatWire } from '../../../utils/models/wires/chat';
import { Output } from '../../../utils/models/wires/output';
import { responsesWire } from '../../../utils/models/wires/responses';
import { eventStream, STREAMS } from '../../support/model-streams.js';
import { meaning, profileAt, TASK, TOOLS } from './harness.js';

const SEEDED = { seed: 20_261_225, numRuns: 200 };
const WIRES = { chat: chatWire, responses: responsesWire, anthropic: anthropicWire };

const words = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n\ndata: [DONE]\n\n', '"\\\r\n', '删除 🧹'));
const replies = fc.record({
  say: words,
  calls: fc.array(
    words.map((ref) => ['click', { ref }]),
    { minLength: 1, maxLength: 3 },
  ),
});

/** A socket would join small writes again, so the pieces are handed over in place of the network. */
function receive(protocol, pieces) {
  const body = () => ReadableStream.from(pieces);
  vi.stubGlobal('fetch', async () => new Response(body(), { headers: { 'content-type': 'text/event-stream' } }));
  const endpoint = openEndpoint(profileAt({ origin: 'http://model.invalid' }, { protocol }));
  const exchange = {
    signal: new AbortController().signal,
    concessions: new Set(),
    patienceMs: 20_000,
    output: new Output(() => {}),
  };
  return WIRES[protocol]({ endpoint, model: 'a-model' })(
    { instructions: '', tools: TOOLS, messages: [TASK] },
    exchange,
  );
}

function split(bytes, cuts) {
  const edges = [0, ...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
  return edges.slice(1).map((end, index) => bytes.slice(edges[index], end));
}

afterEach(() => vi.unstubAllGlobals());

describe.each(Object.keys(WIRES))('a %s stream', (protocol) => {
  const bytesOf = (reply, newline = '\n') =>
    new TextEncoder().encode(eventStream(STREAMS[protocol](reply)).replaceAll('\n', newline));

  test('reads the same wherever it is split', async () => {
    const cuts = fc.array(fc.nat(), { maxLength: 200, size: 'max' });
    const property = fc.asyncProperty(replies, cuts, fc.constantFrom('\n', '\r\n'), async (reply, at, newline) => {
      const read = await receive(protocol, split(bytesOf(reply, newline), at));
      expect({ say: read.text, calls: meaning(read) }).toEqual(reply);
    });
    await fc.assert(property, SEEDED);
  });

  test('reads the same one byte at a time', async () => {
    const reply = { say: '删除 🧹', calls: [['click', { ref: 'é' }]] };
    const read = await receive(
      protocol,
      Array.from(bytesOf(reply, '\r\n'), (byte) => Uint8Array.of(byte)),
    );
    expect({ say: read.text, calls: meaning(read) }).toEqual(reply);
  });

  test('that closes at any byte gives the whole reply or is retried, never a part', async () => {
    const property = fc.asyncProperty(replies, fc.nat(), async (reply, cut) => {
      const read = await receive(protocol, split(bytesOf(reply), [cut]).slice(0, 1)).catch((error) => error);
      if (!(read instanceof Transient)) expect({ say: read.text, calls: meaning(read) }).toEqual(reply);
    });
    await fc.assert(property, SEEDED);
  });
});
