// The real loop, limits and model adapters, against a server that bills every attempt.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { askModel } from '../../../utils/agent/ask-model';
import { runAgent } from '../../../utils/agent/loop';
import { RunLimits } from '../../../utils/agent/run-limits';
import { conditionsFor } from '../../../utils/agent/stop-conditions';
import { Conversation } from '../../../utils/host/conversations/conversation';
import { totalUsage } from '../../../utils/journal/usage';
import { z } from '../../../utils/lib/zod';
import { limitsSchema } from '../../../utils/protocol/settings';
import { CLICK, STREAMS } from '../../support/model-streams.js';
import { reject, TOOLS, talkTo, unlisted } from '../models/harness.js';

const LIMITS = limitsSchema.parse({});
const INPUT = 100;
/** With the dollars that each server charges for a million tokens in and out. The last four are in no table. */
const MODELS = [
  ['openai', 'gpt-6-astra', 'responses', 10, 50],
  ['anthropic', 'claude-opus-5-5', 'anthropic', 4, 20],
  ['anthropic', 'claude-next', 'anthropic', 10, 50],
  ['gemini', 'gemini-next', 'chat', 4, 30],
  ['qwen', 'qwen-max', 'chat', 10, 50],
  ['azure', 'mine', 'responses', 5, 50],
];

function replyOf(protocol, fate, tokens) {
  const usage = {
    chat: { prompt_tokens: INPUT, completion_tokens: tokens },
    responses: { input_tokens: INPUT, output_tokens: tokens },
    anthropic: { input_tokens: INPUT, output_tokens: tokens },
  }[protocol];
  if (fate === 'whole') return STREAMS[protocol]({ calls: [CLICK], usage });
  if (fate === 'empty') return STREAMS[protocol]({ usage });
  if (fate === 'cut')
    return STREAMS[protocol]({ say: 'I', usage, finish: 'length', end: 'incomplete', stop: 'max_tokens' });
  const events = STREAMS[protocol]({ say: ' the'.repeat(tokens) });
  const begun = events.slice(0, events.findIndex((event) => JSON.stringify(event).includes(' the')) + 1);
  return [...begun, { type: 'error', error: { message: 'Overloaded. Try again in 1ms.' } }];
}

async function spend({ model: [provider, name, protocol, inputPrice, outputPrice], attempts, agents, spentBefore }) {
  const bills = [];
  const { model, close } = await talkTo(
    unlisted((_, number) => {
      const { fate, tokens } = attempts[number % attempts.length];
      if (fate === 'refused') return { ...reject('Slow down', 429), headers: { 'retry-after': '0' } };
      bills.push((INPUT * inputPrice + tokens * outputPrice) / 1e6);
      return replyOf(protocol, fate, tokens);
    }),
    { provider, model: name },
  );
  let today = spentBefore;
  const store = {
    conversations: { append: () => new Promise(setImmediate) },
    secrets: { current: [] },
    spend: { add: (dollars) => (today += dollars) },
  };
  const { journal: main, events } = new Conversation('c', [], store);
  const started = { url: '', title: '', model: name, mode: 'normal', limits: LIMITS, allowedSites: [] };
  await main.append({ type: 'run_started', ...started });
  const { signal } = new AbortController();
  const limits = new RunLimits(
    conditionsFor(LIMITS, () => today),
    { ask: () => ({ choice: 'deny' }) },
    signal,
  );
  const plan = () => ({ intent: { kind: 'read' }, run: () => ({ text: 'Done.' }) });
  const agent = { instructions: '', specs: TOOLS, tools: [{ name: 'click', parameters: z.object({}), plan }] };

  async function work(_, index) {
    const journal = main.child(`agent ${index}`);
    await journal.append({ type: 'user_message', text: 'Go on.', files: [] });
    const asking = { journal, signal, model: limits.metered(model, journal), agent: () => agent, onProgress() {} };
    const driver = { tools: () => agent.tools, propose: () => askModel(asking), conclude: (ending) => ending };
    const gate = { screen() {}, clear() {} };
    const run = runAgent({ driver, journal, gate, signal, limits, checkpoint: () => limits.beforeStep(journal) });
    return run.catch((error) => void expect(error.message).toMatch(/times/));
  }
  const endings = await Promise.all(Array.from({ length: agents }, work));
  await close();
  return { bills, endings, counted: totalUsage(events).dollars ?? 0 };
}

test('under default limits, no hosted model passes a limit on money by more than one reply', async () => {
  const attempt = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        fate: fc.constantFrom('whole', 'whole', 'cut', 'empty'),
        tokens: fc.constantFrom(2000, 9000, 16_000),
      }),
    },
    fc.record({ fate: fc.constantFrom('broken', 'refused'), tokens: fc.constant(4000) }),
  );
  const scenario = fc.record({
    model: fc.constantFrom(...MODELS),
    attempts: fc.array(attempt, { minLength: 1, maxLength: 7 }),
    agents: fc.constantFrom(1, 4),
    spentBefore: fc.constantFrom(0, 0, 9.7),
  });
  let limited = 0;
  const property = fc.asyncProperty(scenario, async (given) => {
    const { bills, endings, counted } = await spend(given);
    const billed = bills.reduce((sum, bill) => sum + bill, 0);
    const allowed = Math.min(LIMITS.dollars, LIMITS.dailyDollars - given.spentBefore);
    expect(billed).toBeLessThanOrEqual(allowed + Math.max(0, ...bills));
    expect(counted).toBeGreaterThanOrEqual(billed * 0.99);
    if (endings.some((ending) => ending?.limit?.endsWith('money'))) limited++;
  });
  await fc.assert(property, { seed: 20261230, numRuns: 60 });
  expect(limited).toBeGreaterThan(30);
});
