// Chat Completions has no field for reasoning, so servers have made up three. Each wants its own back.
import { z } from '../../lib/zod';

const text = z.string().nullish();
const detailSchema = z.looseObject({
  type: text,
  index: z.number().nullish(),
  text,
  summary: text,
  signature: text,
});
type Detail = z.infer<typeof detailSchema>;

export const reasoningSchema = z.object({
  /** DeepSeek, Kimi, Qwen and llama.cpp. */
  reasoning_content: text,
  /** Ollama, Groq and vLLM. */
  reasoning: text.catch(undefined),
  /** OpenRouter. */
  reasoning_details: z.array(detailSchema).nullish().catch(undefined),
});

/** The fields beyond OpenAI's that a server sent with a turn and wants back. */
export const chatReplaySchema = reasoningSchema.extend({
  /** Each call's `extra_content`, in order. */
  extras: z.array(z.unknown()).optional(),
});
export type ChatReplay = z.infer<typeof chatReplaySchema>;

const JOINED_FIELDS: Record<string, 'text' | 'summary' | undefined> = {
  'reasoning.text': 'text',
  'reasoning.summary': 'summary',
};

/** One block streams in fragments, and its signature, which comes last, holds only for the whole text. */
function addDetail(fragment: Detail, details: Detail[]): void {
  const last = details.at(-1);
  const field = JOINED_FIELDS[fragment.type ?? ''];
  const startsAnother = last?.signature && fragment.text;
  if (!field || !last || last.type !== fragment.type || last.index !== fragment.index || startsAnother) {
    details.push({ ...fragment });
    return;
  }
  const joined = (last[field] ?? '') + (fragment[field] ?? '');
  const given = Object.entries(fragment).filter(([, value]) => value !== null && value !== '');
  Object.assign(last, Object.fromEntries(given), { [field]: joined });
}

/** Gives the new words, which a server may have sent in two fields at once. */
export function addReasoning(delta: z.infer<typeof reasoningSchema>, replay: ChatReplay): string {
  const { reasoning_content: content, reasoning, reasoning_details: details } = delta;
  if (content != null) replay.reasoning_content = (replay.reasoning_content ?? '') + content;
  if (reasoning) replay.reasoning = (replay.reasoning ?? '') + reasoning;
  for (const fragment of details ?? []) {
    replay.reasoning_details ??= [];
    addDetail(fragment, replay.reasoning_details);
  }
  return content || reasoning || (details ?? []).map((detail) => detail.text ?? detail.summary).join('');
}

/** Beside details, the plain field only repeats them. */
export function replayOf({ reasoning, ...rest }: ChatReplay): ChatReplay | undefined {
  const replay = reasoning && !rest.reasoning_details ? { ...rest, reasoning } : rest;
  return Object.keys(replay).length > 0 ? replay : undefined;
}
