import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, example, INN, play, resultFile } from './inn.js';

/** The `soak` project raises this. */
const ROWS = Number(process.env.ERRAND_ROWS ?? 12);

inEachBrowser('a batch', (errand) => {
  test(`of ${ROWS} rows survives a killed background with no row sent twice`, {
    timeout: 90_000 + ROWS * 3000,
  }, async () => {
    const site = await errand.serve({
      '/': INN,
      // The worst moment: the server has the row, and Errand does not know yet.
      'POST /guests': async () => {
        if (site.writes.length === ROWS / 2) await errand.killBackground();
        return 'ok';
      },
    });
    const guests = Array.from({ length: ROWS }, (_, index) => `G${index + 1}`);
    const run = await play(errand, example('add-guests', site), { csv: `guest,room\n${guests.join(',1\n')},1` });
    const ending = await approveToEnd(run, { count: ROWS });

    expect(site.writes.map(({ body }) => new URLSearchParams(body).get('guest'))).toEqual(guests);
    const statuses = (await resultFile(errand, run)).slice(1).map((line) => line.split(',')[2]);
    expect(statuses).toEqual(guests.map((_, index) => (index + 1 === ROWS / 2 ? 'unknown' : 'done')));
    expect(ending.message).toContain(`${ROWS - 1} done, 1 unknown`);
    expect(run.cards).toHaveLength(2);
  });

  test('stops at a denial, and accounts for the rows after it', async () => {
    const site = await errand.serve(INN);
    const run = await play(errand, example('add-guests', site), { csv: 'guest,room\nAnn,1\nBo,2' });
    await run.deny();
    expect((await run.ended()).message).toContain('1 denied, 1 not run');
    expect(site.writes).toEqual([]);
  });
});
