import { Readable } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { Conversation } from '../../../utils/host/conversations/conversation';
import { Output } from '../../../utils/models/wires/output';
import { liveAfter } from '../../../utils/protocol/updates';
import { CLICK, chat, delta, eventStream, STREAMS, toolCall } from '../../support/model-streams.js';
import { inTurn, meaning, TASK, talkTo } from './harness.js';

const PROTOCOLS = Object.keys(STREAMS);
const clicks = (count) => Array.from({ length: count }, (_, index) => ['click', { ref: `e${index}` }]);

/** Writes as fast as the reader takes it. */
function pour(response, pieceAt) {
  Readable.from(
    (function* () {
      for (let index = 0; ; index++) yield pieceAt(index);
    })(),
  ).pipe(response);
}

describe.each(PROTOCOLS)('over %s', (protocol) => {
  const stream = STREAMS[protocol];

  test('a reply may have 50 calls, and none of one with more runs', async () => {
    const replies = inTurn(stream({ calls: clicks(51) }), stream({ calls: clicks(50) }));
    const { ask, requests, discarded } = await talkTo(replies, { protocol });
    expect([(await ask()).calls.length, discarded.length]).toEqual([50, 1]);
    expect(JSON.stringify(requests[1].body)).toContain('more than 50 calls');
  });

  test('a call may hold thousands of equal lines', async () => {
    const call = ['click', { ref: 'the same line, once again\n'.repeat(3000) }];
    expect(meaning(await (await talkTo(() => stream({ calls: [call] }), { protocol })).ask())).toEqual([call]);
  });
});

test('a written call may hold thousands of equal lines', async () => {
  const args = { ref: 'the same line, once again\n'.repeat(3000) };
  const pieces = `<tool_call>${JSON.stringify({ name: 'click', arguments: args })}`.match(/.{1,500}/g);
  const { ask } = await talkTo(() => [...pieces.map((content) => delta({ content })), delta({}, 'stop')]);
  expect(meaning(await ask())).toEqual([['click', args]]);
});

test.each([
  [
    'written',
    chat({
      say: clicks(60)
        .map(([, { ref }]) => `click(ref="${ref}")`)
        .join('\n'),
    }),
  ],
  [
    'run together',
    chat({
      calls: [
        [
          'click',
          clicks(60)
            .map(([, args]) => JSON.stringify(args))
            .join(''),
        ],
      ],
    }),
  ],
])('calls that are %s are capped too', async (_, reply) => {
  await expect((await talkTo(() => reply)).ask()).rejects.toThrow(/too many tool calls/);
});

test.each([
  ['calls', (index) => eventStream([delta({ tool_calls: [toolCall(CLICK, index)] })])],
  ['text', (index) => eventStream([delta({ content: `${index} `.padEnd(2000, `${index}`) })])],
  ['reasoning', (index) => eventStream([delta({ reasoning: `${index} `.padEnd(2000, `${index}`) })])],
  ['arguments', () => eventStream([delta({ tool_calls: [{ index: 0, function: { arguments: 'a'.repeat(2000) } }] })])],
  ['one line', () => 'a'.repeat(65_536)],
])('an endless stream of %s is cut off and counted', async (_, pieceAt) => {
  const { ask, discarded } = await talkTo(({ response }, number) =>
    number > 1 ? chat({ calls: [CLICK] }) : pour(response, pieceAt),
  );
  expect([meaning(await ask()), discarded.length]).toEqual([[CLICK], 1]);
});

test('Stop is heard in a stream that never pauses, and the request is counted', async () => {
  const controller = new AbortController();
  const { ask, discarded } = await talkTo(({ response }) => {
    pour(response, () => eventStream([delta({})]).repeat(1000));
    setTimeout(() => controller.abort(new Error('Stopped')), 100);
  });
  await expect(ask([TASK], controller.signal)).rejects.toThrow('Stopped');
  expect(discarded).toMatchObject([{ estimated: true }]);
});

test('the work of showing a streamed answer, and what is sent, grow no faster than its length', () => {
  function show(pieces) {
    const conversation = new Conversation('c', [], {});
    const total = { drawn: 0, sent: 0, live: conversation.live };
    conversation.follow((update) => {
      total.live = liveAfter(total.live, update);
      total.sent += JSON.stringify(update).length;
      total.drawn += total.live.draft.length;
    });
    const output = new Output((draft) => conversation.setLive({ retry: undefined, draft }));
    for (let piece = 0; piece < pieces; piece++) {
      output.add('text', `${piece}`.padEnd(20));
      vi.advanceTimersByTime(5);
    }
    vi.runAllTimers();
    expect(total.live.draft).toBe(output.text);
    return total;
  }
  vi.useFakeTimers();
  const [short, long] = [show(1500), show(15_000)];
  vi.useRealTimers();
  expect(long.drawn / short.drawn).toBeLessThan(11);
  expect(long.sent).toBeLessThan(15_000 * 20 * 1.1);
});
