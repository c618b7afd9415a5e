import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

inEachBrowser('a long script', (errand) => {
  test.each([
    ['ten reads', "find({ text: 'Go' })", 20],
    ['one click', "click({ ref: '1' })", 2],
  ])("is paused by the run's limit, where a step is %s", async (_, call, count) => {
    await errand.settings({ limits: { steps: 3 } });
    const run = await errand.start((await errand.serve('<button>Go</button>')).url());
    await run.call('run_script', { code: `for (;;) try { await ${call} } catch {}` });
    expect(await run.card()).toMatchObject({ kind: 'limit', limit: 'steps' });
    await run.deny();
    expect(await run.ended()).toMatchObject({ reason: 'limit', limit: 'steps' });
    expect(run.eventsOf('reply').filter(({ chosenBy }) => chosenBy === 'script')).toHaveLength(count);
  });
});
