import { expect, test } from 'vitest';
import { pressOften } from '../../long-runs/tasks.js';
import { inEachBrowser } from '../../support/index.js';

inEachBrowser('a long task', (errand) => {
  test('takes 30 steps in a window of 4,096, changing its prefix only to compact', async () => {
    const result = await pressOften(errand, { steps: 30, contextWindow: 4096 });
    expect(result).toMatchObject({ presses: 30, keptTask: true, brokenPrefixes: result.compactions });
    expect(result.compactions).toBeGreaterThan(0);
    expect(result.largestRequest).toBeLessThanOrEqual(4096);
  });
});
