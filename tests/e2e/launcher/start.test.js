import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { extensionDirectory } from '../../../cli/build';
import { startBrowser } from '../../support/browsers.js';
import { commandLine, startProgram } from '../../support/command.js';
import { canHaveDesktop, startDesktop } from '../../support/desktop.js';
import { BROWSERS, serveModel, waitFor } from '../../support/index.js';

const KEY = `sk-${crypto.randomUUID()}`;

describe.runIf(canHaveDesktop())('npm start', () => {
  let desktop;
  beforeAll(async () => {
    desktop = await startDesktop();
  });
  afterAll(() => desktop.close());

  test.each(BROWSERS)('opens %s on the practice site, and its profile keeps the model and the key', async (name) => {
    const model = await serveModel({ key: KEY, script: () => ({ calls: [['finish', { answer: 'Done.' }]] }) });
    const profile = await mkdtemp(join(tmpdir(), 'errand-start-'));
    onTestFinished(model.close);
    onTestFinished(() => rm(profile, { recursive: true }));
    const command = [...commandLine('start'), '--browser', name, '--profile', profile];
    const env = { ...desktop.env, OPENAI_API_KEY: KEY, OPENAI_BASE_URL: model.baseUrl };

    const { output, exited } = startProgram(command, env);
    await waitFor(
      () => output.stdout.includes('Ctrl-C'),
      () => `the welcome. ${output.stderr}`,
    );
    expect(output.stdout).toContain(`Model: scripted at ${model.baseUrl}`);
    expect(output.stdout).toContain('Google refuses sign-in');
    await expect.poll(desktop.windowTitle).toContain('Shop');

    const second = await startProgram(command, env).exited;
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('has this profile open') });

    await desktop.press('alt+F4');
    expect(await exited).toMatchObject({ code: 0, stderr: '' });
    expect(output.stdout).not.toContain(KEY);
    expect(() => execFileSync('grep', ['-rq', KEY, extensionDirectory(name)])).toThrow(
      expect.objectContaining({ status: 1 }),
    );

    const { engine, remote } = await startBrowser(name, { profile });
    onTestFinished(engine.close);
    const { settings } = await remote.command('getSettings', {});
    expect(await remote.command('listRoutines', {})).toMatchObject({ routines: [{ routine: { name: 'practice' } }] });
    expect(settings.profiles).toMatchObject([{ id: settings.activeProfile, baseUrl: model.baseUrl }]);
    expect(await remote.command('listModels', { profile: settings.profiles[0] })).toEqual({ models: ['scripted'] });
  });
});

test.runIf(process.platform === 'linux').each(BROWSERS)(
  'with no display, npm start completes the practice routine in %s',
  async (name) => {
    const env = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
    const { code, stdout, stderr } = await startProgram([...commandLine('start'), '--browser', name], env).exited;
    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toContain('no model involved');
    expect(stdout).toMatch(/Holiday cottage.*on the practice site alone\.\s+ok +routine +click button "Delete"/s);
    expect(stdout).toContain('received: POST /addresses, POST /addresses/delete.');
  },
);
