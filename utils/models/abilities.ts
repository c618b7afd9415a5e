// What a model can take: from the user's overrides, its own server, the price table, or else a default.

import { z } from '../lib/zod';
import type { Profile } from '../protocol/profiles';
import type { Endpoint } from './endpoint';
import { listModels, size } from './list-models';
import { listingOf } from './prices';

export interface Abilities {
  contextWindow: number;
  seesImages: boolean;
  callsTools: boolean;
}

type Lookup = (endpoint: Endpoint, model: string) => Promise<Partial<Abilities>>;

const UNKNOWN_WINDOW = 32_000;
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
  const schema = z.object({ capabilities: z.array(z.string()).optional(), parameters: z.string().optional() });
  const shown = schema.safeParse(await endpoint.json('../api/show', { body: { model } }).catch(() => undefined)).data;
  let window = await loadedOllamaWindow(endpoint, model);
  if (!window) {
    // With no prompt, this only loads the model.
    await endpoint.json('../api/generate', { body: { model }, timeoutMs: LOAD_TIMEOUT_MS }).catch(() => undefined);
    window = await loadedOllamaWindow(endpoint, model);
  }
  const configured = /^num_ctx\s+(\d+)/m.exec(shown?.parameters ?? '')?.[1];
  return {
    contextWindow: window ?? Number(configured ?? SMALLEST_OLLAMA_WINDOW),
    seesImages: shown?.capabilities?.includes('vision'),
    callsTools: shown?.capabilities?.includes('tools'),
  };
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
  const found = schema.parse(await endpoint.json('../api/v0/models')).data.find(({ id }) => id === model);
  return { contextWindow: found?.loaded_context_length, seesImages: found?.type === 'vlm' };
};

const askModelList: Lookup = async (endpoint, model) =>
  (await listModels(endpoint)).find(({ id }) => id === model) ?? {};

/** A server is asked only when the user has said what it is. */
const LOOKUPS: Record<string, Lookup> = {
  ollama: askOllama,
  llamacpp: askLlamaCpp,
  lmstudio: askLmStudio,
  vllm: askModelList,
  openrouter: askModelList,
};

export async function abilitiesOf(profile: Profile, endpoint: Endpoint): Promise<Abilities> {
  // A look-up that fails leaves the defaults; if the server is down, the first request says so.
  const found = await LOOKUPS[profile.provider]?.(endpoint, profile.model).catch(() => undefined);
  const known = found?.contextWindow ?? listingOf(profile)?.window ?? UNKNOWN_WINDOW;
  const wanted = profile.contextWindow ?? Math.min(known, LARGEST_DEFAULT_WINDOW);
  return {
    contextWindow: Math.min(wanted, found?.contextWindow ?? wanted),
    seesImages: profile.seesImages ?? found?.seesImages ?? WITH_VISION.includes(profile.provider),
    callsTools: profile.toolStyle ? profile.toolStyle === 'native' : (found?.callsTools ?? true),
  };
}
