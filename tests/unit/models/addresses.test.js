import { expect, test } from 'vitest';
import { tidyKey } from '../../../utils/models/address';
import { connectModel } from '../../../utils/models/connect';
import { profileFor, tidyAddress } from '../../../utils/models/presets';
import { usageOf } from '../../../utils/models/prices';
import { chat } from '../../support/model-streams.js';
import { BLOBS, profileAt, serve, TASK } from './harness.js';

test.each([
  [' https://api.openai.com ', 'https://api.openai.com/v1'],
  ['api.openai.com/v1/chat/completions/', 'https://api.openai.com/v1'],
  ['https://api.anthropic.com/v1/messages', 'https://api.anthropic.com/v1'],
  ['https://openrouter.ai/api', 'https://openrouter.ai/api/v1'],
  [
    'https://generativelanguage.googleapis.com/v1beta/openai/',
    'https://generativelanguage.googleapis.com/v1beta/openai',
  ],
  ['https://mine.openai.azure.com/openai/deployments/x?api-version=1', 'https://mine.openai.azure.com/openai/v1'],
  ['localhost:11434', 'http://localhost:11434/v1'],
  ['http://localhost:11434/api/chat', 'http://localhost:11434/v1'],
  ['192.168.1.5:8000/v1/', 'http://192.168.1.5:8000/v1'],
  ['https://example.com/api/v4/chat/completions?team=a', 'https://example.com/api/v4?team=a'],
])('%s means %s', (pasted, expected) => {
  expect(tidyAddress(pasted)).toBe(expected);
  expect(tidyAddress(expected)).toBe(expected);
});

test.each(['', 'not an address', 'file:///etc', 'https://me:pass@example.com'])('"%s" is refused', (pasted) => {
  expect(() => tidyAddress(pasted)).toThrow(/address/);
});

test.each([
  ['/gateway', '/gateway/v1/chat/completions'],
  ['/gateway/v1', '/gateway/chat/completions'],
  ['/chat/completions', '/chat/completions'],
])('an unknown server given as %s is found at %s, and remembered', async (given, real) => {
  const server = await serve(({ path }) => (path === real ? chat({ say: 'Hi' }) : { status: 404, body: 'Not found' }));
  const model = await connectModel(profileAt(server, { baseUrl: server.origin + given }), ' sk-1 \n', BLOBS);
  const ask = () =>
    model.reply({ instructions: '', tools: [], messages: [TASK] }, new AbortController().signal, () => {});
  expect([(await ask()).text, (await ask()).text, server.requests.length]).toEqual(['Hi', 'Hi', 3]);
  expect(server.requests[2].headers.authorization).toBe('Bearer sk-1');
});

test('a key loses what was copied along with it', () => {
  expect([' sk-1\n', '"sk-1"', 'Bearer sk-1', 'sk-\u200b 1'].map(tidyKey)).toEqual(Array(4).fill('sk-1'));
  expect(tidyKey('  ')).toBeUndefined();
  expect(() => tidyKey('sk-…1')).toThrow(/Copy it again/);
});

test.each([
  [{}, 'openai', 'responses'],
  [{ baseUrl: 'http://127.0.0.1:5555/v1', model: 'm' }, 'custom', 'chat'],
  [{ baseUrl: 'https://api.openai.com.example.com', model: 'm' }, 'custom', 'chat'],
  [{ baseUrl: 'https://api.anthropic.com' }, 'anthropic', 'anthropic'],
  [{ baseUrl: 'localhost:11434', model: 'm' }, 'ollama', 'chat'],
  [{ provider: 'responses', baseUrl: 'localhost:5555', model: 'm' }, 'custom', 'responses'],
  [{ provider: 'llama.cpp', model: 'm' }, 'llamacpp', 'chat'],
])('%j is the provider %s', (choice, provider, protocol) => {
  expect(profileFor(choice)).toMatchObject({ provider, protocol });
});

test('a wrong provider or a missing model is named', () => {
  expect(() => profileFor({ provider: 'nope' })).toThrow(/Choose one of: openai, anthropic/);
  expect(() => profileFor({ provider: 'ollama' })).toThrow(/model/);
});

test("a price is the user's, else the provider's, else the table's, else assumed where it is hosted", () => {
  const counts = { input: 1e6, cached: 0, cacheWritten: 0, output: 0 };
  const listed = { provider: 'anthropic', model: 'claude-sonnet-4-6-20260101' };
  const price = { input: 7, cached: 7, output: 7 };
  expect(usageOf({ ...counts, dollars: 5 }, { ...listed, price }).dollars).toBe(7);
  expect(usageOf({ ...counts, dollars: 5 }, listed).dollars).toBe(5);
  expect(usageOf(counts, listed).dollars).toBe(3);
  expect(usageOf(counts, { ...listed, model: 'claude-sonnet-4-6-turbo' })).toMatchObject({
    dollars: 10,
    estimated: true,
  });
  expect(usageOf(counts, { ...listed, provider: 'custom', baseUrl: 'http://localhost:1/v1' })).not.toHaveProperty(
    'dollars',
  );
});
