import type Anthropic from '@anthropic-ai/sdk';
import type { ChatMessage, Prompt } from '../../agent/model';
import { z } from '../../lib/zod';
import type { Blobs } from '../../protocol/blobs';
import type { Concession } from '../concessions';
import { type AssistantMessage, argumentsOf, base64Of, hasCalls, NOTHING, type ToolMessage } from './history';
import type { Target } from './wire';

type Block = Anthropic.Beta.BetaContentBlockParam;
type Turn = { role: 'user' | 'assistant'; content: Block[] };

/** Loose, because blocks are sent back with every field that they came with. */
export const blockSchema = z.looseObject({
  type: z.string(),
  id: z.string().optional(),
  name: z.string().optional(),
  text: z.string().optional(),
  thinking: z.string().optional(),
  signature: z.string().optional(),
});

export const MAX_OUTPUT = 16_000;
const CACHED = { type: 'ephemeral' } as const;

/** Another provider's ids may hold characters that are refused here. */
const safeId = (id: string) => id.replace(/[^\w-]/g, '_');
const textBlock = (text: string) => ({ type: 'text' as const, text: text.trim() ? text : NOTHING });

function assistantBlocks(message: AssistantMessage): Block[] {
  const blocks = z.array(blockSchema).safeParse(message.opaque?.data).data;
  const ids = blocks?.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
  if (ids && hasCalls(message, ids)) return blocks as Block[];

  const calls = message.calls.map((call): Block => {
    return { type: 'tool_use', id: safeId(call.id), name: call.name, input: argumentsOf(call) };
  });
  return message.text.trim() || calls.length === 0 ? [textBlock(message.text), ...calls] : calls;
}

async function resultBlock({ call, text, failed, images }: ToolMessage, blobs: Blobs): Promise<Block> {
  const pictures = images.map(async (image) => {
    const media_type = image.type as Anthropic.Base64ImageSource['media_type'];
    return { type: 'image', source: { type: 'base64', media_type, data: await base64Of(image, blobs) } } as const;
  });
  const content = [textBlock(text), ...(await Promise.all(pictures))];
  return { type: 'tool_result', tool_use_id: safeId(call), is_error: failed, content };
}

async function turnOf(message: ChatMessage, blobs: Blobs): Promise<Turn> {
  if (message.role === 'assistant') return { role: 'assistant', content: assistantBlocks(message) };
  const block = message.role === 'tool' ? await resultBlock(message, blobs) : textBlock(message.text);
  return { role: 'user', content: [block] };
}

/** Joins neighbours of one role, so that a turn's results all open the next user message. */
async function turnsOf(messages: ChatMessage[], blobs: Blobs): Promise<Turn[]> {
  const turns: Turn[] = [];
  for (const message of messages) {
    const turn = await turnOf(message, blobs);
    const last = turns.at(-1);
    if (last?.role === turn.role) last.content.push(...turn.content);
    else turns.push(turn);
  }
  return turns;
}

/** Leaves thinking, temperature and `tool_choice` at the model's defaults: newer models refuse anything else. */
export async function anthropicRequest(prompt: Prompt, target: Target, concessions: ReadonlySet<Concession>) {
  const dropsThinking = concessions.has('drop-stale-thinking');
  const body: Anthropic.Beta.MessageCreateParamsStreaming = {
    model: target.model,
    max_tokens: target.maxOutput ?? MAX_OUTPUT,
    // The first mark outlasts a compaction; the second moves along with the conversation.
    system: [{ type: 'text', text: prompt.instructions, cache_control: CACHED }],
    cache_control: CACHED,
    messages: await turnsOf(prompt.messages, target.blobs),
    tools: prompt.tools.map(({ parameters, ...tool }) => ({
      ...tool,
      input_schema: { ...parameters, type: 'object' },
    })),
    thinking: dropsThinking
      ? { type: 'adaptive', block_binding: { prefix_mismatch_behavior: 'drop_block' } }
      : undefined,
    output_config: target.effort && !concessions.has('no-effort') ? { effort: target.effort } : undefined,
    stream: true,
  };
  return { body, headers: dropsThinking ? { 'anthropic-beta': 'thinking-binding-controls-2026-08-01' } : {} };
}
