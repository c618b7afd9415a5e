import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, example, INN, play, resultFile } from './inn.js';

inEachBrowser('the manual’s routines', (errand) => {
  const bodies = (site) => site.writes.map(({ body }) => body);
  const pagesTurned = (site) => site.requests.filter(({ path }) => path === '/more').length;

  const save = (routine) => errand.command('saveRoutine', { json: JSON.stringify(routine) });

  test('fixed steps start by /name, with inputs and no model set', async () => {
    const site = await errand.serve(INN);
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    await save(example('add-guest', site));
    const send = (text) => errand.command('send', { tabId: -1, text });
    await expect(send('/add-guest')).rejects.toThrow(/needs a value for guest/);
    const run = errand.follow((await send('/add-guest Guest="Ann Lee"')).conversation);
    expect(await approveToEnd(run)).toMatchObject({ reason: 'finished' });
    expect(bodies(site)).toEqual(['guest=Ann+Lee&room=007']);
    expect(run.eventsOf('reply').every(({ chosenBy }) => chosenBy === 'routine')).toBe(true);
  });

  test('a condition and a bounded repeat', async () => {
    const site = await errand.serve(INN);
    await approveToEnd(await play(errand, example('show-all', site), { inputs: { which: 'some' } }));
    expect(pagesTurned(site)).toBe(0);
    expect(await approveToEnd(await play(errand, example('show-all', site)))).toMatchObject({ reason: 'finished' });
    expect(pagesTurned(site)).toBe(2);
  });

  test('each row of a list, under one counted approval', async () => {
    const site = await errand.serve(INN);
    const run = await play(errand, example('remove-unpaid', site));
    await approveToEnd(run, { count: 2 });
    expect(site.writes.map(({ path }) => path)).toEqual(['/bookings/Ann', '/bookings/Cy']);
    expect(run.cards).toHaveLength(1);
  });

  test('a route', async () => {
    const site = await errand.serve(INN);
    errand.model.script = (request) => ({ say: request.text.includes('Ann, unpaid') ? '**Busy**.' : 'quiet' });
    await approveToEnd(await play(errand, example('triage', site)));
    expect(pagesTurned(site)).toBe(1);
    errand.model.script = () => ({ say: 'Neither' });
    const ending = await approveToEnd(await play(errand, example('triage', site)));
    expect(ending.message).toMatch(/Step 1.*none of the branches/);
  });

  test('an agent step whose answer a review sends back once, and a later step uses', async () => {
    const site = await errand.serve(INN);
    errand.model.script = ({ text }) => {
      if (text.includes('Criteria:')) return { say: text.includes('I think') ? 'FAIL: only the name' : 'PASS' };
      return { calls: [['finish', { answer: text.includes('only the name') ? 'Bo' : 'I think it is Bo' }]] };
    };
    expect(await approveToEnd(await play(errand, example('rebook', site)))).toMatchObject({ reason: 'finished' });
    expect(bodies(site)).toEqual(['guest=Bo&room=']);
    expect(errand.model.requests).toHaveLength(4);
  });

  test.each(['add-guests', 'add-guest'])('a batch of %s, with a result for each row', async (name) => {
    const site = await errand.serve(INN);
    const run = await play(errand, example(name, site), {
      csv: 'Arrivals\r\nROOM;Guest\r\n007;Ann\r\n\r\n012;=Bo\r\n',
    });
    expect(await approveToEnd(run, { count: 2 })).toMatchObject({ reason: 'finished' });
    expect(bodies(site)).toEqual(['guest=Ann&room=007', 'guest=%3DBo&room=012']);
    expect(run.cards).toHaveLength(1);
    expect(await resultFile(errand, run)).toEqual(['ROOM;Guest;status;detail', '007;Ann;done;', `012;"'=Bo";done;`]);
  });

  test('a schedule starts it unasked, and its card waits', async () => {
    const site = await errand.serve(INN);
    await save(example('remove-unpaid', site));
    await errand.command('setTriggers', { name: 'remove-unpaid', schedule: { kind: 'once', at: Date.now() + 3000 } });
    await errand.killBackground();
    await expect.poll(() => site.requests.length, { timeout: 60_000 }).toBeGreaterThan(0);
    const [{ last, nextAt }] = (await errand.command('listRoutines', {})).routines;
    expect(await errand.follow(last.conversation).card()).toMatchObject({ concerns: ['delete'] });
    expect([nextAt, site.writes]).toEqual([undefined, []]);
  });

  test('a taken name or a bad file overwrites nothing', async () => {
    const routine = example('triage', await errand.serve(INN));
    await save(routine);
    const attempt = (changes, replaces) =>
      errand.command('saveRoutine', { json: JSON.stringify({ ...routine, ...changes }), replaces });
    await expect(attempt({ name: 'Triage' })).rejects.toThrow(/already/);
    await expect(attempt({ steps: [{ type: 'click' }] }, 'triage')).rejects.toThrow(/steps → #1 → target/);
    expect((await errand.command('listRoutines', {})).routines).toMatchObject([{ routine }]);
  });
});
