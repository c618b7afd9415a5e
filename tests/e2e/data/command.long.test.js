import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runTask } from '../../support/command.js';
import { BROWSERS, inTurn, serveModel, servePages } from '../../support/index.js';

const PAGE = `<p id=visit></p><script>visit.textContent = 'Visit ' + (localStorage.visits = +(localStorage.visits ?? 0) + 1)</script>
  <form method=post action=/report><input type=password name=key aria-label=Key><button>Report</button></form>`;

test.each(BROWSERS)('in %s, the command takes a file, a secret and a profile, and gives downloads', async (browser) => {
  const folder = await mkdtemp(join(tmpdir(), 'errand-data-'));
  const model = await serveModel();
  const site = await servePages({
    '/': PAGE,
    '/up': `<input type=file aria-label=Note onchange="fetch('/notes', { method: 'PUT', body: files[0] })">`,
    '/report': (_, response) =>
      void response.writeHead(200, { 'content-disposition': 'attachment; filename=r.csv' }).end('a'),
  });
  onTestFinished(() => Promise.all([model.close(), site.close(), rm(folder, { recursive: true })]));
  const [note, out, profile] = ['note.txt', 'out', 'profile'].map((name) => join(folder, name));
  await writeFile(note, 'From the note');
  const task = ['--browser', browser, '--profile', profile, '--approve', 'allow', '--json', '--url', site.url(), 'Go.'];

  model.script = inTurn(
    (seen) => ['fill', { fields: [{ ref: seen.ref('textbox', 'Key'), value: '{{key}}' }], submit: true }],
    ['read_file', { name: 'note.txt' }],
    ['finish', { answer: 'Done.' }],
  );
  const first = await runTask(model, [...task, '--attach', note, '--secret', 'key=KEY', '--out', out], {
    KEY: 'open-sesame',
  });
  expect(first.stdout, first.stderr).toContain('From the note');
  expect(first.stdout).not.toContain('open-sesame');
  expect(site.writes.map(({ body }) => body)).toEqual(['key=open-sesame']);
  expect(await readdir(out)).toEqual(browser === 'chromium' ? ['r.csv'] : []);

  model.script = inTurn(['finish', { answer: 'Done.' }]);
  expect((await runTask(model, task)).stdout).toContain('Visit 2');
  expect(model.requests.at(-1).text).not.toContain('{{key}}');

  const routine = join(folder, 'upload.json');
  const fields = [{ target: { role: 'button', name: 'Note' }, value: 'note.txt' }];
  await writeFile(
    routine,
    JSON.stringify({ version: 1, name: 'up', url: site.url('/up'), steps: [{ type: 'fill', fields }] }),
  );
  await runTask(model, ['--browser', browser, '--approve', 'allow', '--routine', routine, '--attach', note]);
  expect(site.writes.at(-1).body).toBe('From the note');
});
