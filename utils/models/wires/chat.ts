// Chat Completions, in all the dialects of the servers that offer it.

import { parseJson } from '../../lib/text';
import { z } from '../../lib/zod';
import type { Call } from '../../protocol/events';
import { brokenStream, refusal } from '../errors';
import { addReasoning, type ChatReplay, reasoningSchema, replayOf } from './chat-reasoning';
import { chatRequest } from './chat-request';
import type { Output } from './output';
import type { Counts, RawReply, Target, Wire } from './wire';

const text = z.string().nullish();
const count = z.number().nonnegative().nullish().catch(undefined);

const usageSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
  prompt_cache_hit_tokens: count,
  cached_tokens: count,
  cost: count,
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: count }).nullish(),
});

const callDeltaSchema = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});

const deltaSchema = reasoningSchema.extend({
  content: z.union([text, z.array(z.object({ text })).transform((parts) => parts.map((part) => part.text).join(''))]),
  refusal: text,
  tool_calls: z.array(callDeltaSchema).nullish(),
});

const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        delta: deltaSchema.nullish(),
        /** From a server that ignores `stream`. */
        message: deltaSchema.nullish(),
        finish_reason: text,
        usage: usageSchema.nullish(),
      }),
    )
    .nullish(),
  usage: usageSchema.nullish(),
});

type CallDelta = z.infer<typeof callDeltaSchema>;
type DraftCall = Call & { index: CallDelta['index']; extra?: unknown };

function countsOf(usage: z.infer<typeof usageSchema>): Counts {
  const input = usage.prompt_tokens ?? 0;
  // With the user's own key for a provider, OpenRouter's cost is only its fee.
  const upstream = usage.is_byok ? usage.cost_details?.upstream_inference_cost : 0;
  return {
    input,
    cached: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? 0,
    cacheWritten: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
    // Gemini counts thinking in the total alone.
    output: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input),
    dollars: usage.cost == null || upstream == null ? undefined : usage.cost + upstream,
  };
}

/** `index` may be absent or always 0, and `id` empty or repeated, so a name after whole arguments also opens a call. */
function callFor(delta: CallDelta, calls: DraftCall[]): DraftCall {
  const open = calls.findLast(({ index }) => delta.index == null || index === delta.index);
  const hasOtherId = delta.id && open?.id && delta.id !== open.id;
  const isNext = delta.function?.name && open?.name && (hasOtherId || followsWholeCall(delta, open));
  if (open && !isNext) return open;
  const call = { index: delta.index, id: '', name: '', arguments: '' };
  calls.push(call);
  return call;
}

function followsWholeCall(delta: CallDelta, open: Call): boolean {
  const { name, arguments: given } = delta.function ?? {};
  const isSentAgain = delta.id && delta.id === open.id && name === open.name && [given, '{}'].includes(open.arguments);
  return Boolean(given) && !isSentAgain && parseJson(open.arguments) !== undefined;
}

function addCallDelta(delta: CallDelta, calls: DraftCall[], output: Output): void {
  const call = callFor(delta, calls);
  const given = delta.function?.arguments ?? '';
  const piece = typeof given === 'string' ? given : JSON.stringify(given);
  output.add('call', call.name ? piece : (delta.function?.name ?? '') + piece);
  output.countCalls(calls.length);
  call.id ||= delta.id ?? '';
  call.name ||= delta.function?.name ?? '';
  call.arguments += piece;
  call.extra ??= delta.extra_content;
}

function flawOf(finish: string): RawReply['flaw'] {
  if (finish === 'content_filter') throw refusal();
  if (finish === 'error' || finish === 'insufficient_system_resource') throw brokenStream();
  if (finish === 'length') return 'cut';
  return /malformed/i.test(finish) ? 'garbled' : undefined;
}

export function chatWire(target: Target): Wire {
  return async (prompt, exchange) => {
    const request = await chatRequest(prompt, target, exchange.concessions);
    const events = target.endpoint.stream(exchange, (client, options) =>
      client.chat.completions.create(request, options),
    );
    const calls: DraftCall[] = [];
    const replay: ChatReplay = {};
    const { output } = exchange;
    let finish: string | undefined;

    for await (const event of events) {
      if (event === '[DONE]') {
        finish ??= 'stop';
        break;
      }
      const chunk = chunkSchema.parse(event);
      const choice = chunk.choices?.[0];
      const usage = chunk.usage ?? choice?.usage;
      if (usage) output.counts = countsOf(usage);
      finish = choice?.finish_reason || finish;
      const delta = choice?.delta ?? choice?.message;
      if (!delta) continue;
      output.add('reasoning', addReasoning(delta, replay));
      output.add('text', delta.content || delta.refusal);
      for (const callDelta of delta.tool_calls ?? []) addCallDelta(callDelta, calls, output);
    }

    if (!finish) throw brokenStream();
    if (calls.some(({ extra }) => extra)) replay.extras = calls.map(({ extra }) => extra ?? null);
    return {
      text: output.text,
      calls: calls.map((call) => ({ id: call.id, name: call.name, arguments: call.arguments })),
      flaw: flawOf(finish),
      replay: replayOf(replay),
    };
  };
}
