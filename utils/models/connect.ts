import OpenAI from 'openai';
import { ContextOverflow, type Message, type Model } from '../agent/model';
import type { Blobs } from '../protocol/blobs';
import type { Call } from '../protocol/events';
import { Failure, messageOf } from '../protocol/failure';
import type { Profile } from '../protocol/profiles';
import { tidyKey } from './address';
import { tidyAddress } from './presets';

function toChatMessage(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.call, content: message.text };
  const calls = message.calls.map(({ id, ...call }) => ({ id, type: 'function' as const, function: call }));
  return { role: 'assistant', content: message.text, ...(calls.length > 0 && { tool_calls: calls }) };
}

function explain(error: unknown, baseUrl: string): Failure {
  if (error instanceof OpenAI.APIConnectionError) {
    return new Failure(`Could not reach ${baseUrl}. Check the address, and that the server is running.`);
  }
  if (error instanceof OpenAI.AuthenticationError) {
    return new Failure('The server refused the key. Enter a valid one in Settings.');
  }
  if (/context.(length|size|window)/i.test(messageOf(error))) return new ContextOverflow(messageOf(error));
  return new Failure(`The model server failed: ${messageOf(error)}. Check the model in Settings.`);
}

export async function connectModel(profile: Profile, pastedKey: string | undefined, _blobs: Blobs): Promise<Model> {
  const key = tidyKey(pastedKey);
  const baseURL = tidyAddress(profile.baseUrl);
  const client = new OpenAI({
    baseURL,
    apiKey: key ?? 'absent',
    defaultHeaders: key ? {} : { Authorization: null },
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
  });
  return {
    name: profile.model,
    contextWindow: profile.contextWindow ?? 32_000,
    seesImages: false,
    async reply({ instructions, messages, tools }, signal, onProgress) {
      let text = '';
      let finished = false;
      const calls: Call[] = [];
      const usage = { input: 0, cached: 0, output: 0 };
      try {
        const stream = await client.chat.completions.create(
          {
            model: profile.model,
            messages: [{ role: 'system', content: instructions }, ...messages.map(toChatMessage)],
            ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: { ...tool } })) }),
            stream: true,
            stream_options: { include_usage: true },
          },
          { signal },
        );
        for await (const chunk of stream) {
          usage.input = chunk.usage?.prompt_tokens ?? usage.input;
          usage.output = chunk.usage?.completion_tokens ?? usage.output;
          const choice = chunk.choices[0];
          if (choice?.finish_reason) finished = choice.finish_reason !== 'length';
          text += choice?.delta.content ?? '';
          if (choice?.delta.content) onProgress({ draft: text });
          for (const delta of choice?.delta.tool_calls ?? []) {
            const call = calls[delta.index] ?? { id: delta.id || crypto.randomUUID(), name: '', arguments: '' };
            call.name ||= delta.function?.name ?? '';
            call.arguments += delta.function?.arguments ?? '';
            calls[delta.index] = call;
          }
        }
      } catch (error) {
        signal.throwIfAborted();
        throw explain(error, baseURL);
      }
      signal.throwIfAborted();
      if (!finished) throw new Failure("The model's reply was cut off. Send a message to try again.");
      return { text, calls, usage };
    },
  };
}
