import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, play } from '../routines/inn.js';
import { resultsOf } from '../routines/register.js';
import { EXPENSES } from './expenses.js';
import { Teacher } from './teacher.js';

inEachBrowser('a form of custom widgets', (errand) => {
  test('is taught once, and filled in from a table', async () => {
    const site = await errand.serve(EXPENSES);
    const me = await Teacher.at(errand, site.url());
    await me.record();
    await me.click('a[href$=claims]');
    await me.click('#new');
    await me.type('#title', 'Taxi');
    for (const id of ['kind', 'Travel', 'urgency', 'High', 'office', 'Oslo', 'day', 'next', 'd3'])
      await me.click(`#${id}`);
    await me.page.focus('#due');
    await me.page.keyboard.type('05052031');
    await me.type('#amount', '1200');
    await me.type('iframe', 'Late train');
    await me.click('#save');
    await me.page.waitForSelector('p[role=status]');
    await me.stop();
    const routine = await me.save('claim');

    const csv =
      'Title;Kind;Urgency;Office;Spent on;Due;Amount;Reason\nLunch;Meals;Now;Rome;2031-02-11;24.12.2031;2500.5;With Zoë';
    const run = await play(errand, routine, { csv });
    await approveToEnd(run);
    const [{ status, detail }] = await resultsOf(errand, run);
    expect([status, detail]).toEqual(['done', '']);
    expect(site.writes.map(({ body }) => Object.values(JSON.parse(body)))).toEqual([
      ['Taxi', 'Travel', 'High', 'Oslo', '04/03/2031', '2031-05-05', '1,200.00', 'Late train'],
      ['Lunch', 'Meals', 'Now', 'Rome', '02/11/2031', '2031-12-24', '2,500.50', 'With Zoë'],
    ]);
  });
});
