import { describe, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/universal';
import { approvalsToCarry } from '../../../utils/journal/batches';
import { planBatch, previewOf, rowsToRun } from '../../../utils/routines/batches/plan';
import { resultsOf } from '../../../utils/routines/batches/results';
import { rowOutcomes } from '../../../utils/routines/batches/row-outcomes';
import { Grants } from '../../../utils/safety/grants';
import { clickOn, decided, journalOf, message, reply, start } from '../../support/journal.js';
import { readBatch, tableOf } from './read-batch.js';

const INPUTS = [{ name: 'name' }, { name: 'amount', default: '1' }];
const names = async (file) => (await readBatch(file, INPUTS)).map(({ name }) => name).join();

describe('rows that are no records', () => {
  test.each([
    ['Ann,4,Oslo\nBo,5,Rome\nTotal,9,', 'Ann,Bo'],
    ['Ann,4,Oslo\nBo,5,Rome\n,9,', 'Ann,Bo'],
    ['Ann,4,Oslo\nBo,5,Rome\nGrand total:,9,\nExported on 3 March by Cy', 'Ann,Bo'],
    ['Ann,4,Oslo\nSubtotal Oslo,4,\nBo,5,Rome\n合计,9,', 'Ann,Bo'],
    ['Ann,4,Oslo\nBo,5,Rome\n합계,9,', 'Ann,Bo'],
    ['Ann,4,Oslo\nTotal', 'Ann'],
    [',EUR,\nAnn,4,Oslo\nBo,5,Rome', 'Ann,Bo'],
    ['(text),(kg),(text)\nAnn,4,Oslo', 'Ann'],
    ['text,€/h,-\nAnn,4,Oslo', 'Ann'],
    ['Total,4,Paris\nBo,5,Rome', 'Total,Bo'],
    ['Ann,4,Oslo\nBo,5,Rome\nTotal Energies,7,Paris', 'Ann,Bo,Total Energies'],
    ['Ann,4,Oslo\nBo,5,Rome\nCy,9,', 'Ann,Bo,Cy'],
    ['Ann,n/a,\nBo,5,Rome', 'Ann,Bo'],
    ['Ann,,\nBo,5,Rome\nCy,,', 'Ann,Bo,Cy'],
  ])('%j runs %s', async (rows, expected) => expect(await names(`name,amount,town\n${rows}`)).toBe(expected));

  test('run if the user says so', async () => {
    const table = await tableOf('name,amount\nAnn,4\nTotal,4', INPUTS);
    expect(previewOf(table, INPUTS).strays).toMatchObject([{ line: 3, kind: 'total' }]);
    expect(planBatch(table, INPUTS, {}, { leftOut: [] }).rows).toBe(2);
  });
});

test('a default never stands in for a missing column, but a given value does', async () => {
  await expect(readBatch('name\nAnn', INPUTS)).rejects.toThrow(/no column for amount/);
  expect(await readBatch('name\nAnn', INPUTS, { Amount: '2' })).toEqual([{ name: 'Ann' }]);
});

test('columns of other names can be chosen, below a title', async () => {
  const table = await tableOf('March\nWer;Betrag\nAnn;4,5', INPUTS);
  const plan = planBatch(table, INPUTS, {}, { columns: { name: 0, amount: 1 } });
  expect(rowsToRun(table, INPUTS, plan)[0].values).toEqual({ name: 'Ann', amount: '4,5' });
});

test('a workbook gives the same batch, from the sheet that names the inputs', async () => {
  const day = { value: new Date(Date.UTC(2026, 2, 31)), type: Date, format: 'dd.mm.yyyy' };
  const data = [
    ['Guests, March'],
    [],
    ['Name', 'Amount', 'Day'],
    ['Zoë', '007', day],
    [],
    ['Bo', 0.1 + 0.2, day],
    ['Total', 7.3],
  ];
  const workbook = await writeXlsxFile([
    { sheet: 'Notes', data: [['Read me', 'first']] },
    { sheet: 'Guests', data },
  ]).toBlob();
  expect(await readBatch(Buffer.from(await workbook.arrayBuffer()), [...INPUTS, { name: 'day' }])).toEqual([
    { name: 'Zoë', amount: '007', day: '2026-03-31' },
    { name: 'Bo', amount: '0.3', day: '2026-03-31' },
  ]);
});

test('20,000 rows are run in parts', async () => {
  const table = await tableOf(`name,amount\n${'Ann,1\n'.repeat(20_000)}Total,20000`, INPUTS);
  expect(planBatch(table, INPUTS, {})).toMatchObject({ rows: 1000, later: 19_000 });
  expect(planBatch(table, INPUTS, {}, { from: 19_500 })).toMatchObject({ rows: 500, later: 0 });
});

describe('a result file', () => {
  async function afterRun(file, ...statuses) {
    const table = await tableOf(file, INPUTS);
    const outcomes = new Map(statuses.map((status, index) => [index + 1, { status, detail: '' }]));
    return resultsOf(table, planBatch(table, INPUTS, {}), outcomes).csv;
  }

  test('keeps the table, and runs only what cannot have been sent', async () => {
    const rows = ['A', '=B', 'C', 'D', 'E'].map((name) => `${name};1;open;"x;y"`).join('\n');
    const first = await afterRun(
      `Name;Amount;Status;Detail\n${rows}\nTotal;5;;`,
      'done',
      'failed',
      'unknown',
      'denied',
    );
    expect(first).toMatch(/^Name;Amount;Status;Detail;status;detail\r\nA;1;open;"x;y";done;\r\n"'=B";/);
    expect(await names(first)).toBe('=B,D,E');
    const second = await afterRun(first, 'done', 'done', 'done');
    expect(second.split('\r\n').map((line) => line.split(';')[5])).toEqual([
      'detail',
      'done',
      'done',
      'unknown',
      'done',
      'done',
      expect.stringContaining('Left out'),
      undefined,
    ]);
    await expect(names(second)).rejects.toThrow(/No row is left/);
  });

  test('may be edited, but not to a status that means nothing', async () => {
    expect(await names('name,amount,Status,detail,mine\nA,1,DONE,,x\nB,1,,,x\nC,1,Not run,,')).toBe('B,C');
    expect(await names('name,amount,status\nA,1,done\nB,1,unknown\nC,1,failed')).toBe('C');
    expect(await names('name,amount,status,mine,detail\nA,1,done,,\nB,1,failed,,')).toBe('B');
    expect(await afterRun('name,amount,Status,Detail\nA,1,Failed,paid cash\nB,2,,vip')).toMatch(/paid cash.*vip/s);
    await expect(names('name,amount,status,detail\nA,1,done,\nB,1,ok,')).rejects.toThrow(/Row 3 has the status "ok"/);
  });
});

describe('a row at which the run ended', () => {
  const click = { type: 'click', target: { role: 'button', name: 'Save' } };
  const routine = { version: 1, name: 'a', url: 'https://shop.example/', inputs: [], steps: [click, click] };
  const write = (outcome) => ({ kind: 'write', key: 'k', method: 'POST', url: 'https://shop.example/rows', outcome });
  const interrupted = { kind: 'failure', cause: 'interrupted', text: '' };
  const OPEN = [{ kind: 'navigate', url: routine.url }, 'read'];
  const SAVE = [clickOn('Save'), 'destructive', 'approved'];
  const call = (step, decision, status, details) => [
    reply(step, 'click', {}, { chosenBy: 'routine', step, row: 1 }),
    decided(step, ...decision),
    { type: 'call_dispatched', call: step },
    ...(status ? [{ type: 'call_result', call: step, status, details, text: '' }] : []),
  ];

  test.each([
    ['only opened its page', 'not run', call('0', OPEN, 'unknown', [interrupted])],
    ['was cut short in a click', 'unknown', call('2', SAVE)],
    ['lost its tab in a click', 'unknown', call('2', SAVE, 'failed', [])],
    ['was refused', 'failed', call('2', SAVE, 'failed', [write('refused')])],
    [
      'was taken in part',
      'unknown',
      [call('1', SAVE, 'ok', [write('accepted')]), call('2', SAVE, 'failed', [write('refused')])],
    ],
    ['had a step to go', 'unknown', call('1', SAVE, 'ok', [write('accepted')])],
    [
      'was taken after Stop',
      'done',
      [
        call('2', SAVE, 'unknown', [write('unknown'), interrupted]),
        { type: 'write_updated', call: '2', write: write('accepted') },
      ],
    ],
  ])('and that %s is %s', (_, status, events) => {
    const journal = journalOf(start('/a'), { type: 'routine_started', routine, inputs: {} }, events);
    expect(rowOutcomes(journal).get(1).status).toBe(status);
  });
});

describe('an approval with a count', () => {
  const routine = { version: 1, name: 'a', url: 'https://shop.example/', steps: [] };
  function nextPart(concern, ...later) {
    const card = {
      kind: 'approval',
      site: 'shop.example',
      intent: clickOn('Save'),
      concerns: [concern],
      offers: ['count'],
    };
    const part = journalOf(
      start('/a'),
      { type: 'card_raised', id: 'c', call: '1', card },
      { type: 'card_closed', id: 'c', answer: { choice: 'approve', count: 5000 } },
      { ...decided('2', card.intent, 'destructive', 'covered'), counted: 'c' },
    );
    const started = { type: 'routine_started', routine, inputs: {}, approvals: approvalsToCarry(part) };
    return Grants.of(journalOf(start('/a').toSpliced(1, 0, started), later));
  }

  test('goes on into a batch’s next part, for its kind of step alone', () => {
    expect(nextPart('submit').countFor(clickOn('Save'))).toMatchObject({ left: 4998 });
    expect(nextPart('submit').countFor(clickOn('Publish'))).toBeUndefined();
  });

  test.each([
    ['submit', { type: 'approval_revoked', card: 'c' }],
    ['submit', message('Wait')],
    ['delete', []],
  ])('to %s ends there with %j', (concern, event) => expect(nextPart(concern, event).counted.open).toEqual([]));
});
