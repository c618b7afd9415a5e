import { expect, test } from 'vitest';
import { writeWorkbook } from '../../../utils/files/parsers/workbook';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, example, play } from './inn.js';
import { runThroughMishaps } from './mishaps.js';
import { closeTabOf, POSTED, register, resultsOf, runRemaining, SCRIPTED, tableOf } from './register.js';

inEachBrowser('a batch’s statuses', (errand) => {
  const statuses = async (run) => (await resultsOf(errand, run)).map(({ status }) => status);

  async function start(page, server, guests) {
    const site = await errand.serve(server.routes(page));
    return play(errand, example('add-guests', site), { csv: tableOf(guests) });
  }

  test.each([
    ['script', SCRIPTED],
    ['form', POSTED],
  ])('refusals of a %s fail their rows alone, and only those run again', async (_, page) => {
    let refusals = { Bo: 422, Cy: 500 };
    const server = register((guest) => refusals[guest]);
    const run = await start(page, server, ['Ann', 'Bo', 'Cy', 'Di']);
    await approveToEnd(run, { count: 9 });
    const rows = await resultsOf(errand, run);
    expect(rows.map(({ status }) => status)).toEqual(['done', 'failed', 'failed', 'done']);
    expect(rows[1].detail).toContain('422');

    refusals = {};
    const again = await runRemaining(errand, run);
    expect((await runRemaining(errand, run)).conversation.id).toBe(again.conversation.id);
    expect((await approveToEnd(again, { count: 9 })).answer).toContain('Of 4 rows: 4 done');
    expect(server.stored).toEqual(['Ann', 'Di', 'Bo', 'Cy']);
  });

  test('a value that a field cannot take fails its row, and no other number is sent in its place', async () => {
    const site = await errand.serve(`<form method=post action=/pay><input name=sum type=number step=any aria-label=Sum>
      <input name=paid type=checkbox aria-label=Paid><button>Save</button></form>`);
    const field = (role, name) => ({ target: { role, name }, value: `\${${name.toLowerCase()}}` });
    const steps = [
      { type: 'fill', fields: [field('spinbutton', 'Sum'), field('checkbox', 'Paid')] },
      { type: 'click', target: { role: 'button', name: 'Save' } },
    ];
    const routine = { version: 1, name: 'pay', url: site.url(), inputs: [{ name: 'sum' }, { name: 'paid' }], steps };
    const run = await play(errand, routine, { csv: 'sum;paid\n0,125;x\n2,500;x\n(5);nein\n1.5k;' });
    await approveToEnd(run);
    expect(site.writes.map(({ body }) => body)).toEqual(['sum=0.125&paid=on', 'sum=-5']);
    expect(await statuses(run)).toEqual(['done', 'failed', 'done', 'failed']);
  });

  test('a closed tab ends it, and the row that was on its way is unknown', async () => {
    const server = register((guest) => (guest === 'Bo' ? closeTabOf(errand, run).then(() => 200) : 200));
    const run = await start(SCRIPTED, server, ['Ann', 'Bo', 'Cy']);
    expect((await approveToEnd(run, { count: 9 })).message).toContain('tab was closed');
    expect(await statuses(run)).toEqual(['done', 'unknown', 'not run']);
  });

  test('a message pauses it, and a rule fails one row', async () => {
    const { settings } = await errand.command('getSettings', {});
    await errand.settings({ guardrails: { ...settings.guardrails, blockedPatterns: ['Mallory'] } });
    const say = () =>
      errand.command('send', { conversation: run.conversation.id, tabId: run.conversation.live.tab, text: 'Wait!' });
    const server = register((guest) => (guest === 'Ann' ? say().then(() => 200) : 200));
    const run = await start(SCRIPTED, server, ['Ann', 'Mallory', 'Cy']);
    await run.approve({ count: 9 });
    expect(await run.card()).toEqual({ kind: 'handover', cause: 'message' });
    expect(server.received).toEqual(['Ann']);
    await approveToEnd(run);
    expect(await statuses(run)).toEqual(['done', 'failed', 'done']);
  });

  test('a crash while a row opens its page costs nothing, though the routine holds a secret', async () => {
    const server = register();
    let visits = 0;
    const site = await errand.serve({
      ...server.routes(() => `<script src="/slow.js?${++visits}"></script>${POSTED}`),
      '/slow.js': async () => (visits === 2 ? errand.killBackground().then(() => ';') : ';'),
    });
    await errand.command('saveSecret', { site: 'localhost', name: 'door', value: 'k3y-0f-r00m' });
    const { steps, ...routine } = example('add-guests', site);
    const run = await play(
      errand,
      { ...routine, steps: steps[0].steps },
      { csv: 'guest\nAnn\nBo', inputs: { room: 'k3y-0f-r00m' } },
    );
    expect(await approveToEnd(run)).toMatchObject({ reason: 'finished' });
    expect(site.writes.map(({ body }) => body)).toEqual(['guest=Ann&room=k3y-0f-r00m', 'guest=Bo&room=k3y-0f-r00m']);
  });

  test('a row that the page itself holds back is not done', async () => {
    const server = register();
    const run = await start(SCRIPTED.replace('fetch(', "guest.value !== 'Bo' && fetch("), server, ['Ann', 'Bo']);
    await approveToEnd(run, { count: 9 });
    expect(await statuses(run)).toEqual(['done', 'unknown']);
  });

  test('no row is stored twice through a Stop, a closed tab and a kill', async () => {
    await runThroughMishaps(errand, { rows: 7, seed: 1, mishapEvery: 2 });
  });

  test('come for a workbook too, with the field that a form misses', async () => {
    const site = await errand.serve(register().routes(SCRIPTED.replace('name=room', 'name=room required')));
    const csv = await writeWorkbook([
      ['Guest', 'Room'],
      ['Zoë', '007'],
      ['Bo', ''],
    ]);
    const run = await play(errand, example('add-guests', site), { csv });
    await approveToEnd(run);
    expect(await resultsOf(errand, run)).toEqual([
      { Guest: 'Zoë', Room: '007', status: 'done', detail: '' },
      { Guest: 'Bo', Room: '', status: 'failed', detail: expect.stringMatching(/not sent\. textbox "Room": /) },
    ]);
  });

  test('a mistyped name goes to no model', async () => {
    await errand.command('saveRoutine', { json: JSON.stringify(example('add-guests', await errand.serve(''))) });
    await expect(errand.command('send', { tabId: -1, text: '/add-geusts' })).rejects.toThrow(
      'Did you mean /add-guests?',
    );
  });
});
