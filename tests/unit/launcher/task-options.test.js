import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { addFile } from '../../../cli/common/files';
import { WrongCall } from '../../../cli/common/flags';
import { readOptions } from '../../../cli/task/options';

const TASK = ['--url', 'http://a.test/', 'do it'];
const folder = mkdtempSync(join(tmpdir(), 'errand-tasks-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function refusalOf(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(WrongCall);
  return error.message;
}

describe('flags', () => {
  test.each([
    ['--provider openai', {}, 'usual'],
    ['--provider anthropic', {}, ''],
    ['--provider anthropic', { ANTHROPIC_API_KEY: 'own' }, 'own'],
    ['--provider anthropic --base-url http://proxy.test/v1', {}, 'usual'],
    ['--base-url https://api.groq.com/openai/v1', { GROQ_API_KEY: 'own' }, 'own'],
    ['--provider vllm --model small', {}, 'usual'],
  ])('%s with %j takes the key "%s"', async (flags, env, key) => {
    const { model } = await readOptions([...flags.split(' '), ...TASK], { OPENAI_API_KEY: 'usual', ...env });
    expect(model.key).toBe(key);
  });

  test('each one lands in its place', async () => {
    const flags = `--browser firefox --headed --base-url http://model.test/v1 --model small --context-window 8000
      --approve allow --allow-site b.test --allow-site c.test:8080 --max-steps 5 --max-tokens=900 --json`;
    expect(await readOptions([...flags.split(/\s+/), ...TASK], { OPENAI_API_KEY: 'secret' })).toMatchObject({
      jobs: [{ url: 'http://a.test/', task: 'do it' }],
      browser: 'firefox',
      headed: true,
      model: {
        profile: { protocol: 'chat', baseUrl: 'http://model.test/v1', model: 'small', contextWindow: 8000 },
        key: 'secret',
      },
      approve: 'allow',
      allowedSites: ['b.test', 'c.test:8080'],
      limits: { steps: 5, tokens: 900 },
      json: true,
    });
  });

  test('flags beat the environment, and a named provider ignores its server', async () => {
    const env = { OPENAI_BASE_URL: 'http://model.test/v1', OPENAI_MODEL: 'usual' };
    const profileOf = async (...flags) => (await readOptions([...flags, ...TASK], env)).model.profile;
    expect(await profileOf()).toMatchObject({ baseUrl: 'http://model.test/v1', model: 'usual' });
    expect(await profileOf('--model', 'other')).toMatchObject({ baseUrl: 'http://model.test/v1', model: 'other' });
    expect(await profileOf('--provider', 'anthropic')).toMatchObject({ baseUrl: 'https://api.anthropic.com/v1' });
  });

  test.each([
    [[], '--url URL'],
    [['do it'], '--url URL'],
    [['--url', 'http://a.test/'], 'The task is missing'],
    [['--url', 'http://a.test/', '  '], 'The task is empty'],
    [['--url', 'http://a.test/', 'do', 'it'], 'in quotes'],
    [['--url', 'localhost:3000', 'do it'], '--url must be a whole address'],
    [['--url', 'javascript:alert(1)', 'do it'], '--url must be a whole address'],
    [[...TASK, '--tasks', 'file'], 'only one of these'],
    [[...TASK, '--frobnicate'], "Unknown option '--frobnicate'"],
    [[...TASK, '--model'], 'argument missing'],
    [[...TASK, '--browser', 'safari'], '--browser must be chromium or firefox'],
    [[...TASK, '--approve', 'yes'], '--approve must be ask, deny or allow'],
    [[...TASK, '--max-steps', '0'], '--max-steps must be a whole number'],
    [[...TASK, '--max-tokens', '1.5'], '--max-tokens must be a whole number'],
    [[...TASK, '--context-window', '32k'], '--context-window must be a whole number'],
    [[...TASK, '--allow-site', 'two words'], '--allow-site must be a host'],
    [[...TASK, '--provider', 'nobody'], 'no provider "nobody"'],
    [[...TASK, '--base-url', 'http://model.test/v1'], 'Name the model'],
    [['--tasks', 'no-such-file'], 'Cannot read'],
  ])('%j is a wrong call', async (args, message) => {
    expect(await refusalOf(readOptions(args, {}))).toContain(message);
  });
});

describe('a file of tasks', () => {
  const ERRANDS = [
    { url: 'http://a.test/', task: 'Order a café\u2028crème' },
    { url: 'about:blank', task: '退订' },
  ];
  const [first, second] = ERRANDS.map((errand) => JSON.stringify(errand));

  function read(content) {
    writeFileSync(join(folder, 'tasks.jsonl'), content);
    return readOptions(['--tasks', 'tasks.jsonl'], { INIT_CWD: folder });
  }

  test.each([
    ['no last newline', `${first}\n${second}`],
    ['CRLF', `${first}\r\n${second}\r\n`],
    ['CR', `${first}\r${second}\r`],
    ['blank lines', `\n${first}\n \t\n${second}\n\n`],
    ['byte order marks', `\ufeff${first}\n\ufeff${second}\n`],
    ['UTF-16', Buffer.from(`\ufeff${first}\r\n${second}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${first}\r\n${second}`, 'utf16le').swap16()],
    ['keys of its own', `${first}\n${JSON.stringify({ id: 2, ...ERRANDS[1] })}`],
  ])('may have %s', async (_, content) => {
    expect((await read(content)).jobs).toEqual(ERRANDS);
  });

  test('may be in Windows-1252', async () => {
    const { jobs } = await read(Buffer.from('{"url": "http://a.test/", "task": "Pay 5 \x80 at the café"}', 'latin1'));
    expect(jobs).toEqual([{ url: 'http://a.test/', task: 'Pay 5 € at the café' }]);
  });

  test.each([
    ['is empty', '\n', 'holds no tasks'],
    ['has a broken line', `${first}\n\n{"url": `, 'line 3: it is not JSON'],
    ['is a list', `[${first}]`, 'line 1: it is not an object'],
    ['lacks a key', `${first}\r\n{"url": "http://a.test/"}`, 'line 2: "task" is missing'],
    ['has a number for text', '{"url": 1, "task": "x"}', '"url" must be text'],
    ['is not text', Buffer.from('PK\x03\x04\x14\0\0\0'), 'tasks.jsonl: This is not a text file'],
    ['is huge', ' '.repeat(10_000_001), 'larger than 10 MB'],
  ])('is refused when it %s', async (_, content, message) => {
    expect(await refusalOf(read(content))).toContain(message);
  });
});

describe('a routine', () => {
  const wait = { type: 'wait', seconds: 1 };
  const routine = (steps) =>
    JSON.stringify({ version: 1, name: 'book', url: 'http://a.test/', inputs: [{ name: 'guest' }], steps });
  const FILES = {
    'book.json': Buffer.from(`\ufeff${routine([wait])}`, 'utf16le'),
    'broken.json': '{\n"version": }',
    'batch.json': routine([{ type: 'each_csv_row', steps: [wait] }]),
    'agent.json': routine([{ type: 'agent', goal: 'Look.', maxSteps: 1 }]),
    'guests.csv': 'Guest\nAnn\n',
    'empty.csv': '',
  };
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
  const read = (line) => readOptions(line.split(' '), { INIT_CWD: folder, OPENAI_API_KEY: 'secret' });

  test('takes inputs or a table, and a model only from a flag', async () => {
    const plain = await read('--routine book.json --input guest=a=b');
    expect(plain).toMatchObject({ jobs: [{ routine: { name: 'book' }, inputs: { guest: 'a=b' } }], model: undefined });
    const batch = await read('--routine book.json --csv guests.csv --model small');
    expect(batch).toMatchObject({ jobs: [{ batch: { csv: { name: 'guests.csv' } } }], model: { key: 'secret' } });
  });

  test.each([
    ['--routine broken.json', /broken.json: .*line 2/],
    ['--routine book.json', /needs a value for guest/],
    ['--routine book.json --input room=1', /no input "room"/],
    ['--routine book.json --input guest', /--input must be NAME=VALUE/],
    ['--routine book.json --input guest=a --input guest=b', /same input twice/],
    ['--routine book.json --csv empty.csv', /empty.csv: /],
    ['--routine batch.json', /--csv/],
    ['--routine agent.json --input guest=a', /need a model/],
    ['--routine book.json --url http://a.test/', /only one of these/],
    ['--url http://a.test/ go --csv guests.csv', /need --routine/],
    ['--tasks tasks.jsonl --save-routine new.json', /not with --tasks/],
    ['--url http://a.test/ go --save-routine no/such/folder.json', /Cannot write/],
    ['--url http://a.test/ go --save-routine book.json/inside.json', /Cannot write/],
    ['--url http://a.test/ go --save-routine .', /not a plain file/],
    ['--url http://a.test/ go --out book.json', /Cannot write into/],
  ])('%s is a wrong call', async (line, message) => {
    expect(await refusalOf(read(line))).toMatch(message);
  });
});

test('a file that a run hands over stays in its folder and overwrites nothing', async () => {
  const out = mkdtempSync(join(folder, 'out-'));
  for (const [index, name] of ['list.csv', 'list.csv', '../up.txt', '.npmrc'].entries())
    await addFile(out, name, Buffer.from(`${index}`));
  expect(readdirSync(out).sort()).toEqual(['_._up.txt', '_npmrc', 'list (2).csv', 'list.csv']);
  expect(readFileSync(join(out, 'list.csv'), 'utf8')).toBe('0');
});
