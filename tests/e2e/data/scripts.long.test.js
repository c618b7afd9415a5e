import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

inEachBrowser('a long script', (errand) => {
  test("is paused by the run's limit on steps, ten calls to a step", async () => {
    await errand.settings({ limits: { steps: 3 } });
    const run = await errand.start((await errand.serve('<button>Go</button>')).url());
    await run.call('run_script', { code: "for (;;) try { await find({ text: 'Go' }) } catch {}" });
    expect(await run.card()).toMatchObject({ kind: 'limit', limit: 'steps' });
    await run.deny();
    expect(await run.ended()).toMatchObject({ reason: 'limit', limit: 'steps' });
    expect(run.eventsOf('reply').filter(({ chosenBy }) => chosenBy === 'script')).toHaveLength(20);
  });
});
