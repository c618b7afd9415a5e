import { appendFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addFile } from '../../../cli/common/files';
import { Results } from '../../../cli/mcp/results';
import { deliverFiles } from '../../../cli/task/deliver';
import { catchDownloads } from '../../../cli/task/downloads';
import { saveRoutine } from '../../../cli/task/routine';
import { result } from '../../support/journal.js';
import { catchStderr, scratchFolder } from './scratch.js';

const made = (...names) => result('1', 'ok', { seq: 0, files: names.map((name) => ({ id: name, name })) });

test.each([
  [`${'請'.repeat(86)}.pdf`, /^請+ \(2\)\.pdf$/],
  [`a${'😀'.repeat(70)}.csv`, /^a😀+ \(2\)\.csv$/u],
  [`a.${'請'.repeat(100)}`, /^a\.請+ \(2\)$/],
])('a long name is shortened: %#', async (name, second) => {
  const folder = scratchFolder();
  await addFile(folder, name, Buffer.of());
  expect(basename(await addFile(folder, name, Buffer.of()))).toMatch(second);
});

test('a file that cannot be saved does not cost the later ones', async () => {
  catchStderr();
  const out = scratchFolder();
  const fetchFile = async (id) => (id === 'a.csv' ? Promise.reject(new Error('Gone.')) : { base64: '' });
  await expect(deliverFiles([made('a.csv', 'b.csv')], out, fetchFile)).rejects.toThrow('Gone.');
  expect(readdirSync(out)).toEqual(['b.csv']);
});

test('an MCP client is told of a file that nobody gets', async () => {
  const event = made('report.csv');
  const told = async (hasPanel) => (await new Results({}, undefined, hasPanel).ofCall(event, [event])).content[0].text;
  expect(await told(false)).toMatch(/does not get "report.csv".*--out/);
  expect(await told(true)).toBe('ok');
});

test('a download is waited for while it grows, and one that stalls is named', async () => {
  const [stderr, out] = [catchStderr(), scratchFolder()];
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const send = vi.fn();
  const browser = { connected: true, target: () => ({ createCDPSession: () => ({ send }) }) };
  const deliver = await catchDownloads(browser, out, new AbortController().signal);
  const pathOf = (name) => join(send.mock.calls[0][1].downloadPath, name);
  for (const name of ['big.zip', 'stuck.zip']) writeFileSync(pathOf(`${name}.crdownload`), '');

  const delivering = deliver();
  for (let piece = 0; piece < 4; piece++) {
    appendFileSync(pathOf('big.zip.crdownload'), 'x');
    vi.advanceTimersByTime(25_000);
    await sleep(400);
  }
  renameSync(pathOf('big.zip.crdownload'), pathOf('big.zip'));
  const clock = setInterval(() => vi.advanceTimersByTime(25_000), 50);
  await delivering.finally(() => clearInterval(clock));
  expect(readdirSync(out)).toEqual(['big.zip']);
  expect(stderr()).toContain('the download of stuck.zip did not finish');
});

describe('--save-routine after a denied step', () => {
  async function save(ending) {
    catchStderr();
    const path = join(scratchFolder(), 'add.json');
    writeFileSync(path, 'good');
    const remote = { command: async () => ({ routine: { name: 'add' }, repairs: 0, leftOut: [] }) };
    const events = [result('1', 'denied'), { type: 'run_ended', ending }];
    const error = await saveRoutine(remote, { id: 'c', events }, path).catch(({ message }) => message);
    return { error, content: readFileSync(path, 'utf8') };
  }

  test.each([
    [{ reason: 'finished', outcome: 'blocked' }, 'blocked'],
    [{ reason: 'finished', outcome: 'partial' }, 'partial'],
    [{ reason: 'replied' }, 'denied'],
  ])('keeps the file if the run ends with %j', async (ending, why) => {
    expect(await save(ending)).toEqual({ error: expect.stringContaining(why), content: 'good' });
  });

  test('replaces it if the task was done all the same', async () => {
    expect((await save({ reason: 'finished', outcome: 'done' })).content).toContain('"add"');
  });
});
