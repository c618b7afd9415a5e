import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ContextOverflow } from '../../../utils/agent/model';
import { connectModel } from '../../../utils/models/connect';
import { availablePresets, findLocalServers } from '../../../utils/models/discover';
import { CLICK, chat, delta } from '../../support/model-streams.js';
import { after, BLOBS, meaning, profileAt, reject, serve, TASK, TOOLS, talkTo } from './harness.js';

const CLICKS = chat({ calls: [CLICK] });
const WRITTEN_CLICK = '<tool_call>{"name":"click","arguments":{"ref":"e1"}}</tool_call>';
const NOT_FOUND = { status: 404, body: 'not found' };

describe('Ollama', () => {
  function ollama({ capabilities = ['completion', 'tools'], reply = CLICKS } = {}) {
    let isLoaded = false;
    return ({ path }) => {
      if (path === '/api/show') return { body: { capabilities, model_info: { 'llama.context_length': 131_072 } } };
      if (path === '/api/ps')
        return { body: { models: isLoaded ? [{ name: 'a-model:latest', context_length: 8192 }] : [] } };
      isLoaded = true;
      return path === '/api/generate' ? { body: { done: true } } : reply;
    };
  }

  test('the window is the one that the model was loaded with, even if the user asks for more', async () => {
    expect((await talkTo(ollama(), { provider: 'ollama' })).model.contextWindow).toBe(8192);
    expect((await talkTo(ollama(), { provider: 'ollama', contextWindow: 64_000 })).model.contextWindow).toBe(8192);
  });

  test('a version that does not tell is taken to have the smallest window', async () => {
    expect((await talkTo(() => NOT_FOUND, { provider: 'ollama' })).model.contextWindow).toBe(4096);
  });

  test('gets max_tokens, and may leave out call ids', async () => {
    const call = { function: { name: 'click', arguments: { ref: 'e1' } } };
    const reply = [delta({ reasoning: 'Hm.' }), delta({ tool_calls: [call] }, 'tool_calls')];
    const { ask, requests } = await talkTo(ollama({ reply }), { provider: 'ollama' });
    expect((await ask()).calls).toEqual([{ id: '', name: 'click', arguments: '{"ref":"e1"}' }]);
    expect(requests.at(-1).body.max_tokens).toBe(1639);
  });

  test('a model without tools gets the text protocol from the start', async () => {
    const server = ollama({ capabilities: ['completion'], reply: chat({ say: WRITTEN_CLICK }) });
    const { ask, requests } = await talkTo(server, { provider: 'ollama' });
    expect(meaning(await ask())).toEqual([CLICK]);
    expect(requests.some(({ body }) => body?.tools)).toBe(false);
  });
});

test('LM Studio: no named tool choice is sent, and the loaded window is used', async () => {
  const { ask, model } = await talkTo(
    ({ path, body }) => {
      if (path === '/api/v0/models')
        return { body: { data: [{ id: 'a-model', type: 'vlm', loaded_context_length: 6000 }] } };
      return typeof body.tool_choice === 'object'
        ? { status: 400, body: { error: 'Invalid tool_choice type' } }
        : CLICKS;
    },
    { provider: 'lmstudio' },
  );
  expect(model).toMatchObject({ contextWindow: 6000, seesImages: true });
  expect(meaning(await ask())).toEqual([CLICK]);
});

test.each([
  ['llamacpp', '/props', { default_generation_settings: { n_ctx: 12_288 } }],
  ['vllm', '/v1/models', { data: [{ id: 'a-model', max_model_len: 12_288 }] }],
])('%s tells its window at %s', async (provider, where, body) => {
  const { model } = await talkTo(({ path }) => (path === where ? { body } : NOT_FOUND), { provider });
  expect(model.contextWindow).toBe(12_288);
});

test.each([
  [400, 'registry.ollama.ai/library/gemma:latest does not support tools'],
  [500, 'tools param requires --jinja flag'],
  [500, 'Conversation roles must alternate user/assistant/user/assistant/...'],
  [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  [404, 'No endpoints found that support tool use for this model.'],
])('a server that answers tools with %i "%s" gets the text protocol', async (status, complaint) => {
  const { ask, requests } = await talkTo(({ body }) =>
    body.tools ? reject(complaint, status) : chat({ say: WRITTEN_CLICK }),
  );
  const reply = await ask();
  expect(meaning(reply)).toEqual([CLICK]);
  await ask([...after(reply), TASK]);
  expect(requests).toHaveLength(3);
  const [system, ...turns] = requests[2].body.messages;
  expect(system.content).toContain('fill {fields: [{ref: string, value: string}], submit?: boolean}: Fills.');
  expect(turns).toEqual([
    { role: 'user', content: TASK.text },
    { role: 'assistant', content: WRITTEN_CLICK },
    { role: 'user', content: `Result of click:\nDone.\n\n${TASK.text}` },
  ]);
});

test('the search for local servers finds those that list models', async () => {
  const running = await serve(() => ({ body: { data: [{ id: 'nomic-embed-text' }, { id: 'qwen3' }] } }));
  const unrelated = await serve(() => ({ headers: { 'content-type': 'text/html' }, body: '<h1>Blog</h1>' }));
  const presets = [unrelated, running].map((server) => ({ ...profileAt(server), id: 'vllm', kind: 'local' }));
  expect(await findLocalServers(presets)).toEqual([{ ...presets[1], model: 'qwen3' }]);
});

describe("Chrome's built-in model, as its API is specified", () => {
  const PROFILE = { id: 'c', name: 'Chrome', provider: 'chrome', protocol: 'builtin', baseUrl: '', model: 'built-in' };
  const PROMPT = { instructions: 'Be useful.', tools: TOOLS, messages: [TASK] };
  const ask = (model, onProgress = () => {}) => model.reply(PROMPT, new AbortController().signal, onProgress);

  function install(availability, promptStreaming) {
    const sessions = new Set();
    vi.stubGlobal('LanguageModel', {
      availability: async () => availability,
      async create({ monitor }) {
        const session = Object.assign(new EventTarget(), { contextWindow: 9216, promptStreaming });
        session.destroy = () => sessions.delete(session);
        monitor?.(session);
        session.dispatchEvent(Object.assign(new Event('downloadprogress'), { loaded: 0.5 }));
        sessions.add(session);
        return session;
      },
    });
    onTestFinished(() => vi.unstubAllGlobals());
    return sessions;
  }

  test('is not offered, and says what it needs, where it is unavailable', async () => {
    install('unavailable');
    expect((await availablePresets()).map(({ id }) => id)).not.toContain('chrome');
    await expect(connectModel(PROFILE, undefined, BLOBS)).rejects.toThrow(/22 GB/);
  });

  test('shows its download, makes written calls, and leaves no session open', async () => {
    const sessions = install('downloadable', () => [WRITTEN_CLICK.slice(0, 20), WRITTEN_CLICK.slice(20)]);
    expect((await availablePresets()).map(({ id }) => id)).toContain('chrome');
    const progress = [];
    const reply = await ask(await connectModel(PROFILE, undefined, BLOBS), (update) => progress.push(update));
    expect(meaning(reply)).toEqual([CLICK]);
    expect(progress[0]).toEqual({ download: 0.5 });
    expect(sessions.size).toBe(0);
  });

  test('an oversized input and a silent eviction are both overflows', async () => {
    install('available', () => {
      throw new DOMException('Too large', 'QuotaExceededError');
    });
    const model = await connectModel(PROFILE, undefined, BLOBS);
    expect(model.contextWindow).toBe(9216);
    await expect(ask(model)).rejects.toThrow(ContextOverflow);

    install('available', function () {
      this.dispatchEvent(new Event('contextoverflow'));
      return [WRITTEN_CLICK];
    });
    await expect(ask(model)).rejects.toThrow(ContextOverflow);
  });
});
