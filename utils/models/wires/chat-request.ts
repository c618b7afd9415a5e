import type OpenAI from 'openai';
import type { ChatMessage, Prompt, ToolSpec } from '../../agent/model';
import { isRecord } from '../../lib/text';
import type { BlobRef, Blobs } from '../../protocol/blobs';
import type { Concession } from '../concessions';
import { chatReplaySchema } from './chat-reasoning';
import { type AssistantMessage, argumentsOf, dataUrlOf, NOTHING } from './history';
import type { Target } from './wire';

type Turn = OpenAI.ChatCompletionMessageParam;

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
    ...(concessions.has('reasoning-text') && { reasoning_content: reasoning.reasoning_content || ' ' }),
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

function functionOf(
  { parameters, ...tool }: ToolSpec,
  concessions: ReadonlySet<Concession>,
): OpenAI.ChatCompletionTool {
  const isEmpty = !isRecord(parameters.properties) || Object.keys(parameters.properties).length === 0;
  return {
    type: 'function',
    function: isEmpty && concessions.has('no-empty-parameters') ? tool : { ...tool, parameters },
  };
}

/** Sends no temperature, stop words, `tool_choice` or `strict`: each is refused by some server. */
export async function chatRequest(
  { instructions, messages, tools, replySchema }: Prompt,
  { model, blobs, maxOutput, effort, needsCacheMark }: Target,
  concessions: ReadonlySet<Concession>,
): Promise<OpenAI.ChatCompletionCreateParamsStreaming> {
  const wantedEffort = concessions.has('no-effort') ? undefined : effort;
  return {
    model,
    messages: [{ role: 'system', content: instructions }, ...(await turnsOf(messages, blobs, concessions))],
    tools: tools.length > 0 ? tools.map((tool) => functionOf(tool, concessions)) : undefined,
    response_format: replySchema && { type: 'json_schema', json_schema: { name: 'call', schema: replySchema } },
    stream: true,
    stream_options: concessions.has('no-stream-options') ? undefined : { include_usage: true },
    reasoning_effort: concessions.has('no-reasoning') ? 'none' : wantedEffort,
    // Only local servers get a cap, and Ollama reads no other name for it.
    max_tokens: maxOutput,
    ...(needsCacheMark && { cache_control: { type: 'ephemeral' } }),
  };
}
