import { Failure } from '../protocol/failure';
import { z } from '../protocol/zod';
import type { Endpoint } from './endpoint';

const NOT_FOR_CHAT = /embed|whisper|tts|dall-e|moderation|rerank|transcribe|realtime|imagen|gpt-image/i;

const size = z.int().positive().optional().catch(undefined);
const listSchema = z.object({
  data: z
    .array(
      z.object({
        id: z.string(),
        context_length: size,
        max_model_len: size,
        architecture: z
          .object({ input_modalities: z.array(z.string()) })
          .optional()
          .catch(undefined),
      }),
    )
    // Ollama's list is null until a model is pulled.
    .nullable(),
});

/** The server's chat models, by name. */
export async function listModels(endpoint: Endpoint) {
  const list = listSchema.safeParse(await endpoint.json('models')).data;
  if (!list)
    throw new Failure(
      `The server at ${endpoint.baseUrl} gave no list of models. Check the address, or type the model's name.`,
    );
  return (list.data ?? [])
    .filter(({ id }) => !NOT_FOR_CHAT.test(id))
    .map((model) => ({
      id: model.id.replace(/^models\/(?=gem)/, ''),
      contextWindow: model.context_length ?? model.max_model_len,
      seesImages: model.architecture?.input_modalities.includes('image'),
    }))
    .sort((a, b) => a.id.localeCompare(b.id));
}
