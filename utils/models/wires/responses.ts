// OpenAI's Responses protocol, with nothing stored on the server.
import type OpenAI from 'openai';
import { toResponseInputItems } from 'openai/lib/responses/ResponseInputItems';
import type { ChatMessage, Prompt } from '../../agent/model';
import { z } from '../../lib/zod';
import type { Blobs } from '../../protocol/blobs';
import type { Concession } from '../concessions';
import { brokenStream, refusal, ServerError } from '../errors';
import { type AssistantMessage, argumentsOf, dataUrlOf, hasCalls, NOTHING, type ToolMessage } from './history';
import type { Counts, RawReply, Target, Wire } from './wire';

type InputItem = OpenAI.Responses.ResponseInputItem;

/** Loose, because items are sent back with every field that they came with. */
const itemSchema = z.looseObject({
  type: z.string(),
  call_id: z.string().optional(),
  name: z.string().optional(),
  arguments: z.string().optional(),
  content: z.array(z.looseObject({ text: z.string().optional(), refusal: z.string().optional() })).nullish(),
});
type Item = z.infer<typeof itemSchema>;

const count = z.number().nonnegative().catch(0);
const responseSchema = z.object({
  output: z.array(itemSchema).nullish(),
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: z.string().optional() }).nullish(),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .nullish(),
});

const typed = z.object({ type: z.string() });
const deltaEvent = z.object({ delta: z.string() });
const DELTAS: Record<string, 'text' | 'reasoning' | 'call' | undefined> = {
  'response.output_text.delta': 'text',
  'response.refusal.delta': 'text',
  'response.reasoning_text.delta': 'reasoning',
  'response.reasoning_summary_text.delta': 'reasoning',
  'response.function_call_arguments.delta': 'call',
};
const isCall = (item: { type: string }) => item.type === 'function_call';

function assistantItems(message: AssistantMessage): InputItem[] {
  const items = z.array(itemSchema).safeParse(message.opaque?.data).data;
  const ids = items?.filter(isCall).map((item) => item.call_id);
  if (ids && hasCalls(message, ids)) return toResponseInputItems(items as InputItem[]);

  const calls = message.calls.map((call): InputItem => {
    return { type: 'function_call', call_id: call.id, name: call.name, arguments: JSON.stringify(argumentsOf(call)) };
  });
  return message.text ? [{ type: 'message', role: 'assistant', content: message.text }, ...calls] : calls;
}

async function resultItem({ call, text, images }: ToolMessage, blobs: Blobs): Promise<InputItem> {
  const urls = await Promise.all(images.map((image) => dataUrlOf(image, blobs)));
  const pictures = urls.map((url) => ({ type: 'input_image' as const, image_url: url }));
  const output = pictures.length > 0 ? [{ type: 'input_text' as const, text }, ...pictures] : text || NOTHING;
  return { type: 'function_call_output', call_id: call, output };
}

async function itemsOf(message: ChatMessage, blobs: Blobs): Promise<InputItem[]> {
  if (message.role === 'assistant') return assistantItems(message);
  return [message.role === 'tool' ? await resultItem(message, blobs) : { role: 'user', content: message.text }];
}

async function requestOf(
  prompt: Prompt,
  target: Target,
  concessions: ReadonlySet<Concession>,
): Promise<OpenAI.Responses.ResponseCreateParamsStreaming> {
  const input = await Promise.all(prompt.messages.map((message) => itemsOf(message, target.blobs)));
  return {
    model: target.model,
    instructions: prompt.instructions,
    input: input.flat(),
    // Strict is the default here, and would make every optional argument required.
    tools: prompt.tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
    max_output_tokens: target.maxOutput,
    reasoning: target.effort && !concessions.has('no-effort') ? { effort: target.effort } : undefined,
    // With nothing stored, reasoning lasts only if it comes along.
    include: concessions.has('no-include') ? undefined : ['reasoning.encrypted_content'],
    store: false,
    stream: true,
  };
}

function countsOf({ usage }: z.infer<typeof responseSchema>): Counts | undefined {
  if (!usage) return undefined;
  return {
    input: usage.input_tokens,
    cached: usage.input_tokens_details?.cached_tokens ?? 0,
    cacheWritten: usage.input_tokens_details?.cache_write_tokens ?? 0,
    output: usage.output_tokens,
  };
}

function replyOf(items: Item[], { incomplete_details }: z.infer<typeof responseSchema>): RawReply {
  if (incomplete_details?.reason === 'content_filter') throw refusal();
  const parts = items.flatMap((item) => (item.type === 'message' ? (item.content ?? []) : []));
  return {
    text: parts.map((part) => part.text ?? part.refusal).join(''),
    calls: items
      .filter(isCall)
      .map((item) => ({ id: item.call_id ?? '', name: item.name ?? '', arguments: item.arguments ?? '' })),
    replay: items,
  };
}

export function responsesWire(target: Target): Wire {
  return async (prompt, exchange) => {
    const request = await requestOf(prompt, target, exchange.concessions);
    const events = target.endpoint.stream(exchange, (client, options) => client.responses.create(request, options));
    const items: Item[] = [];
    const { output } = exchange;
    const calls = { added: 0, done: 0 };

    for await (const event of events) {
      const type = typed.safeParse(event).data?.type ?? '';
      const kind = DELTAS[type];
      if (kind) output.add(kind, deltaEvent.parse(event).delta);
      if (type === 'response.output_item.added' && isCall(z.object({ item: typed }).parse(event).item)) {
        output.countCalls(++calls.added);
      }
      if (type === 'response.output_item.done') {
        const { item } = z.object({ item: itemSchema }).parse(event);
        items.push(item);
        // Some servers send a call whole.
        if (calls.added === 0) output.add('call', item.arguments);
        if (isCall(item)) output.countCalls(++calls.done);
      }
      if (type === 'response.completed' || type === 'response.incomplete' || type === 'response.failed') {
        const { response } = z.object({ response: responseSchema }).parse(event);
        output.counts = countsOf(response);
        if (type === 'response.failed') throw new ServerError(response.error);
        // Azure may seal its reasoning only here.
        const sealed = (item: Item) => response.output?.find((each) => each.encrypted_content && each.id === item.id);
        const whole = items.length > 0 ? items.map((item) => sealed(item) ?? item) : response.output;
        const reply = replyOf(whole ?? [], response);
        return type === 'response.incomplete' ? { ...reply, flaw: 'cut' } : reply;
      }
    }
    throw brokenStream();
  };
}
