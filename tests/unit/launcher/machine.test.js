import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { findBrowser } from '../../../cli/browser/find';
import { sandboxAdvice } from '../../../cli/browser/sandbox';
import { withLock } from '../../../cli/lock.js';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'errand-machine-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function create(name, content = '') {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

describe('finding a browser', () => {
  test('on Linux, the PATH is searched and snaps are passed over', () => {
    create('bin/firefox', '#!/bin/sh\nexec /snap/bin/firefox "$@"');
    const esr = create('other/firefox-esr');
    const env = { PATH: [join(folder, 'bin'), join(folder, 'other')].join(delimiter) };
    expect(findBrowser('firefox', env, 'linux')).toBe(esr);
    expect(findBrowser('chromium', env, 'linux')).toBeUndefined();
  });

  test.skipIf(process.platform === 'darwin')("on macOS, the user's own applications count", () => {
    const chrome = create('Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
    expect(findBrowser('chromium', { HOME: folder }, 'darwin')).toBe(chrome);
  });

  test('on Windows, an install for one user counts', () => {
    const firefox = create('Mozilla Firefox/firefox.exe');
    expect(findBrowser('firefox', { LOCALAPPDATA: folder }, 'win32')).toBe(firefox);
  });

  test('a chosen path wins, and a wrong one is not passed over', () => {
    create('chromium');
    const chosen = create('mine');
    expect(findBrowser('chromium', { PATH: folder, ERRAND_CHROMIUM: chosen }, 'linux')).toBe(chosen);
    const wrong = { PATH: folder, ERRAND_CHROMIUM: join(folder, 'gone') };
    expect(() => findBrowser('chromium', wrong, 'linux')).toThrow('ERRAND_CHROMIUM');
  });
});

test('a Chromium that does not start is explained where AppArmor may be the cause', () => {
  expect(sandboxAdvice('Target closed', true)).toMatch(/AppArmor.*--browser firefox/s);
  expect(sandboxAdvice('FATAL: No usable sandbox!', false)).toContain('AppArmor');
  expect(sandboxAdvice('Target closed', false)).toBe('');
});

describe('a lock', () => {
  test('lets one holder work at a time', async () => {
    const log = [];
    async function work() {
      log.push('in');
      await sleep(20);
      log.push('out');
    }
    await Promise.all([1, 2, 3].map(() => withLock(join(folder, 'lock'), work, () => {})));
    expect(log.join()).toBe('in,out,in,out,in,out');
  });

  test('is taken over from a process that died', async () => {
    const file = create('lock', String(spawnSync(process.execPath, ['-e', '']).pid));
    expect(await withLock(file, async () => 'worked')).toBe('worked');
  });

  test('that was abandoned goes to one of those who find it so at once', async () => {
    const dead = String(spawnSync(process.execPath, ['-e', '']).pid);
    async function race(round) {
      const file = create(`lock-${round}`, dead);
      let [holders, most] = [0, 0];
      async function work() {
        most = Math.max(most, ++holders);
        await sleep(10);
        holders--;
      }
      async function arrive(_, turns) {
        for (let turn = 0; turn < turns; turn++) await stat(folder);
        await withLock(file, work, () => {});
      }
      await Promise.all(Array.from({ length: 6 }, arrive));
      return most;
    }
    expect(Math.max(...(await Promise.all(Array.from({ length: 20 }, (_, round) => race(round)))))).toBe(1);
  });

  test('is released when the work fails', async () => {
    const file = join(folder, 'lock');
    await expect(withLock(file, () => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
    expect(existsSync(file)).toBe(false);
  });
});
