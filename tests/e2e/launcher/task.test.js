import { spawnSync } from 'node:child_process';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { ROOT } from '../../../cli/paths';
import { eventSchema } from '../../../utils/protocol/events';
import { commandLine, runTask, startProgram } from '../../support/command.js';
import { BROWSERS, inTurn, serveModel, servePages, waitFor } from '../../support/index.js';

const PAGES = {
  '/': '<form method="post" action="/delete"><p>Old report <button>Delete</button></form>',
  '/late': `<button>Next</button><script>
    document.querySelector('button').onclick = () => setTimeout(() => fetch('/late-write', { method: 'DELETE' }), 1800);
  </script>`,
  '/bundled': `<button>Next</button><script>
    const send = fetch.bind(window);
    document.querySelector('button').onclick = ({ target }) =>
      send('/notes', { method: 'POST', body: 'text=Tea' }).catch(() => target.replaceWith('Failed to fetch'));
  </script>`,
};
const click = (name) => (seen) => ['click', { ref: seen.ref('button', name) }];
const finish = (answer = 'Done.') => ['finish', { answer }];

let folder;
let model;
let site;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'errand-task-'));
  model = await serveModel();
  site = await servePages(PAGES);
});
afterEach(async () => {
  await Promise.all([model.close(), site.close(), rm(folder, { recursive: true })]);
  expect(model.faults).toEqual([]);
});

/** Writes a file of `[url, task, ...replies]`, and has the model give each task its replies. */
async function plan(...errands) {
  const file = join(folder, 'tasks.jsonl');
  await writeFile(file, errands.map(([url, task]) => JSON.stringify({ url, task })).join('\n'));
  model.script = (request) => inTurn(...errands.find(([, task]) => request.text.includes(task)).slice(2))(request);
  return ['--tasks', file];
}

const endingsIn = (events) => events.filter(({ type }) => type === 'run_ended').map(({ ending }) => ending);

describe.each(BROWSERS)('npm run task in %s', (name) => {
  const browser = ['--browser', name];

  test('holds the write of a page that saved fetch as it loaded, so that the page sees no error', async () => {
    const tasks = await plan([site.url('/bundled'), 'Task one.', click('Next'), finish()]);
    const { events } = await runTask(model, [...browser, '--approve', 'allow', '--json', ...tasks]);
    expect(events.filter(({ type }) => type === 'card_raised')).toHaveLength(1);
    expect(site.writes.map(({ body }) => body)).toEqual(['text=Tea']);
    expect(model.requests.at(-1).text).not.toContain('Failed to fetch');
  });

  test('with --approve allow, does every task and waits for a write that comes late', async () => {
    const elsewhere = site.url('/', '127.0.0.1');
    const longAnswer = Array.from({ length: 4000 }, (_, index) => `Line ${index}.`).join(' ');
    const tasks = await plan(
      [site.url(), 'Task one.', click('Delete'), finish()],
      [site.url(), 'Task two.', ['navigate', { to: elsewhere }], { say: longAnswer }],
      [site.url('/late'), 'Task three.', click('Next'), finish()],
    );
    model.key = 'sk-from-the-environment';
    const flags = [...browser, ...tasks, '--approve', 'allow', '--allow-site', '127.0.0.1', '--json'];
    const { code, events, stdout, stderr } = await runTask(model, flags, { OPENAI_API_KEY: model.key });

    expect(code, stderr).toBe(0);
    expect(site.writes.map(({ path }) => path)).toEqual(['/delete', '/late-write']);
    expect(model.requests).toHaveLength(6);
    expect(endingsIn(events).map(({ answer }) => answer)).toEqual(['Done.', longAnswer, 'Done.']);
    expect(events.map((event) => eventSchema.parse(event))).toEqual(events);
    expect(new Set(events.map(({ conversation }) => conversation)).size).toBe(3);
    expect(events.flatMap(({ card }) => card?.concerns ?? [])).not.toContain('new-site');
    expect(stdout + stderr).not.toContain(model.key);
  });

  test('with no terminal, denies, stops where a person is needed, and still does the later tasks', async () => {
    const gone = await servePages('');
    await gone.close();
    const tasks = await plan(
      [gone.url(), 'Task one.'],
      [site.url(), 'Task two.', ['ask_user', { question: 'Which report?' }]],
      [site.url(), 'Task three.', ...['a', 'b', 'c', 'd'].map((text) => ['find', { text }])],
      [site.url(), 'Task four.', { status: 401, error: 'Incorrect API key provided.' }],
      [site.url(), 'Task five.', click('Delete'), finish()],
    );
    const { code, events, stderr } = await runTask(model, [...browser, ...tasks, '--max-steps', '3', '--json']);

    expect(code).toBe(1);
    expect(stderr).toContain(`Could not open ${gone.url()}`);
    expect(endingsIn(events)).toMatchObject([
      { reason: 'stopped' },
      { reason: 'limit', limit: 'steps' },
      { reason: 'failed' },
      { reason: 'finished' },
    ]);
    expect(site.writes).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('Ctrl-C stops the task and leaves no profile behind', async () => {
    const args = [...browser, '--base-url', model.baseUrl, '--model', 'scripted', '--url', site.url(), 'Wait.'];
    const { child, exited } = startProgram([...commandLine('task'), ...args], { TMPDIR: folder });
    await model.next();
    const profiles = async () => (await readdir(folder)).filter((entry) => entry.startsWith('errand-profile'));
    expect(await profiles()).toHaveLength(1);

    child.kill('SIGINT');
    expect(await exited).toMatchObject({ code: 130, stderr: expect.stringContaining('Stopped.') });
    expect(await profiles()).toEqual([]);
  });
});

test.runIf(process.platform === 'linux')(
  'on a terminal, asks, and prints nothing that the terminal would obey',
  async () => {
    const tasks = await plan([
      site.url(),
      'Task one.',
      ['ask_user', { question: 'Which report?' }],
      click('Delete'),
      click('Delete'),
      finish('Gone.\x1b]0;title\x07'),
    ]);
    const words = [
      ...commandLine('task'),
      '--browser',
      BROWSERS[0],
      '--base-url',
      model.baseUrl,
      '--model',
      'm',
      ...tasks,
    ];
    // `script` gives the command a terminal.
    const { child, output, exited } = startProgram([
      'script',
      '-qec',
      words.map((word) => `'${word}'`).join(' '),
      '/dev/null',
    ]);
    async function answer(prompt, line) {
      await waitFor(
        () => output.stdout.endsWith(prompt),
        () => `"${prompt}" after ${output.stdout}`,
      );
      child.stdin.write(`${line}\n`);
      await waitFor(() => !output.stdout.endsWith(prompt));
    }

    child.stdin.write('typed too early\n');
    await answer('the task): ', 'The old one');
    await answer('Approve? [y/N] ', '');
    await waitFor(() => model.requests.length === 3);
    expect(site.writes).toEqual([]);
    await answer('Approve? [y/N] ', 'y');

    const { code, stdout } = await exited;
    expect(code).toBe(0);
    expect(model.requests[1].news).toContain('The old one');
    expect(site.writes).toHaveLength(1);
    expect(stdout).toMatch(/Control +button "Delete"\s+Beside +Old report/);
    expect(stdout).toContain('Gone.]0;title');
  },
);

test('through npm, a wrong call exits with 2 and leaves stdout empty', () => {
  const result = spawnSync('npm run -s task -- --json --max-steps many', { cwd: ROOT, shell: true, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('--max-steps') });
});
