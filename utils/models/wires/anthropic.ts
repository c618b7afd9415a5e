// Anthropic's Messages protocol.
import { parseJson } from '../../lib/text';
import { z } from '../../lib/zod';
import { brokenStream, refusal, ServerError } from '../errors';
import { anthropicRequest, blockSchema } from './anthropic-request';
import type { Counts, RawReply, Target, Wire } from './wire';

const piece = z.string().optional();
const count = z.number().nonnegative().nullish();
const usageSchema = z.object({
  input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens: count,
});
type Usage = z.infer<typeof usageSchema>;

const deltaSchema = z.object({
  text: piece,
  thinking: piece,
  signature: piece,
  partial_json: piece,
  stop_reason: z.string().nullish(),
});

const eventSchema = z.object({
  type: z.string(),
  index: z.number().default(0),
  message: z.object({ usage: usageSchema.nullish() }).optional(),
  content_block: blockSchema.optional(),
  delta: deltaSchema.optional(),
  usage: usageSchema.nullish(),
});

interface Draft {
  block: z.infer<typeof blockSchema>;
  json: string;
}

function addDelta(draft: Draft, delta: z.infer<typeof deltaSchema>): void {
  draft.json += delta.partial_json ?? '';
  for (const field of ['text', 'thinking', 'signature'] as const) {
    if (delta[field] !== undefined) draft.block[field] = (draft.block[field] ?? '') + delta[field];
  }
}

/** Each report is a running total, and may leave out what an earlier one gave. */
function merged(earlier: Usage, later: Usage): Usage {
  const fields = usageSchema.keyof().options;
  return Object.fromEntries(fields.map((field) => [field, Math.max(earlier[field] ?? 0, later[field] ?? 0)]));
}

function countsOf(usage: Usage): Counts {
  const cached = usage.cache_read_input_tokens ?? 0;
  const cacheWritten = usage.cache_creation_input_tokens ?? 0;
  const input = (usage.input_tokens ?? 0) + cached + cacheWritten;
  return { input, cached, cacheWritten, output: usage.output_tokens ?? 0 };
}

const textOf = (drafts: Iterable<Draft>) => Array.from(drafts, ({ block }) => block.text ?? '').join('');

function replyOf(drafts: Draft[], stop: string): RawReply {
  if (stop === 'refusal') throw refusal();
  if (stop === 'model_context_window_exceeded') throw new ServerError(stop);
  const blocks = drafts
    .filter(({ block }) => block.type !== 'text' || block.text?.trim())
    .map(({ block, json }) => (json ? { ...block, input: parseJson(json) ?? {} } : block));
  return {
    text: textOf(drafts),
    calls: drafts
      .filter(({ block }) => block.type === 'tool_use')
      .map(({ block, json }) => ({
        id: block.id ?? '',
        name: block.name ?? '',
        arguments: json || JSON.stringify(block.input ?? {}),
      })),
    flaw: stop === 'max_tokens' || stop === 'pause_turn' ? 'cut' : undefined,
    replay: blocks.some(({ type }) => type.endsWith('thinking')) ? blocks : undefined,
  };
}

export function anthropicWire(target: Target): Wire {
  return async (prompt, exchange) => {
    const request = await anthropicRequest(prompt, target, exchange.concessions);
    const events = target.endpoint.stream(exchange, (client, options) =>
      client.post('/messages', { ...request, ...options }),
    );
    const drafts = new Map<number, Draft>();
    const { output } = exchange;
    let reported: Usage = {};
    let calls = 0;
    let stop = 'end_turn';

    for await (const data of events) {
      const { type, index, content_block: block, delta, message, usage = message?.usage } = eventSchema.parse(data);
      if (type === 'message_stop') return replyOf([...drafts.values()], stop);
      if (usage) {
        reported = merged(reported, usage);
        output.counts = countsOf(reported);
      }
      if (block) {
        drafts.set(index, { block, json: '' });
        output.add('call', block.name);
        if (block.type === 'tool_use') output.countCalls(++calls);
      }
      stop = delta?.stop_reason ?? stop;
      const draft = drafts.get(index);
      if (type !== 'content_block_delta' || !draft || !delta) continue;
      addDelta(draft, delta);
      output.add('text', delta.text);
      output.add('reasoning', delta.thinking);
      output.add('call', delta.partial_json);
    }
    throw brokenStream();
  };
}
