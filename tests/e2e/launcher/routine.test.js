import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandLine, runTask, startProgram } from '../../support/command.js';
import { BROWSERS, inTurn, serveModel, servePages } from '../../support/index.js';

// Routines are tested in both browsers elsewhere. These flags are the same for either.
const FLAGS = ['--browser', BROWSERS[0], '--approve', 'allow'];

test('a run is saved as a routine, repaired, and replayed for each row with no model', async () => {
  let button = 'Save';
  const form = () => `<form method="post"><label>Guest <input name="guest"></label><button>${button}</button></form>`;
  const site = await servePages({ '/': form });
  const model = await serveModel();
  const folder = await mkdtemp(join(tmpdir(), 'errand-routine-'));
  onTestFinished(() => Promise.all([site.close(), model.close(), rm(folder, { recursive: true })]));
  const env = { INIT_CWD: folder };
  const read = (name) => readFile(join(folder, name), 'utf8');
  const replay = (...args) =>
    startProgram([...commandLine('task'), ...FLAGS, '--routine', 'book.json', ...args], env).exited;
  const fill = (seen) => ['fill', { fields: [{ ref: seen.ref('textbox', 'Guest'), value: 'Ann' }] }];
  const submit = (seen) => ['click', { ref: seen.ref('button', button) }];
  const finish = ['finish', { answer: 'Done.' }];

  model.script = inTurn(fill, submit, finish);
  const first = await runTask(model, [...FLAGS, '--url', site.url(), 'Book Ann', '--save-routine', 'book.json'], env);
  expect(first.code, first.stderr).toBe(0);
  const saved = await read('book.json');

  button = 'Reserve';
  const stuck = await replay('--save-routine', 'book.json');
  expect(stuck).toMatchObject({ code: 1, stderr: expect.stringContaining('no button "Save"') });
  expect(await read('book.json')).toBe(saved);

  model.script = inTurn(submit, finish);
  const repair = ['--routine', 'book.json', '--input', 'guest=Bo', '--save-routine', 'book.json'];
  const repaired = await runTask(model, [...FLAGS, ...repair], env);
  expect(repaired.code, repaired.stderr).toBe(0);
  expect(repaired.stderr).toMatch(/routine +fill.*model +click button "Reserve".*Steps repaired: 1/s);

  await writeFile(join(folder, 'guests.csv'), 'Guest\r\nCy\r\nDi\r\n');
  const batch = await replay('--csv', 'guests.csv', '--out', 'out');
  expect(batch.code, batch.stderr).toBe(0);
  expect(await read('out/book-ann-results.csv')).toMatch(/Cy,done.*Di,done/s);
  expect(site.writes.map(({ body }) => body)).toEqual(['guest=Ann', 'guest=Bo', 'guest=Cy', 'guest=Di']);
  expect(model.faults).toEqual([]);
});
