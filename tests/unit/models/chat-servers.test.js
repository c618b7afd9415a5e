// Each server here refuses a request as the real one is documented to.

import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../utils/i18n/messages';
import { CLICK, chat, delta, responses, toolCall } from '../../support/model-streams.js';
import { after, IMAGE, inTurn, meaning, reject, TASK, talkTo, unlisted } from './harness.js';

const CLICKS = chat({ calls: [CLICK] });
const FOREIGN_TURN = {
  text: '',
  calls: [{ id: 'other_1', name: 'click', arguments: '{"ref":"e9"}' }],
  opaque: { origin: 'another server', data: { reasoning_content: 'private' } },
};
const assistantTurns = ({ body }) => body.messages.filter(({ role }) => role === 'assistant');

describe('any server', () => {
  test('gets one request, with nothing in it that some server refuses', async () => {
    const { ask, requests } = await talkTo(() => CLICKS);
    expect(meaning(await ask())).toEqual([CLICK]);
    expect(requests.map(({ path }) => path)).toEqual(['/v1/chat/completions']);
    expect(Object.keys(requests[0].body).sort()).toEqual(['messages', 'model', 'stream', 'stream_options', 'tools']);
    expect(requests[0].body.tools.some((tool) => 'strict' in tool.function)).toBe(false);
    expect(requests[0].headers.authorization).toBeUndefined();
  });

  test('may answer without streaming', async () => {
    const message = { content: null, tool_calls: [toolCall(CLICK)] };
    const { ask } = await talkTo(() => ({ body: { choices: [{ message, finish_reason: 'tool_calls' }] } }));
    expect(meaning(await ask())).toEqual([CLICK]);
  });

  test('may keep the connection open after its end marker', async () => {
    const { ask } = await talkTo(({ response }) => {
      response.write(`data: ${JSON.stringify(delta({ content: 'Hi' }))}\n\ndata: [DONE]\n\n`);
    });
    expect((await ask()).text).toBe('Hi');
  });

  test('may refuse stream_options, and its tokens are then estimated', async () => {
    const { ask, requests } = await talkTo(({ body }) =>
      body.stream_options ? reject('Unknown parameter: stream_options', 422) : CLICKS,
    );
    const { usage } = await ask();
    expect(usage).toMatchObject({ estimated: true });
    expect(usage.input).toBeGreaterThan(100);
    await ask();
    expect(requests).toHaveLength(3);
  });

  test('is not sent an earlier malformed call, which it would refuse', async () => {
    const { ask, requests } = await talkTo(() => CLICKS);
    await ask(after({ text: '', calls: [{ id: 'a', name: 'click', arguments: '{"ref": "e' }] }));
    expect(assistantTurns(requests[0])[0].tool_calls[0].function.arguments).toBe('{}');
  });

  test('gets images in a user message after all of the results, or not at all if it refuses them', async () => {
    const hasImage = ({ body }) => JSON.stringify(body).includes('data:image/png;base64,cG5n');
    const { ask, requests, model } = await talkTo(
      (request) => (hasImage(request) ? reject('This model does not support image input') : CLICKS),
      { seesImages: true },
    );
    const calls = ['a', 'b'].map((id) => ({ id, name: 'click', arguments: '{}' }));
    await ask(after({ text: '', calls }, [TASK], [IMAGE]));
    expect(requests[0].body.messages.slice(3).map(({ role }) => role)).toEqual(['tool', 'tool', 'user']);
    expect(requests.map(hasImage)).toEqual([true, false]);
    expect(model.seesImages).toBe(false);
  });
});

describe('OpenAI models on Chat Completions', () => {
  const NO_TOOLS = 'Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.';

  test('take tools only with reasoning off', async () => {
    const { ask } = await talkTo(({ body }) => (body.reasoning_effort === 'none' ? CLICKS : reject(NO_TOOLS)));
    expect(meaning(await ask())).toEqual([CLICK]);
  });

  test('move to Responses when reasoning cannot be turned off', async () => {
    const { ask } = await talkTo(({ path, body }) => {
      if (path === '/v1/responses') return responses({ calls: [CLICK] });
      return reject(body.reasoning_effort ? "'reasoning_effort' does not support 'none' with this model." : NO_TOOLS);
    });
    expect(meaning(await ask())).toEqual([CLICK]);
  });

  test('report usage in a last chunk with no choices', async () => {
    const details = { cached_tokens: 60, cache_write_tokens: 20 };
    const usage = { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: details };
    const { ask } = await talkTo(() => chat({ calls: [CLICK], usage }));
    expect((await ask()).usage).toEqual({ input: 100, cached: 60, output: 10 });
  });
});

describe('Gemini', () => {
  const signed = { google: { thought_signature: 'sig-1' } };
  const signatureOf = (turn) => turn.tool_calls[0].extra_content?.google.thought_signature;

  function gemini(request) {
    if (!assistantTurns(request).every(signatureOf)) {
      return {
        status: 400,
        body: [{ error: { code: 400, message: 'Function call is missing a thought_signature.' } }],
      };
    }
    const unindexed = (ref) => delta({ tool_calls: [{ id: '', function: toolCall(['click', { ref }]).function }] });
    return [unindexed('e1'), delta({ tool_calls: [{ extra_content: signed }] }), unindexed('e2'), delta({}, 'stop')];
  }

  test.each(['gemini', 'custom'])(
    'as %s: calls with no index or id, finished by "stop", are signed',
    async (provider) => {
      const { ask, requests } = await talkTo(gemini, { provider });
      const reply = await ask();
      expect(meaning(reply)).toEqual([CLICK, ['click', { ref: 'e2' }]]);
      await ask(after(reply));
      expect(requests).toHaveLength(2);
      expect(signatureOf(assistantTurns(requests[1])[0])).toBe('sig-1');
    },
  );

  test.each(['gemini', 'custom'])("as %s: another model's calls get the placeholder signature", async (provider) => {
    const { ask, requests } = await talkTo(gemini, { provider });
    await ask(after(FOREIGN_TURN));
    expect(signatureOf(assistantTurns(requests.at(-1))[0])).toBe('skip_thought_signature_validator');
  });

  test('a malformed call with no content is asked for again', async () => {
    const malformed = chat({ finish: 'function_call_filter: MALFORMED_FUNCTION_CALL' });
    const { ask } = await talkTo(inTurn(malformed, CLICKS), { provider: 'gemini' });
    expect(meaning(await ask())).toEqual([CLICK]);
  });
});

describe.each(['deepseek', 'kimi', 'custom'])('a thinking model as %s', (provider) => {
  const thinker = (request) =>
    assistantTurns(request).every((turn) => 'reasoning_content' in turn)
      ? [delta({ reasoning_content: 'I should ' }), ...chat({ calls: [CLICK], reasoning_content: 'click.' })]
      : reject('The reasoning_content in the thinking mode must be passed back to the API.');

  test('gets its reasoning back', async () => {
    const { ask, requests } = await talkTo(unlisted(thinker), { provider });
    await ask(after(await ask()));
    expect(assistantTurns(requests.at(-1))[0].reasoning_content).toBe('I should click.');
  });

  test("gets an empty field on another model's turn, never that model's reasoning", async () => {
    const { ask, requests } = await talkTo(unlisted(thinker), { provider });
    await ask(after(FOREIGN_TURN));
    expect(assistantTurns(requests.at(-1))[0].reasoning_content.trim()).toBe('');
  });
});

test('Kimi: usage is inside the choice', async () => {
  const usage = { prompt_tokens: 50, completion_tokens: 5, cached_tokens: 40 };
  const last = { choices: [{ delta: {}, finish_reason: 'stop', usage }] };
  const { ask } = await talkTo(() => [delta({ content: 'Hi' }), last], { provider: 'kimi' });
  expect((await ask()).usage).toMatchObject({ input: 50, cached: 40, output: 5 });
});

test('Qwen: an empty id or a null name in a later delta overwrites nothing', async () => {
  const rest = { index: 0, id: '', function: { name: null, arguments: '"e1"}' } };
  const events = [delta({ tool_calls: [toolCall(['click', '{"ref":'])] }), delta({ tool_calls: [rest] }, 'tool_calls')];
  const { ask } = await talkTo(() => events, { provider: 'qwen' });
  expect((await ask()).calls).toEqual([{ id: 'call_0', name: 'click', arguments: '{"ref":"e1"}' }]);
});

describe('OpenRouter', () => {
  const listing = { body: { data: [{ id: 'a-model', context_length: 64_000 }] } };
  const openRouter = (answer) =>
    talkTo((request, number) => (request.path === '/v1/models' ? listing : answer(request, number - 1)), {
      provider: 'openrouter',
    });

  test('sends comments, reasoning details to replay in order, and the cost', async () => {
    const details = [
      { type: 'reasoning.text', text: 'a' },
      { type: 'reasoning.encrypted', data: 'b' },
    ];
    const usage = { prompt_tokens: 100, completion_tokens: 10, cost: 0.0042 };
    const { ask, requests, model } = await openRouter(() => [
      ': OPENROUTER PROCESSING',
      ...details.map((detail) => delta({ reasoning_details: [detail] })),
      ...chat({ calls: [CLICK], usage }),
    ]);
    expect(model.contextWindow).toBe(64_000);
    const reply = await ask();
    expect(reply.usage.dollars).toBe(0.0042);
    await ask(after(reply));
    expect(assistantTurns(requests.at(-1))[0].reasoning_details).toEqual(details);
  });

  test('reports a failure after HTTP 200 as an event', async () => {
    const failure = [delta({ content: 'Half' }), { error: { code: 502, message: 'Provider disconnected' } }];
    const { ask, progress } = await openRouter(inTurn(failure, chat({ say: 'Whole' })));
    expect((await ask()).text).toBe('Whole');
    expect(inEnglish(progress.find(({ retry }) => retry).retry.cause)).toContain('Provider disconnected');
  });
});

test('Azure: the key goes in api-key, and filter chunks have no choices', async () => {
  const { ask } = await talkTo(
    ({ headers }) =>
      headers['api-key'] === 'azure-key' && !headers.authorization
        ? [{ choices: [], prompt_filter_results: [] }, ...CLICKS]
        : reject('Access denied', 401),
    { provider: 'azure', protocol: 'chat', key: 'azure-key' },
  );
  expect(meaning(await ask())).toEqual([CLICK]);
});

describe('Groq', () => {
  test('is sent no reasoning_content', async () => {
    const { ask, requests } = await talkTo(
      ({ body }) =>
        JSON.stringify(body).includes('reasoning_content')
          ? reject("property 'reasoning_content' is unsupported")
          : chat({ calls: [CLICK], reasoning: 'Hm.' }),
      { provider: 'groq', model: 'openai/gpt-oss-120b' },
    );
    await ask(after(await ask(), after(FOREIGN_TURN)));
    expect(requests).toHaveLength(2);
  });

  test('tool_use_failed leads to asking again, and the failed generation never runs', async () => {
    const failed = reject('Failed to call a function.', 400, {
      code: 'tool_use_failed',
      failed_generation: '<function=click>{"ref":"e7"}</function>',
    });
    const { ask } = await talkTo(unlisted(inTurn(failed, CLICKS)), { provider: 'groq' });
    expect(meaning(await ask())).toEqual([CLICK]);
  });
});
