import { expect, test } from 'vitest';
import { ContextOverflow } from '../../../utils/agent/model';
import { anthropic, CLICK } from '../../support/model-streams.js';
import { after, IMAGE, inTurn, meaning, reject, TASK, talkTo } from './harness.js';

const CLAUDE = { provider: 'anthropic', model: 'claude-sonnet-5-5', key: 'sk-ant-test' };
const USAGE = { input_tokens: 100, cache_read_input_tokens: 800, cache_creation_input_tokens: 100 };

function faultIn({ messages, ...body }) {
  if (!body.max_tokens) return 'max_tokens: Field required';
  if ('temperature' in body || 'tool_choice' in body || body.thinking?.type === 'disabled')
    return 'Not for this model.';
  for (const [index, { role, content }] of messages.entries()) {
    if (role !== (index % 2 ? 'assistant' : 'user')) return 'Turns are out of order.';
    if (content.some(({ type, text }) => type === 'text' && !text.trim())) return 'Text blocks must be non-empty.';
    const ids = content.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
    if (!ids.every((id) => /^[\w-]+$/.test(id))) return 'tool_use.id: String should match pattern';
    if (!ids.every((id, place) => messages[index + 1]?.content[place]?.tool_use_id === id)) {
      return 'tool_use ids were found without tool_result blocks immediately after';
    }
  }
}

function claude({ path, headers, body }) {
  if (path !== '/v1/messages') return reject('Not found', 404);
  if (headers['x-api-key'] !== CLAUDE.key || headers.authorization) return reject('invalid x-api-key', 401);
  if (!headers['anthropic-version'] || headers['anthropic-dangerous-direct-browser-access'] !== 'true') {
    return reject('CORS requests must set the browser access header', 401);
  }
  const fault = faultIn(body);
  return fault ? reject(fault) : anthropic({ thinking: '', say: 'Clicking.', calls: [CLICK], usage: USAGE });
}

test('thinking is replayed unchanged, and results with images open the next turn', async () => {
  const { ask, requests } = await talkTo(claude, CLAUDE);
  const reply = await ask([TASK, TASK]);
  expect([reply.text, meaning(reply)]).toEqual(['Clicking.', [CLICK]]);
  await ask([...after(reply, [TASK, TASK], [IMAGE]), TASK]);
  const [, turn, results] = requests[1].body.messages;
  expect(turn.content).toEqual([
    { type: 'thinking', thinking: '', signature: 'signed' },
    { type: 'text', text: 'Clicking.' },
    { type: 'tool_use', id: 'toolu_0', name: 'click', input: { ref: 'e1' } },
  ]);
  expect(results.content).toMatchObject([
    { type: 'tool_result', is_error: false, content: [{ text: 'Done.' }, { source: { data: 'cG5n' } }] },
    { text: TASK.text },
  ]);
});

test('the prompt is cached, and cache reads and writes count as input at their own prices', async () => {
  const { ask, requests } = await talkTo(claude, CLAUDE);
  const dollars = (100 * 2 + 800 * 0.1 + 100 * 2.5 + 20 * 10) / 1e6;
  expect((await ask()).usage).toEqual({ input: 1000, cached: 800, output: 20, dollars });
  const cache_control = { type: 'ephemeral' };
  expect(requests[0].body).toMatchObject({ cache_control, system: [{ cache_control }] });
});

test("another provider's ids, empty texts and broken arguments are made acceptable", async () => {
  const { ask } = await talkTo(claude, CLAUDE);
  const calls = [{ id: 'functions.click:0', name: 'click', arguments: '{"ref' }];
  const history = [...after({ text: ' ', calls }), { role: 'assistant', text: '', calls: [] }, TASK];
  expect(meaning(await ask(history))).toEqual([CLICK]);
});

test('thinking whose prefix has changed is dropped by the server on request', async () => {
  const { ask, requests } = await talkTo((request) => {
    const { body, headers } = request;
    const drops =
      body.thinking?.block_binding.prefix_mismatch_behavior === 'drop_block' &&
      headers['anthropic-beta'] === 'thinking-binding-controls-2026-08-01';
    return body.messages.length > 1 && !drops
      ? reject('The block is bound to a different conversation.')
      : claude(request);
  }, CLAUDE);
  await ask(after(await ask()));
  expect(requests).toHaveLength(3);
});

test.each(['max_tokens', 'pause_turn'])('calls that end in %s never run', async (stop) => {
  const cut = anthropic({ calls: [['click', { ref: 'e9' }]], stop });
  const { ask } = await talkTo(inTurn(cut, anthropic({ calls: [CLICK] })), CLAUDE);
  expect(meaning(await ask())).toEqual([CLICK]);
});

test.each([
  ['refusal', /content filter/],
  ['model_context_window_exceeded', ContextOverflow],
])('the stop reason %s is an error', async (stop, expected) => {
  const { ask } = await talkTo(() => anthropic({ calls: [CLICK], stop }), CLAUDE);
  await expect(ask()).rejects.toThrow(expected);
});

test('an overload in the middle of a stream is retried', async () => {
  const overloaded = [anthropic({})[0], { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }];
  const { ask } = await talkTo(inTurn(overloaded, anthropic({ calls: [CLICK] })), CLAUDE);
  expect(meaning(await ask())).toEqual([CLICK]);
});
