import { afterEach, expect, test, vi } from 'vitest';
import { PRESETS } from '../../../utils/models/presets';
import { listingOf, usageOf } from '../../../utils/models/prices';
import { testConnection } from '../../../utils/models/test-connection';
import { CLICK, chat, delta } from '../../support/model-streams.js';
import { inTurn, profileAt, reject, serve, talkTo, unlisted } from './harness.js';

const dollarsFor = (input, profile) => usageOf({ input, cached: 0, cacheWritten: 0, output: 0 }, profile).dollars;

afterEach(() => vi.useRealTimers());

test("each hosted preset's own model is in the table", () => {
  const named = PRESETS.filter(({ kind, model }) => kind === 'hosted' && model);
  expect(named.filter(({ id, model }) => !listingOf({ provider: id, model }))).toEqual([]);
  expect(named.find(({ id }) => id === 'deepseek').model).toBe('deepseek-flash');
});

test('a price changes on its date, under an alias too', () => {
  const on = (day) => {
    vi.setSystemTime(day);
    return dollarsFor(1e6, { provider: 'gemini', model: 'gemini-flash-latest' });
  };
  expect([on('2026-12-31T23:59Z'), on('2027-01-01T00:00Z')]).toEqual([0.75, 1.5]);
});

test('a price changes past a size of prompt', () => {
  const haiku = { provider: 'anthropic', model: 'claude-haiku-5-5' };
  expect([dollarsFor(100_000, haiku), dollarsFor(200_000, haiku)]).toEqual([0.01, 0.1]);
});

test.each([
  ['qwen', 'https://dashscope.aliyuncs.com/v1', 10],
  ['azure', 'https://mine.openai.azure.com/openai/v1', 10],
  ['custom', 'https://models.example.com/v1', 10],
  ['custom', 'http://192.168.1.4:8000/v1', undefined],
  ['custom', 'http://gpu-box:8000/v1', undefined],
  ['ollama', 'http://localhost:11434/v1', undefined],
])('a million tokens of an unknown model of %s at %s count as %s dollars', (provider, baseUrl, dollars) => {
  expect(dollarsFor(1e6, { provider, baseUrl, model: 'new' })).toBe(dollars);
});

test('the connection test states the assumed price', async () => {
  const server = await serve(() => chat({ calls: [CLICK], usage: { prompt_tokens: 50 } }));
  const { message } = await testConnection(profileAt(server, { provider: 'qwen' }));
  expect(message).toMatch(/128,000 tokens.*\$10 in and \$50 out/);
});

test("a request that breaks off is priced from OpenRouter's list", async () => {
  const list = { body: { data: [{ id: 'a-model', pricing: { prompt: '0.001', completion: '0' } }] } };
  const broken = [delta({ content: 'Half' }), { error: { code: 502, message: 'Try again in 1ms.' } }];
  const { ask, discarded } = await talkTo(inTurn(list, broken, chat({ say: 'Whole' })), { provider: 'openrouter' });
  await ask();
  expect(discarded[0].dollars).toBeCloseTo(discarded[0].input / 1000);
});

test.each([
  ['anthropic', 'claude-new', '/v1/models/claude-new', { max_input_tokens: 150_000 }],
  ['anthropic', 'claude-new', '/v1/models', { data: [{ id: 'claude-new', max_input_tokens: 150_000 }] }],
  ['groq', 'new', '/v1/models', { data: [{ id: 'new', context_window: 150_000 }] }],
  ['openrouter', 'a/new:nitro', '/v1/models', { data: [{ id: 'a/new', context_length: 150_000 }] }],
  ['ollama', 'big:120b-cloud', '/api/show', { model_info: { 'big.context_length': 150_000, 'big.name': 'Big' } }],
  ['ollama', 'mine', '/api/show', { remote_host: 'https://ollama.com', model_info: { 'a.context_length': 150_000 } }],
])('%s tells the window of %s at %s', async (provider, name, where, body) => {
  const answer = ({ path }) => (path === where ? { body } : reject('Not found', 404));
  expect((await talkTo(answer, { provider, model: name })).model.contextWindow).toBe(150_000);
});

test('a hosted model whose window nothing tells is not held to a small one', async () => {
  expect((await talkTo(unlisted(), { provider: 'anthropic' })).model.contextWindow).toBe(128_000);
});

test('LM Studio is made to load a model before its window is read', async () => {
  let loaded;
  const answer = ({ method }) => {
    if (method === 'POST') loaded = 4096;
    return { body: { data: [{ id: 'a-model', type: 'llm', loaded_context_length: loaded }] } };
  };
  expect((await talkTo(answer, { provider: 'lmstudio' })).model.contextWindow).toBe(4096);
});
