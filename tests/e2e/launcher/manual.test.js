// The manual's examples, read from its pages and aimed at local sites.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { ROOT } from '../../../cli/paths';
import { servePracticeSite } from '../../../cli/practice-site/server';
import { blocksIn } from '../../release/manual.js';
import { startProgram } from '../../support/command.js';
import { BROWSERS, inEachBrowser, inTurn, serveModel } from '../../support/index.js';

const exampleWith = (words, page = 'docs/command-line.md') =>
  blocksIn(readFileSync(join(ROOT, page), 'utf8')).find(({ code }) => code.includes(words)).code;

describe.skipIf(process.platform === 'win32')("the manual's commands", () => {
  let folder;
  let model;
  let site;
  beforeEach(async () => {
    folder = mkdtempSync(join(tmpdir(), 'errand-manual-'));
    [model, site] = await Promise.all([serveModel(), servePracticeSite()]);
  });
  afterEach(async () => {
    await Promise.all([model.close(), site.close()]);
    rmSync(folder, { recursive: true });
    expect(model.faults).toEqual([]);
  });

  const aimed = (text) =>
    text
      .replace(/https:\/\/example\.com|http:\/\/localhost:4280/g, site.url(''))
      .replace('http://localhost:11434/v1', model.baseUrl)
      .replace('…', 'sk-test');

  /** Runs the lines in a folder of their own, with `flags` added to each command. Gives their stdout. */
  async function run(lines, flags = '') {
    const npm = `npm() { command npm --prefix "$ROOT" "$@" --browser ${BROWSERS[0]} ${flags}; }`;
    const env = { ROOT, FOLDER: folder, OPENAI_BASE_URL: model.baseUrl, OPENAI_MODEL: model.profile.model };
    const script = ['cd "$FOLDER"', npm, aimed(lines)].join('\n');
    const { code, stdout, stderr } = await startProgram(['sh', '-ec', script], env).exited;
    expect(code, stderr).toBe(0);
    return stdout;
  }

  test('do one task, and a file of tasks', async () => {
    const lines = exampleWith('--tasks tasks.jsonl');
    expect(lines).toContain(exampleWith('npm run -s task', 'README.md'));
    writeFileSync(join(folder, 'tasks.jsonl'), aimed(exampleWith('"task":')));
    model.script = inTurn(['finish', { answer: 'A shop.' }]);
    expect(await run(lines)).toBe('A shop.\n');
    expect(readFileSync(join(folder, 'journal.jsonl'), 'utf8').match(/"type":"run_ended"/g)).toHaveLength(2);
  });

  test('save a routine, and replay it with an input and with a table', async () => {
    const address = Object.entries({ Label: 'Gym', Street: '5 Quay Road', City: 'Portwick' });
    model.script = inTurn(
      (seen) => ['fill', { fields: address.map(([name, value]) => ({ ref: seen.ref('textbox', name), value })) }],
      (seen) => ['click', { ref: seen.ref('button', 'Add address') }],
      ['finish', { answer: 'Added.' }],
    );
    writeFileSync(join(folder, 'addresses.csv'), 'Label,Street,City\nPool,1 Bay Road,Portwick\n');
    // The flag stands in for the person at the terminal.
    await run(exampleWith('--save-routine'), '--approve allow');
    expect(site.state.addresses.slice(-3).map(({ label }) => label)).toEqual(['Gym', 'School', 'Pool']);
  });
});

const exampleTest = exampleWith('inEachBrowser').replace(/^import .*/gm, '');
new Function('expect', 'test', 'inEachBrowser', exampleTest)(expect, test, inEachBrowser);

inEachBrowser("the manual's script", (errand) => {
  test('sums up the late orders of every page', async () => {
    const orders = (...rows) =>
      `<table><tr><th>Order<th>Status<th>Total${rows.map((row) => `<tr><td>${row}`).join('')}</table>`;
    const site = await errand.serve({
      '/': `${orders('A1<td>Late<td>30', 'A2<td>Sent<td>5')}<a href="/2">Next</a>`,
      '/2': orders('A3<td>Late<td>4200', 'A4<td>Sent<td>7'),
    });
    const run = await errand.start(site.url());
    const refs = { 12: run.ref('table'), 31: run.ref('link', 'Next') };
    const code = exampleWith('late.xlsx', 'docs/data.md').replace(/(?<=')(12|31)(?=')/g, (ref) => refs[ref]);
    expect(await run.call('run_script', { code })).toContain('4230');
    const saved = run.eventsOf('call_result').flatMap(({ files = [] }) => files.map(({ name }) => name));
    expect(saved).toContain('late.xlsx');
  });
});
