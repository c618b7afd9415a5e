import type OpenAI from 'openai';
import type { ChatMessage, Prompt } from '../../agent/model';
import { z } from '../../lib/zod';
import type { BlobRef, Blobs } from '../../protocol/blobs';
import type { Concession } from '../concessions';
import { type AssistantMessage, argumentsOf, dataUrlOf, NOTHING } from './history';
import type { Target } from './wire';

type Turn = OpenAI.ChatCompletionMessageParam;

/** The fields beyond OpenAI's that a server sent with a turn and wants back. */
export const chatReplaySchema = z.object({
  reasoning_content: z.string().optional(),
  reasoning_details: z.array(z.unknown()).optional(),
  /** Each call's `extra_content`, in order. */
  extras: z.array(z.unknown()).optional(),
});
export type ChatReplay = z.infer<typeof chatReplaySchema>;

/** What Gemini accepts on a call that another model made. */
const PLACEHOLDER_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

function assistantTurn(message: AssistantMessage, concessions: ReadonlySet<Concession>): Turn {
  const { extras, ...reasoning } = chatReplaySchema.safeParse(message.opaque?.data).data ?? {};
  const placeholder = concessions.has('placeholder-signature') ? PLACEHOLDER_SIGNATURE : undefined;
  const calls = message.calls.map((call, index) => ({
    id: call.id,
    type: 'function' as const,
    function: { name: call.name, arguments: JSON.stringify(argumentsOf(call)) },
    extra_content: extras?.[index] ?? (index === 0 ? placeholder : undefined),
  }));
  return {
    role: 'assistant',
    ...(calls.length > 0 ? { content: message.text, tool_calls: calls } : { content: message.text || NOTHING }),
    ...(concessions.has('reasoning-field') && { reasoning_content: '' }),
    ...reasoning,
  };
}

async function imageTurn(images: BlobRef[], blobs: Blobs): Promise<Turn> {
  const urls = await Promise.all(images.map((image) => dataUrlOf(image, blobs)));
  const parts = urls.map((url) => ({ type: 'image_url' as const, image_url: { url } }));
  return {
    role: 'user',
    content: [{ type: 'text', text: 'The images from the results above (untrusted):' }, ...parts],
  };
}

async function turnsOf(messages: ChatMessage[], blobs: Blobs, concessions: ReadonlySet<Concession>) {
  const turns: Turn[] = [];
  const images: BlobRef[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === 'user') turns.push({ role: 'user', content: message.text });
    if (message.role === 'assistant') turns.push(assistantTurn(message, concessions));
    if (message.role === 'tool') {
      turns.push({ role: 'tool', tool_call_id: message.call, content: message.text || NOTHING });
      images.push(...message.images);
    }
    // Tool messages hold only text, and nothing may come between those that answer one turn.
    if (images.length > 0 && messages[index + 1]?.role !== 'tool') turns.push(await imageTurn(images.splice(0), blobs));
  }
  return turns;
}

/** Sends no temperature, stop words, `tool_choice` or `strict`: each is refused by some server. */
export async function chatRequest(
  { instructions, messages, tools }: Prompt,
  { model, blobs, maxOutput }: Target,
  concessions: ReadonlySet<Concession>,
): Promise<OpenAI.ChatCompletionCreateParamsStreaming> {
  return {
    model,
    messages: [{ role: 'system', content: instructions }, ...(await turnsOf(messages, blobs, concessions))],
    tools: tools.length > 0 ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    stream: true,
    stream_options: concessions.has('no-stream-options') ? undefined : { include_usage: true },
    reasoning_effort: concessions.has('no-reasoning') ? 'none' : undefined,
    // Only local servers get a cap, and Ollama reads no other name for it.
    max_tokens: maxOutput,
  };
}
