// Each server here refuses a request as the real one is documented or reported to.
import { describe, expect, test } from 'vitest';
import { ContextOverflow } from '../../../utils/agent/model';
import { CLICK, chat, delta, responses, STREAMS } from '../../support/model-streams.js';
import { after, inTurn, meaning, reject, TASK, TOOLS, talkTo, unlisted } from './harness.js';

const CLICKS = chat({ calls: [CLICK] });
const turnsIn = ({ body }) => body.messages.filter(({ role }) => role === 'assistant');
const talk = (answer, options) => talkTo(unlisted(answer), options);
const posts = (requests) => requests.filter(({ method }) => method === 'POST');

describe('reasoning', () => {
  test("OpenRouter's fragments go back as whole signed blocks", async () => {
    const block = { type: 'reasoning.text', index: 0, format: 'anthropic-claude-v1' };
    const sealed = ['a', 'b'].map((data) => ({ type: 'reasoning.encrypted', index: 0, data }));
    const fragments = [
      { ...block, text: 'Let', signature: '' },
      { ...block, text: ' me.' },
      { ...block, signature: 'S' },
    ];
    const events = [...fragments, ...sealed].map((one) => delta({ reasoning: one.text, reasoning_details: [one] }));
    const { ask, requests } = await talk(() => [...events, ...CLICKS], { provider: 'openrouter' });
    await ask(after(await ask()));
    const [turn] = turnsIn(requests.at(-1));
    expect(turn.reasoning_details).toEqual([{ ...block, text: 'Let me.', signature: 'S' }, ...sealed]);
    expect(turn).not.toHaveProperty('reasoning');
  });

  test('the plain field goes back, unless the server refuses it', async () => {
    const { ask, requests } = await talk((request) =>
      turnsIn(request)[0]?.reasoning
        ? reject("'messages.2' : property 'reasoning' is unsupported")
        : [delta({ reasoning: 'I should ' }), ...chat({ calls: [CLICK], reasoning: 'click.' })],
    );
    await ask(after(await ask()));
    expect(requests.slice(1).map((request) => turnsIn(request)[0].reasoning)).toEqual(['I should click.', undefined]);
  });

  test.each([
    ['kimi', 1],
    ['custom', 3],
  ])('Kimi as %s takes an empty field for a missing one', async (provider, tries) => {
    const missing = reject('thinking is enabled but reasoning_content is missing in assistant tool call message');
    const kimi = (request) => (turnsIn(request).every((turn) => turn.reasoning_content) ? CLICKS : missing);
    const { ask, requests } = await talk(kimi, { provider });
    await ask(after({ text: '', calls: [{ id: 'a', name: 'click', arguments: '{}' }] }));
    expect(posts(requests)).toHaveLength(tries);
  });

  test('Azure may seal it only in its last event', async () => {
    const item = { type: 'reasoning', id: 'rs_1', summary: [] };
    const output = [{ ...item, encrypted_content: 'sealed' }];
    const { ask, requests } = await talk(() => responses({ before: [item], calls: [CLICK], output }), {
      provider: 'azure',
    });
    await ask(after(await ask()));
    expect(requests[1].body.input[1].encrypted_content).toBe('sealed');
  });

  test('Azure sends it only when asked, and some deployments refuse to be asked', async () => {
    const azure = ({ body }) => {
      const encrypted_content = body.include?.includes('reasoning.encrypted_content') ? 'sealed' : undefined;
      return responses({ before: [{ type: 'reasoning', id: 'rs_1', summary: [], encrypted_content }], calls: [CLICK] });
    };
    const { ask, requests } = await talk(azure, { provider: 'azure' });
    await ask(after(await ask()));
    expect(requests[1].body.input[1].encrypted_content).toBe('sealed');

    const refusal = reject('Encrypted content is not supported with this model.', 400, { param: 'include' });
    const older = await talk((request) => (request.body.include ? refusal : azure(request)), { provider: 'azure' });
    expect(meaning(await older.ask())).toEqual([CLICK]);
  });

  test.each([
    ['chat', (body) => body.reasoning_effort, 'Unrecognized request argument supplied: reasoning_effort'],
    ['chat', (body) => body.reasoning_effort, '"gemma" does not support thinking'],
    ['responses', (body) => body.reasoning?.effort, "Unsupported parameter: 'reasoning.effort'."],
    ['anthropic', (body) => body.output_config?.effort, 'This model does not support the effort parameter.'],
  ])('its effort is sent over %s, and left out where it is refused', async (protocol, effortIn, complaint) => {
    const answer = ({ body }) => (effortIn(body) ? reject(complaint) : STREAMS[protocol]({ calls: [CLICK] }));
    const { ask, requests } = await talk(answer, { protocol, reasoningEffort: 'low' });
    await ask();
    expect(requests.map(({ body }) => effortIn(body))).toEqual(['low', undefined]);
  });
});

test.each([
  ['anthropic/claude-sonnet-5.5', { type: 'ephemeral' }],
  ['openai/gpt-6-sol', undefined],
])('through OpenRouter, %s gets the cache mark %j', async (model, mark) => {
  const { ask, requests } = await talk(() => CLICKS, { provider: 'openrouter', model });
  await ask();
  expect(requests.at(-1).body.cache_control).toEqual(mark);
});

test.each(['gemini', 'custom'])('Gemini as %s takes no tool with empty properties', async (provider) => {
  const tools = [...TOOLS, { name: 'look', description: '', parameters: { type: 'object', properties: {} } }];
  const refusal = reject('function_declarations[4].parameters.properties: should be non-empty for OBJECT type');
  const { ask } = await talk(({ body }) => (body.tools[4].function.parameters ? refusal : CLICKS), { provider });
  expect(meaning(await ask([TASK], undefined, tools))).toEqual([CLICK]);
});

describe('errors', () => {
  const TOO_LARGE =
    'Request too large for a-model in organization org-1 on tokens per min (TPM): Limit 3000, Requested 4500.';

  test.each(
    [
      reject(TOO_LARGE, 429, { code: 'rate_limit_exceeded' }),
      [{ error: { message: TOO_LARGE, code: 'rate_limit_exceeded' } }],
    ].map((failure) => [failure]),
  )("a request above a minute's allowance is made smaller, not sent again", async (failure) => {
    const { ask, model, requests } = await talk(() => failure);
    await expect(ask()).rejects.toThrow(ContextOverflow);
    expect([model.contextWindow, requests.length]).toEqual([3000, 1]);
  });

  test.each([
    ['Please try again in 26.5s. Visit us.', 26_500],
    ['Please try again in 1m30s.', 90_000],
    ['Please try again in 20000ms.', 20_000],
    ['Please retry after 45 seconds.', 45_000],
  ])('a wait named inside the stream is kept: %s', async (message, ms) => {
    const { model } = await talk(() => [{ error: { code: 'rate_limit_exceeded', message } }]);
    const controller = new AbortController();
    const prompt = { instructions: '', tools: [], messages: [TASK] };
    const asking = model.reply(prompt, controller.signal, ({ retry }) => controller.abort(retry.at - Date.now()));
    expect(await asking.catch((wait) => wait)).toBeCloseTo(ms, -3.5);
  });

  test("Groq's output_parse_failed is counted, and leads to asking again", async () => {
    const failed = reject('Parsing failed.', 400, { code: 'output_parse_failed' });
    const { ask, discarded } = await talk(inTurn(failed, CLICKS), { provider: 'groq' });
    expect([meaning(await ask()), discarded.length]).toEqual([[CLICK], 1]);
  });

  test("an organisation's ban on browsers is not called a bad key", async () => {
    const ban = reject('CORS requests are not allowed for this Organization', 401, { type: 'authentication_error' });
    const { ask } = await talk(() => ban, { provider: 'anthropic', key: 'sk-ant' });
    await expect(ask()).rejects.toThrow(/forbids requests from a browser/);
  });
});

test('a local server without tool calling is asked to hold the model to one call, unless it cannot', async () => {
  const say = '{"name": "click", "arguments": {"ref": "e1"}}';
  const answer = ({ body }, number) =>
    body.response_format && number > 1 ? reject('Bad response_format') : chat({ say });
  const { ask, requests } = await talk(answer, { provider: 'llamacpp', toolStyle: 'text' });
  expect(meaning(await ask(after(await ask())))).toEqual([CLICK]);
  const [first, , last] = posts(requests);
  const names = first.body.response_format.json_schema.schema.anyOf.map(({ properties }) => properties.name.enum[0]);
  expect(names).toEqual(TOOLS.map(({ name }) => name));
  expect(turnsIn(last)[0].content).toMatch(/^<tool_call>/);
});

test("with the user's own key, OpenRouter's cost includes the provider's", async () => {
  const usage = { prompt_tokens: 9, cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 0.5 } };
  const { ask } = await talk(() => chat({ say: 'Hi', usage }), { provider: 'openrouter' });
  expect((await ask()).usage.dollars).toBe(0.75);
});
