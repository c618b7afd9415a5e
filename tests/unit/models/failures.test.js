import { describe, expect, test } from 'vitest';
import { ContextOverflow } from '../../../utils/agent/model';
import { openEndpoint } from '../../../utils/models/endpoint';
import { ReliableModel } from '../../../utils/models/reliable-model';
import { testConnection } from '../../../utils/models/test-connection';
import { chatWire } from '../../../utils/models/wires/chat';
import { chat, delta, eventStream } from '../../support/model-streams.js';
import { inTurn, profileAt, reject, serve, TASK, talkTo } from './harness.js';

const HELLO = chat({ say: 'Hello' });
const atOnce = (failure) => ({ ...failure, headers: { 'retry-after': '0' } });

describe('is retried', () => {
  test.each([
    reject('Rate limit reached: too many tokens', 429, { code: 'rate_limit_exceeded' }),
    reject('Please wait', 429, { code: 'slow_down' }),
    reject('Oops', 500),
    reject('Overloaded', 529),
    { status: 502, body: '<html>Bad gateway</html>' },
  ])('%j', async (failure) => {
    const { ask, progress } = await talkTo(inTurn(atOnce(failure), HELLO));
    expect((await ask()).text).toBe('Hello');
    expect(progress).toEqual([
      { retry: { at: expect.any(Number), cause: expect.objectContaining({ key: expect.any(String) }) } },
      {},
      { draft: 'Hello' },
    ]);
  });

  test('a connection that is reset in the middle of a reply', async () => {
    const { ask } = await talkTo(({ response }, number) => {
      if (number > 1) return HELLO;
      response.write(eventStream([delta({ content: 'Hel' })]), () => response.destroy());
    });
    expect((await ask()).text).toBe('Hello');
  });

  test('a stream that stalls, with twice the patience', async () => {
    const server = await serve(({ response }, number) => {
      if (number > 1) return HELLO;
      response.write(eventStream([delta({ content: 'Hel' })]));
    });
    const profile = profileAt(server);
    const wire = chatWire({ endpoint: openEndpoint(profile), model: profile.model });
    const patiences = [];
    const model = new ReliableModel(profile, undefined, {
      abilities: { contextWindow: 32_000, callsTools: true },
      patienceMs: 1500,
      wire: (prompt, exchange) => patiences.push(exchange.patienceMs) && wire(prompt, exchange),
    });
    const reply = await model.reply(
      { instructions: '', tools: [], messages: [TASK] },
      new AbortController().signal,
      () => {},
    );
    expect([reply.text, patiences]).toEqual(['Hello', [1500, 3000]]);
  });

  test('five times at most', async () => {
    const { ask, requests } = await talkTo(() => atOnce(reject('Oops', 503)));
    await expect(ask()).rejects.toThrow(/503: Oops.*tried 6 times.*send a message/);
    expect(requests).toHaveLength(6);
  });

  test('after the wait that the server asks for, even above a minute, unless the user stops', async () => {
    const { ask, progress } = await talkTo(() => ({ ...reject('Wait', 429), headers: { 'retry-after': '90' } }));
    const controller = new AbortController();
    const earliest = Date.now() + 90_000;
    const asking = ask([TASK], controller.signal);
    await expect.poll(() => progress[0]?.retry.at, { timeout: 20_000 }).toBeGreaterThanOrEqual(earliest);
    controller.abort(new Error('Stopped'));
    await expect(asking).rejects.toThrow('Stopped');
  });
});

test('Stop in the middle of a stream rejects, and closes the connection', async () => {
  const { ask, progress, requests } = await talkTo(({ response }) => {
    response.write(eventStream([delta({ content: 'Hel' })]));
  });
  const controller = new AbortController();
  const asking = ask([TASK], controller.signal);
  await expect.poll(() => progress, { timeout: 20_000 }).toHaveLength(1);
  controller.abort(new Error('Stopped'));
  await expect(asking).rejects.toThrow('Stopped');
  await expect.poll(() => requests[0].response.destroyed, { timeout: 20_000 }).toBe(true);
});

describe('is not retried, and names its cure', () => {
  const spent = [
    'credit_balance_exhausted',
    'organization_spend_limit_exceeded',
    'project_spend_limit_exceeded',
    'organization_usage_limit_exceeded',
  ].map((code) => [reject('No more', 429, { code }), /used up.*Top it up/]);

  test.each([
    ...spent,
    [reject('No more', 429, { type: 'insufficient_quota' }), /used up/],
    [reject('Pay', 402), /used up/],
    [reject('Incorrect key: sk-secret', 401), /refused the API key \(401: Incorrect key: …\)/],
    [{ status: 400, body: [{ error: { message: 'API key not valid.' } }] }, /refused the API key/],
    [reject('Not yours', 403), /denied access.*a-model/],
    [reject('The model does not exist', 404), /no model "a-model"/],
    [{ status: 400, body: { error: 'A plain string' } }, /rejected the request \(400: A plain string\)/],
    [{ status: 422, body: { detail: 'No such field' } }, /422: No such field/],
    [{ ...reject('Tomorrow', 429), headers: { 'retry-after': '3600' } }, /60 minutes/],
    [{ headers: { 'content-type': 'text/html' }, body: '<h1>Hi</h1>' }, /is a web page/],
    [[{ choices: 'none' }], /not in the expected protocol/],
    [chat({ finish: 'content_filter' }), /content filter/],
  ])('%j', async (failure, expected) => {
    const { ask, requests } = await talkTo(() => failure, { key: 'sk-secret' });
    await expect(ask()).rejects.toThrow(expected);
    expect(requests).toHaveLength(1);
  });

  test('a redirect, which the key does not follow', async () => {
    const elsewhere = await serve(() => HELLO);
    const redirect = { status: 307, headers: { location: `${elsewhere.origin}/v1/messages` }, body: '' };
    const { ask } = await talkTo(() => redirect, { provider: 'anthropic', key: 'sk-secret' });
    await expect(ask()).rejects.toThrow(/redirects/);
    expect(elsewhere.requests).toEqual([]);
  });
});

test.each([
  [reject('Too big', 400, { code: 'context_length_exceeded' }), 4096],
  [reject("This model's maximum context length is 2048 tokens."), 2048],
  [reject('prompt is too long: 4000 tokens > 3000 maximum'), 3000],
  [reject('The input token count (4000) exceeds the maximum number of tokens allowed (3500).'), 3500],
  [reject('request exceeds the available context size', 400, { type: 'exceed_context_size_error', n_ctx: 2560 }), 2560],
  [reject('Range of input length should be [1, 30720]'), 4096],
  [{ status: 413, body: '' }, 4096],
])('an overflow shrinks the window: %j', async (failure, window) => {
  const { ask, model } = await talkTo(() => failure);
  await expect(ask()).rejects.toThrow(ContextOverflow);
  expect(model.contextWindow).toBe(window);
});

test('the window shrinks when the server counts more tokens than we estimate', async () => {
  const { input } = (await (await talkTo(() => HELLO)).ask()).usage;
  const { ask, model } = await talkTo(() => chat({ say: 'Hello', usage: { prompt_tokens: input * 2 } }));
  await ask();
  expect(model.contextWindow).toBe(16_000);
});

describe('the connection test', () => {
  test('tells the window and where the price comes from', async () => {
    const server = await serve(() => chat({ calls: [['finish', { answer: 'OK' }]] }));
    expect(await testConnection(profileAt(server))).toMatchObject({
      ok: true,
      message: 'The model a-model works. Errand will use a window of 32,000 tokens. Its price is unknown.',
    });
    const { message } = await testConnection(profileAt(server, { provider: 'groq', model: 'openai/gpt-oss-120b' }));
    expect(message).toMatch(/according to @pydantic\/genai-prices/);
  });

  test('names a missing key, and a server that is down', async () => {
    const server = await serve(() => reject('No key', 401));
    expect(await testConnection(profileAt(server))).toMatchObject({
      ok: false,
      message: expect.stringContaining('needs an API key'),
    });
    const down = await serve(({ response }) => void response.destroy());
    expect((await testConnection(profileAt(down))).message).toContain(
      `Could not reach the model server at ${down.origin}`,
    );
  });
});
