// What a user does outside the checkout: folders of their own, and a shell that knows nothing of our test run.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { ROOT } from '../../cli/paths';

const OF_THIS_RUN = /^(npm_(package|lifecycle|config_loglevel)|OPENAI_|VITEST|NODE_(ENV|PATH)$|(WAYLAND_)?DISPLAY$)/;
const USERS_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THIS_RUN.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(delimiter),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** Gives a maker of empty folders, which last until the file's tests end. Their paths hold a space, as users' do. */
export function scratchFolders() {
  const parent = mkdtempSync(join(tmpdir(), 'errand release-'));
  afterAll(() => rmSync(parent, { recursive: true, force: true }));
  return () => mkdtempSync(join(parent, 'folder-'));
}

export function attempt(cwd, [program, ...args], env = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env: { ...USERS_ENV, ...env }, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** Gives the stdout of a command that must succeed. */
export async function succeed(cwd, command, env) {
  const { code, stdout, stderr } = await attempt(cwd, command, env);
  expect(code, `${command.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** The hash of each file in a folder, by its path there. */
export function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const hashOf = (path) =>
    createHash('sha256')
      .update(readFileSync(join(folder, path)))
      .digest('hex');
  return Object.fromEntries(files.map((path) => [path, hashOf(path)]));
}
