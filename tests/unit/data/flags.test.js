import { expect, test } from 'vitest';
import { readOptions } from '../../../cli/task/options';

const ENV = { OPENAI_API_KEY: 'key', PASS: 'open-sesame', SHORT: 'abc' };
const read = (flags) => readOptions([...flags.split(' '), '--url', 'http://www.example.com/', 'do it'], ENV);

test('a secret is for the starting site, unless it names its own', async () => {
  const { secrets } = await read('--secret one=PASS --secret two@example.org=PASS --allow-site example.net');
  expect(secrets.map(({ name, site }) => `${name} ${site}`)).toEqual(['one example.com', 'two example.org']);
});

test('--effort sets the reasoning effort', async () => {
  expect((await read('--effort low')).model.profile.reasoningEffort).toBe('low');
});

test.each([
  ['--effort most', 'low, medium or high'],
  ['--secret one', 'NAME=ENV_VARIABLE'],
  ['--secret one=UNSET', 'not set'],
  ['--secret one=SHORT', '4 to 4000'],
  ['--secret one=PASS --secret one=PASS', 'twice'],
  ['--attach no-such-file', 'Cannot read'],
])('%s is refused', async (flags, reason) => {
  await expect(read(flags)).rejects.toThrow(reason);
});
