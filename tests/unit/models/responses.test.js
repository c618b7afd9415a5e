import { expect, test } from 'vitest';
import { ContextOverflow } from '../../../utils/agent/model';
import { CLICK, responses } from '../../support/model-streams.js';
import { after, IMAGE, inTurn, meaning, reject, TASK, talkTo } from './harness.js';

const REASONING = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' };
const REFUSED = ['temperature', 'top_p', 'stop', 'max_tokens', 'max_completion_tokens', 'previous_response_id'];
const USAGE = { input_tokens: 1000, output_tokens: 100, input_tokens_details: { cached_tokens: 800 } };
const OPENAI = { provider: 'openai', model: 'gpt-6.1-sol', key: 'sk-test' };

function openAi({ path, headers, body }) {
  if (path !== '/v1/responses') return reject('Not found', 404);
  if (headers.authorization !== 'Bearer sk-test') return reject('Incorrect API key provided', 401);
  if (body.store !== false) return reject('The request would be stored.');
  if (REFUSED.some((name) => name in body)) return reject('Unsupported parameter.');
  if (body.tools.some(({ strict }) => strict !== false)) return reject('Every key of a strict schema is required.');
  const idsOf = (type) => body.input.filter((item) => item.type === type).map((item) => item.call_id);
  if (`${idsOf('function_call')}` !== `${idsOf('function_call_output')}`) return reject('No tool output found.');
  if (body.input.some(({ id }) => id?.startsWith('fc_')) && !body.input.some((item) => item.encrypted_content)) {
    return reject('A function call was provided without its required reasoning item.');
  }
  return responses({ before: [REASONING], say: 'Clicking.', calls: [CLICK], usage: USAGE });
}

test('reasoning and the message phase are replayed, and images go in the output', async () => {
  const { ask, requests, progress } = await talkTo(openAi, OPENAI);
  const reply = await ask();
  expect([reply.text, meaning(reply), progress]).toEqual(['Clicking.', [CLICK], [{ draft: 'Clicking.' }]]);
  await ask(after(reply, [TASK], [IMAGE]));
  expect(requests[1].body.input.slice(1)).toMatchObject([
    REASONING,
    { type: 'message', phase: 'commentary' },
    { type: 'function_call', id: 'fc_0' },
    { output: [{ text: 'Done.' }, { type: 'input_image', image_url: 'data:image/png;base64,cG5n' }] },
  ]);
});

test('cached tokens are priced from the table', async () => {
  const { usage } = await (await talkTo(openAi, OPENAI)).ask();
  expect(usage).toEqual({ input: 1000, cached: 800, output: 100, dollars: (200 * 2 + 800 * 0.1 + 100 * 10) / 1e6 });
});

test("after a switch of model, the history is accepted without the other model's reasoning", async () => {
  const earlier = await (await talkTo(openAi, OPENAI)).ask();
  const { ask, requests } = await talkTo(openAi, { ...OPENAI, model: 'gpt-6-luna' });
  await ask(after(earlier));
  expect(requests).toHaveLength(1);
  expect(JSON.stringify(requests[0].body)).not.toContain('sealed');
});

test('reasoning that the server can no longer read is left out', async () => {
  const { ask } = await talkTo((request) => {
    const isStale = JSON.stringify(request.body).includes('sealed');
    return isStale ? reject('The encrypted content could not be verified.') : openAi(request);
  }, OPENAI);
  expect(meaning(await ask(after(await ask())))).toEqual([CLICK]);
});

test('the calls of an incomplete response never run', async () => {
  const cut = responses({ calls: [['click', { ref: 'e9' }]], end: 'incomplete' });
  const { ask } = await talkTo(inTurn(cut, responses({ calls: [CLICK] })), OPENAI);
  expect(meaning(await ask())).toEqual([CLICK]);
});

test('an overflow can arrive as a failed response', async () => {
  const error = { code: 'context_length_exceeded', message: 'Your input is too big.' };
  const { ask } = await talkTo(() => responses({ end: 'failed', error }), OPENAI);
  await expect(ask()).rejects.toThrow(ContextOverflow);
});
