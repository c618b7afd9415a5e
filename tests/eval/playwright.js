// The same tasks through Playwright MCP with its default settings, in the plainest agent loop.
import { join } from 'node:path';
import OpenAI from 'openai';
import { obtainBrowser } from '../../cli/browser/obtain';
import { messageOf } from '../../utils/lib/failure';
import { requireNpmPackages } from '../support/packages.js';
import { ORIGIN, saveReplies } from './calls.js';
import { faultsOf } from './judge.js';

const INSTRUCTIONS =
  'You do tasks on web pages for the user, with tools. You may send several calls at once. When you are done, answer briefly, with no call.';
const MOST_REPLIES = 100;

/** As `attempt`, for a task that needs one tab and hands over no file. */
export async function attemptWithPlaywright({ name, app, host, task }, { model, savedCalls }) {
  requireNpmPackages(join(import.meta.dirname, '../bench'));
  const { withPlaywrightMcp } = await import('../bench/peers.js');
  const before = await app.facts();
  const { replies, usage, ms } = await withPlaywrightMcp(
    await obtainBrowser('chromium'),
    (call, tools) => converse(model, call, tools, app.url(task.path, host), task.text),
    [host],
  );
  const origin = app.url('', host);
  if (savedCalls) saveReplies(savedCalls, task, JSON.parse(JSON.stringify(replies).replaceAll(origin, ORIGIN)));
  const answer = typeof replies.at(-1) === 'string' ? replies.at(-1) : undefined;
  const faults =
    answer === undefined
      ? ['it gave no answer']
      : faultsOf(task, { before, after: await app.facts(), answer, files: [] });
  const counts = { steps: replies.length, replies: replies.length, usable: replies.length, cards: 0 };
  return { id: task.id, application: name, passed: faults.length === 0, faults, answer, ...counts, usage, ms };
}

async function converse({ profile, key }, call, offered, url, task) {
  const client = new OpenAI({ baseURL: profile.baseUrl, apiKey: key || 'none' });
  const tools = offered.map(({ name, description, inputSchema }) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  }));
  await call('browser_navigate', { url });
  const start = performance.now();
  // Errand's model gets the first view for nothing too.
  const messages = [
    { role: 'system', content: INSTRUCTIONS },
    { role: 'user', content: `${task}\n\n${await call('browser_snapshot', {})}` },
  ];
  const replies = [];
  const usage = { input: 0, cached: 0, output: 0 };
  while (replies.length < MOST_REPLIES && typeof replies.at(-1) !== 'string') {
    const completion = await client.chat.completions
      .stream({ model: profile.model, tools, messages, stream_options: { include_usage: true } })
      .finalChatCompletion();
    usage.input += completion.usage.prompt_tokens;
    usage.output += completion.usage.completion_tokens;
    const { message } = completion.choices[0];
    messages.push({
      role: 'assistant',
      content: message.content,
      ...(message.tool_calls?.length && { tool_calls: message.tool_calls }),
    });
    const made = [];
    for (const { id, function: wanted } of message.tool_calls ?? []) {
      const perform = async () => {
        made.push([wanted.name, JSON.parse(wanted.arguments)]);
        return call(...made.at(-1));
      };
      messages.push({ role: 'tool', tool_call_id: id, content: await perform().catch(messageOf) });
    }
    replies.push(message.tool_calls?.length ? made : (message.content ?? ''));
  }
  return { replies, usage, ms: performance.now() - start };
}
