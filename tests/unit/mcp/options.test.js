import { expect, test } from 'vitest';
import { WrongCall } from '../../../cli/common/flags';
import { readOptions } from '../../../cli/mcp/options';
import { decisionOn } from '../../../cli/mcp/unattended';
import { readOptions as readTaskOptions } from '../../../cli/task/options';

test.each([
  ['--approve allow', /--approve needs --launch/],
  ['--allow-site a.test', /--allow-site needs --launch/],
  ['--launch --approve maybe', /must be ask, deny or allow/],
  ['--launch --browser safari', /chromium or firefox/],
  ['--launch --url http://a.test', /Unknown option/],
  ['--launch --secret word=WORD', /which site/],
  ['instal', /"instal" is not a flag/],
])('mcp %s is a wrong call', async (line, message) => {
  const error = await readOptions(line.split(' '), { WORD: 'sesame' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(WrongCall);
  expect(error.message).toMatch(message);
});

test('task --connect needs no model, and cannot choose how cards are answered', async () => {
  const task = ['--connect', '--url', 'http://a.test/', 'do it'];
  expect(await readTaskOptions(task, {})).toMatchObject({ connect: { browser: undefined }, model: undefined });
  await expect(readTaskOptions([...task, '--approve', 'allow'], {})).rejects.toThrow(/does not go with --connect/);
});

const approval = { kind: 'approval', site: 'a.test', offers: [] };

test.each([
  [approval, { approve: 'ask', headed: false }, 'deny'],
  [approval, { approve: 'ask', headed: true }, undefined],
  [approval, { approve: 'deny', headed: true }, 'deny'],
  [approval, { approve: 'allow', headed: false }, 'approve'],
  [{ kind: 'limit', limit: 'steps' }, { approve: 'deny', headed: false }, 'approve'],
  [{ kind: 'limit', limit: 'money' }, { approve: 'allow', headed: false }, 'deny'],
])('with --launch, %j under %j is answered %s', (card, policy, choice) => {
  expect(decisionOn(card, policy, true)?.choice).toBe(choice);
});
