import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../cli/paths';
import { readJson } from '../../cli/project.js';
import { Agent } from '../mcp/agent.js';
import { OwnBrowser } from '../mcp/own-browser.js';
import { canHaveDesktop } from '../support/desktop.js';
import { BROWSERS, inTurn, serveModel, servePages } from '../support/index.js';
import { attempt, contentsOf, scratchFolders, succeed } from './outside.js';

const { version, dependencies } = readJson('package.json');
const newFolder = scratchFolders();

/** A repository of the checkout as it is now, with what is not yet committed. */
async function gitUrl() {
  const folder = newFolder();
  const listed = await succeed(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of listed.split('\0').filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(folder, path));
  }
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@errand.invalid', '-c', 'commit.gpgsign=false'];
  await succeed(folder, ['git', 'init', '--quiet']);
  await succeed(folder, ['git', 'add', '--all']);
  await succeed(folder, ['git', ...author, 'commit', '--quiet', '--message=Snapshot']);
  return `git+${pathToFileURL(folder)}`;
}

async function installLocally(source, ...flags) {
  const project = newFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  await succeed(project, ['npm', 'install', ...flags, source]);
  return { errand: join(project, 'node_modules/.bin/errand'), folder: join(project, 'node_modules/errand') };
}

async function installGlobally(source, ...flags) {
  const prefix = newFolder();
  await succeed(prefix, ['npm', 'install', '--global', '--prefix', prefix, ...flags, source]);
  return { errand: join(prefix, 'bin/errand'), folder: join(prefix, 'lib/node_modules/errand') };
}

async function expectPracticeRoutine({ errand, folder }, browser) {
  const before = contentsOf(folder);
  const { code, stdout, stderr } = await attempt(newFolder(), [errand, 'start', '--browser', browser]);
  expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('received: POST /addresses, POST /addresses/delete.');
  expect(contentsOf(folder)).toEqual(before);
}

describe('the package from npm pack', () => {
  let tarball;
  let installed;
  beforeAll(async () => {
    const folder = newFolder();
    await succeed(ROOT, ['npm', 'pack', '--pack-destination', folder]);
    tarball = join(folder, `errand-${version}.tgz`);
    installed = await installLocally(tarball);
  });

  test.each(BROWSERS)('runs the practice routine in %s', (browser) => expectPracticeRoutine(installed, browser));

  test('runs it when installed globally with no scripts', async () => {
    await expectPracticeRoutine(await installGlobally(tarball, '--ignore-scripts'), BROWSERS[0]);
  });

  test("does a task, with paths that start from the caller's folder", async () => {
    const site = await servePages({ '/': '<form method="post"><button>Delete</button></form>' });
    const click = (seen) => ['click', { ref: seen.ref('button', 'Delete') }];
    const model = await serveModel({ script: inTurn(click, ['finish', { answer: 'Deleted.' }]) });
    onTestFinished(() => Promise.all([site.close(), model.close()]));
    const folder = newFolder();
    writeFileSync(join(folder, 'tasks.jsonl'), JSON.stringify({ url: site.url(), task: 'Delete it.' }));
    const flags = ['--tasks', 'tasks.jsonl', '--approve', 'allow', '--browser', BROWSERS[0]];
    const env = { OPENAI_BASE_URL: model.baseUrl, OPENAI_MODEL: model.profile.model, INIT_CWD: ROOT };
    expect(await succeed(folder, [installed.errand, 'task', ...flags], env)).toBe('Deleted.\n');
    expect(site.writes).toHaveLength(1);
  });

  test.runIf(canHaveDesktop()).each(BROWSERS)(
    'serves an agent in %s after one command and one switch',
    async (name) => {
      const extension = join(installed.folder, '.output', name === 'firefox' ? 'firefox-mv3' : 'chrome-mv3');
      const user = new OwnBrowser(name, { command: [installed.errand], extension });
      onTestFinished(() => user.tearDown().finally(() => user.discard()));
      const before = contentsOf(installed.folder);
      const printed = await user.install();
      await user.setUp();
      await user.turnClientsOnNow();
      expect(await user.shell('doctor')).toMatchObject({ code: 0 });

      const { command, args } = JSON.parse(/\{"mcpServers".*/.exec(printed)[0]).mcpServers.errand;
      const agent = await Agent.start([command, ...args], { env: user.env });
      onTestFinished(() => agent.close());
      const site = await user.serve('<h1>Welcome</h1>');
      const [view] = await Promise.all([agent.do('navigate', { to: site.url() }), user.answer('approve')]);
      expect(view).toContain('Welcome');
      expect(contentsOf(installed.folder)).toEqual(before);
    },
  );

  test('tells its version and its usage, and refuses a wrong call', async () => {
    const data = newFolder();
    const errand = (...args) => attempt(data, [installed.errand, ...args], { XDG_DATA_HOME: data });
    const prints = (text) => ({ code: 0, stdout: expect.stringContaining(text), stderr: '' });
    const refuses = (text) => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) });
    expect(await errand('--version')).toEqual(prints(version));
    expect(await errand('--help')).toEqual(prints('errand start'));
    expect(await errand('task', '--help')).toEqual(prints('errand task --tasks FILE'));
    expect(await errand('start', '--help')).toEqual(prints(join(data, 'errand/profiles')));
    expect(await errand()).toEqual(refuses('errand start'));
    expect(await errand('strat')).toEqual(refuses('"strat" is not a command'));
    expect(await errand('task')).toEqual(refuses('errand task --url'));
  });

  test('depends on exactly what its commands import', () => {
    const dist = join(installed.folder, 'dist');
    const code = readdirSync(dist).map((file) => readFileSync(join(dist, file), 'utf8'));
    const imported = [...code.join('\n').matchAll(/^(?:import|}) .*"([^."][^"]*)";$/gm)].map(([, name]) => name);
    const packages = imported.filter((name) => !isBuiltin(name)).map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
    expect(new Set(packages)).toEqual(new Set(Object.keys(dependencies)));
  });
});

describe('the package from a git URL', () => {
  let url;
  beforeAll(async () => {
    url = await gitUrl();
  });

  test('runs the practice routine', async () => {
    await expectPracticeRoutine(await installLocally(url), BROWSERS.at(-1));
  });

  test('runs it when installed globally', async () => {
    await expectPracticeRoutine(await installGlobally(url), BROWSERS[0]);
  });
});
