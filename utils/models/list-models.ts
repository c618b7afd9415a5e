import { msg, UserFailure } from '../i18n/messages';
import type { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import type { Endpoint } from './endpoint';

const NOT_FOR_CHAT = /embed|whisper|tts|dall-e|moderation|rerank|transcribe|realtime|imagen|gpt-image/i;

/** A number of tokens, if the server gave a sensible one. */
export const size = z.int().positive().optional().catch(undefined);
/** OpenRouter's dollars for a token, as text. A price that varies is -1. */
const rate = z.coerce
  .number()
  .nonnegative()
  .transform((dollars) => dollars * 1e6);
const priceSchema = z
  .object({ prompt: rate, completion: rate })
  .transform(({ prompt, completion }) => ({ input: prompt, cached: prompt, output: completion }));
const listSchema = z.object({
  data: z
    .array(
      z.object({
        id: z.string(),
        context_length: size,
        max_model_len: size,
        context_window: size,
        max_input_tokens: size,
        pricing: priceSchema.optional().catch(undefined),
        architecture: z
          .object({ input_modalities: z.array(z.string()) })
          .optional()
          .catch(undefined),
      }),
    )
    // Ollama's list is null until a model is pulled.
    .nullable(),
});

export const noListAt = (baseUrl: string): Failure => new UserFailure(msg('noModelList', baseUrl));

/** The server's chat models, by name. */
export async function listModels(endpoint: Endpoint) {
  const list = listSchema.safeParse(await endpoint.json('models')).data;
  if (!list) throw noListAt(endpoint.baseUrl);
  return (list.data ?? [])
    .filter(({ id }) => !NOT_FOR_CHAT.test(id))
    .map((model) => ({
      id: model.id.replace(/^models\/(?=gem)/, ''),
      contextWindow: model.context_length ?? model.max_model_len ?? model.context_window ?? model.max_input_tokens,
      price: model.pricing,
      seesImages: model.architecture?.input_modalities.includes('image'),
    }))
    .sort((a, b) => a.id.localeCompare(b.id));
}
