// The built extension against a real llama.cpp server. This proves the protocols, not that a model can do a task.
import { describe, expect, inject, test, vi } from 'vitest';
import { inEachBrowser } from '../support/index.js';

const { origin, context, isPuppet } = inject('llama');
const STEPS = 3;
const TASK = 'Call read_page with scope "page" three times, one call in each reply. Then finish.';

const pageOf = (lines) =>
  Array.from({ length: lines }, (_, line) => `<p>Line ${line} of the ledger is here.</p>`).join('');

inEachBrowser('a real llama.cpp server', (errand) => {
  /** Resolves once the run has ended by itself, or has been stopped at its step limit. */
  async function runTask(profile, lines) {
    await errand.profile({ baseUrl: origin, model: 'local', ...profile });
    await errand.settings({ limits: { steps: STEPS } });
    const { tabId } = await errand.open((await errand.serve(pageOf(lines))).url());
    const run = errand.follow((await errand.command('send', { tabId, text: TASK })).conversation);
    await vi.waitUntil(() => run.conversation.ending ?? run.conversation.openCards[0], { timeout: 590_000 });
    expect((run.conversation.ending ?? (await run.stop())).message).toBeUndefined();
    return run;
  }

  function expectResultsWereAccepted(run) {
    const replies = run.eventsOf('reply');
    expect(replies.length).toBeGreaterThan(1);
    for (const { usage } of replies)
      expect(usage).toEqual({ input: expect.any(Number), cached: expect.any(Number), output: expect.any(Number) });
    if (!isPuppet) return;
    expect(run.eventsOf('call_result').map(({ status }) => status)).toEqual(Array(STEPS).fill('ok'));
    expect(run.eventsOf('call_result')[0].text).toContain('Line 0 of the ledger');
  }

  describe.each(['chat', 'responses', 'anthropic'])('over %s', (protocol) => {
    test('takes our schemas and a history with results, and its streams parse', async () => {
      expectResultsWereAccepted(await runTask({ protocol, provider: 'llamacpp' }, 3));
    });

    test('gives its own overflow error, which leads to compaction', async () => {
      // Errand is told of a window so large that only the server's error can make it compact.
      const run = await runTask({ protocol, contextWindow: context * 1000 }, 5000);
      expect(run.eventsOf('compacted').length).toBeGreaterThan(0);
      expectResultsWereAccepted(run);
    });
  });

  test('works through the text protocol too', async () => {
    expectResultsWereAccepted(await runTask({ provider: 'llamacpp', toolStyle: 'text' }, 3));
  });
});
