// What a model can take: from the user's overrides, its own server, the price table, or else a default.

import { z } from '../lib/zod';
import type { Profile } from '../protocol/profiles';
import type { Endpoint } from './endpoint';
import { listModels, size } from './list-models';
import { isHosted } from './presets';
import { listingOf, type Price } from './prices';

export interface Abilities {
  contextWindow: number;
  seesImages: boolean;
  callsTools: boolean;
  /** What its server quotes. */
  price?: Price;
}

type Lookup = (endpoint: Endpoint, model: string) => Promise<Partial<Abilities>>;

const UNKNOWN_WINDOW = 32_000;
/** Few hosted models have less, and their servers refuse a prompt that is too long, which lowers it. */
const UNKNOWN_HOSTED_WINDOW = 128_000;
/** Beyond this, providers charge more for each token, and steps grow slow. */
const LARGEST_DEFAULT_WINDOW = 200_000;
const SMALLEST_OLLAMA_WINDOW = 4096;
const LOAD_TIMEOUT_MS = 120_000;
const WITH_VISION = ['openai', 'anthropic', 'gemini', 'azure'];

const flag = z.boolean().optional();

async function loadedOllamaWindow(endpoint: Endpoint, model: string): Promise<number | undefined> {
  const schema = z.object({ models: z.array(z.object({ name: z.string(), context_length: size })) });
  const loaded = schema.safeParse(await endpoint.json('../api/ps').catch(() => undefined)).data?.models;
  return loaded?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
}

/** Ollama picks a window as it loads a model, far below the model's own, and silently cuts a prompt that is longer. */
const askOllama: Lookup = async (endpoint, model) => {
  const schema = z.object({
    capabilities: z.array(z.string()).optional(),
    parameters: z.string().optional(),
    remote_host: z.string().optional(),
    model_info: z.record(z.string(), size).optional().catch(undefined),
  });
  const shown = schema.safeParse(await endpoint.json('../api/show', { body: { model } }).catch(() => undefined)).data;
  const able = {
    seesImages: shown?.capabilities?.includes('vision'),
    callsTools: shown?.capabilities?.includes('tools'),
  };
  // A cloud model is never loaded here, and runs with its whole window.
  if (shown?.remote_host || /[:-]cloud$/.test(model) || new URL(endpoint.baseUrl).hostname === 'ollama.com') {
    const stated = Object.entries(shown?.model_info ?? {}).find(([key]) => key.endsWith('.context_length'));
    return { ...able, contextWindow: stated?.[1] ?? UNKNOWN_HOSTED_WINDOW };
  }
  let window = await loadedOllamaWindow(endpoint, model);
  if (!window) {
    // With no prompt, this only loads the model.
    await endpoint.json('../api/generate', { body: { model }, timeoutMs: LOAD_TIMEOUT_MS }).catch(() => undefined);
    window = await loadedOllamaWindow(endpoint, model);
  }
  const configured = /^num_ctx\s+(\d+)/m.exec(shown?.parameters ?? '')?.[1];
  return { ...able, contextWindow: window ?? Number(configured ?? SMALLEST_OLLAMA_WINDOW) };
};

const askLlamaCpp: Lookup = async (endpoint) => {
  const schema = z.object({
    default_generation_settings: z.object({ n_ctx: size }),
    modalities: z.object({ vision: flag }).optional(),
    chat_template_caps: z.object({ supports_tool_calls: flag }).optional(),
  });
  const props = schema.parse(await endpoint.json('../props'));
  return {
    contextWindow: props.default_generation_settings.n_ctx,
    seesImages: props.modalities?.vision,
    callsTools: props.chat_template_caps?.supports_tool_calls,
  };
};

const askLmStudio: Lookup = async (endpoint, model) => {
  const schema = z.object({
    data: z.array(z.object({ id: z.string(), type: z.string(), loaded_context_length: size })),
  });
  const find = async () => schema.parse(await endpoint.json('../api/v0/models')).data.find(({ id }) => id === model);
  let found = await find();
  if (found && !found.loaded_context_length) {
    // It loads a model at its first request, with a window far below the model's own.
    const body = { model, messages: [{ role: 'user', content: 'Hi' }], max_tokens: 1 };
    await endpoint.json('chat/completions', { body, timeoutMs: LOAD_TIMEOUT_MS }).catch(() => undefined);
    found = await find();
  }
  return { contextWindow: found?.loaded_context_length, seesImages: found?.type === 'vlm' };
};

const askModelList: Lookup = async (endpoint, model) => {
  const models = await listModels(endpoint);
  // OpenRouter lists no variant that only routes, such as `:nitro`.
  return models.find(({ id }) => id === model) ?? models.find(({ id }) => model.startsWith(`${id}:`)) ?? {};
};

/** Asked by name, it also knows an alias, which its list does not. */
const askAnthropic: Lookup = async (endpoint, model) => {
  const answer = await endpoint.json(`models/${encodeURIComponent(model)}`).catch(() => undefined);
  const contextWindow = z.object({ max_input_tokens: size }).safeParse(answer).data?.max_input_tokens;
  return contextWindow ? { contextWindow } : askModelList(endpoint, model);
};

/** A server is asked only when the user has said what it is. */
const LOOKUPS: Record<string, Lookup> = {
  ollama: askOllama,
  llamacpp: askLlamaCpp,
  lmstudio: askLmStudio,
  vllm: askModelList,
  openrouter: askModelList,
  anthropic: askAnthropic,
  groq: askModelList,
  kimi: askModelList,
};

export async function abilitiesOf(profile: Profile, endpoint: Endpoint): Promise<Abilities> {
  const listed = listingOf(profile)?.window;
  // A look-up that fails leaves the defaults; if the server is down, the first request says so.
  const found = listed ? undefined : await LOOKUPS[profile.provider]?.(endpoint, profile.model).catch(() => undefined);
  const known = listed ?? found?.contextWindow ?? (isHosted(profile) ? UNKNOWN_HOSTED_WINDOW : UNKNOWN_WINDOW);
  const wanted = profile.contextWindow ?? Math.min(known, LARGEST_DEFAULT_WINDOW);
  return {
    contextWindow: Math.min(wanted, found?.contextWindow ?? wanted),
    seesImages: profile.seesImages ?? found?.seesImages ?? WITH_VISION.includes(profile.provider),
    callsTools: profile.toolStyle ? profile.toolStyle === 'native' : (found?.callsTools ?? true),
    price: found?.price,
  };
}
