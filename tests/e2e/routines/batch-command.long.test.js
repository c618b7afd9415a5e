import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sectionOf } from '../../release/manual.js';
import { commandLine, startProgram } from '../../support/command.js';
import { BROWSERS, servePages } from '../../support/index.js';
import { example } from './inn.js';
import { register, rowsIn, SCRIPTED } from './register.js';

const MANUAL_FLAGS = /npm run -s task -- (.*)/.exec(sectionOf('batches.md', 'On the command line'))[1].split(' ');

// Batches are tested in both browsers elsewhere. The command is the same for either.
test('an interrupted batch leaves a result file that resumes it', async () => {
  const server = register((guest) => void (guest === 'Bo' && first.child.kill('SIGINT')));
  const site = await servePages(server.routes(SCRIPTED));
  const folder = await mkdtemp(join(tmpdir(), 'errand-batch-'));
  onTestFinished(() => Promise.all([site.close(), rm(folder, { recursive: true })]));
  await writeFile(join(folder, 'add-guests.json'), JSON.stringify(example('add-guests', site)));
  await writeFile(join(folder, 'guests.csv'), 'Guest;Zimmer;Nights\nAnn;007;1\nBo;012;1\nCy;3;1\nDi;4;1\nTotal;;4\n');
  const start = (...flags) =>
    startProgram([...commandLine('task'), '--browser', BROWSERS[0], ...MANUAL_FLAGS, ...flags], { INIT_CWD: folder });
  const mapping = ['--column', 'room=zimmer'];

  expect(await start().exited).toMatchObject({ code: 2, stderr: expect.stringContaining('no column for room') });
  const first = start(...mapping);
  expect(await first.exited).toMatchObject({ code: 130, stderr: expect.stringContaining('Row 6 looks like a total') });
  const path = join(folder, 'results', 'add-guests-results.csv');
  const rows = rowsIn(await readFile(path, 'utf8'));
  expect(rows[0]).toEqual({ Guest: 'Ann', Zimmer: '007', Nights: '1', status: 'done', detail: '' });
  expect(['done', 'unknown']).toContain(rows[1].status);

  const second = await start(...mapping, '--csv', path).exited;
  expect(second.code, second.stderr).toBe(0);
  expect(server.received).toEqual(['Ann', 'Bo', 'Cy', 'Di']);
});
