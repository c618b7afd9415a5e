// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a routine names a variable
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, example, play } from './inn.js';
import { runThroughMishaps } from './mishaps.js';
import { POSTED, register, resultsOf, runRemaining, SCRIPTED, tableOf } from './register.js';

const ROWS = Number(process.env.ERRAND_SOAK_ROWS ?? 2000);
const SEED = Number(process.env.ERRAND_SEED ?? 1);

inEachBrowser('a long batch', (errand) => {
  test(`of ${ROWS} rows is resumed to its end through mishaps`, { timeout: 120_000 + ROWS * 5000 }, async () => {
    console.log(await runThroughMishaps(errand, { rows: ROWS, seed: SEED, mishapEvery: Math.min(40, ROWS / 12) }));
  });

  test.each([
    ['script', SCRIPTED],
    ['form', POSTED],
  ])('waits for a %s’s answer that takes 24 seconds', async (_, page) => {
    const server = register((guest) => sleep(guest === 'Ann' ? 24_000 : 0));
    const run = await play(errand, example('add-guests', await errand.serve(server.routes(page))), {
      csv: tableOf(['Ann', 'Bo']),
    });
    await approveToEnd(run, { count: 2 });
    expect((await resultsOf(errand, run)).map(({ status }) => status)).toEqual(['done', 'done']);
    expect(server.received).toEqual(['Ann', 'Bo']);
  });

  test('goes on in parts, in one tab and with what it has read', { timeout: 600_000 }, async () => {
    const site = await errand.serve('<p>Day: Monday</p>');
    const steps = [
      { type: 'read', label: 'Day', saveAs: 'day' },
      { type: 'each_csv_row', steps: [{ type: 'answer', text: '${guest} ${day}' }] },
    ];
    const guests = Array.from({ length: 1005 }, (_, index) => `G${index}`);
    const first = await play(errand, { ...example('add-guests', site), steps }, { csv: tableOf(guests) });
    await approveToEnd(first);
    const ends = first.eventsOf('reply').flatMap(({ outcome, at }) => (outcome ? at : []));
    console.log(
      `A row that does nothing takes ${(ends[100] - ends[0]) / 100} ms at a part's start, and ${(ends[999] - ends[899]) / 100} ms at its end.`,
    );
    const second = await runRemaining(errand, first);
    expect((await approveToEnd(second)).answer).toContain('Of 1005 rows: 1005 done');
    expect((await resultsOf(errand, second)).map(({ detail }) => detail)).toEqual(
      guests.map((guest) => `${guest} Monday`),
    );
    expect(site.requests).toHaveLength(1);
  });
});
