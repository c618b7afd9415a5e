import { expect, test, vi } from 'vitest';
import { Calls } from '../../../cli/mcp/calls';
import { textResult } from '../../../cli/mcp/results';

const NEVER = new AbortController().signal;
const textOf = ({ content }) => content.map(({ text }) => text).join('\n');

function setUp() {
  const client = { isWaitingForUser: true, cancel: vi.fn(async () => {}) };
  const calls = new Calls(client, 5);
  const started = [];
  const work = (identity) => ({
    identity,
    start: (cancelled) =>
      new Promise((resolve, reject) => {
        started.push({ identity, end: (text) => resolve(textResult(text)) });
        cancelled.addEventListener('abort', () => reject(cancelled.reason));
      }),
  });
  const send = async (identity, signal = NEVER) => textOf(await calls.answer(identity && work(identity), signal));
  return { calls, client, started, send };
}

test('a call that waits is taken up by get_result or by the same call, and runs once', async () => {
  const { client, started, send } = setUp();
  expect(await send({ ref: '1', how: 'double' })).toMatch(/waiting for the user.*get_result/);
  expect(await send({ how: 'double', ref: '1' })).toMatch(/waiting for the user/);
  expect(await send({ ref: '2' })).toMatch(/was not run/);
  client.isWaitingForUser = false;
  expect(await send()).toMatch(/still working/);
  started[0].end('Deleted.');
  expect(await send({ ref: '1', how: 'double' })).toBe('Deleted.');
  expect(started).toHaveLength(1);
  expect(await send()).toMatch(/No call/);
});

test('a result that nobody fetched comes with the next call', async () => {
  const { started, send } = setUp();
  await send('first');
  started[0].end('Deleted.');
  await new Promise(setImmediate);
  expect(await send('second')).toMatch(/earlier call has ended:\nDeleted.\nThis call:\nNot done yet/);
});

test('cancelling the wait withdraws the call, and one that is cancelled in the queue never starts', async () => {
  const { client, started, send } = setUp();
  await send('first');
  const cancelling = new AbortController();
  const sent = [send(undefined, cancelling.signal), send('queued', cancelling.signal)];
  await Promise.resolve();
  cancelling.abort();
  await Promise.allSettled(sent);
  expect(client.cancel).toHaveBeenCalledOnce();
  await send('next');
  expect(started.map(({ identity }) => identity)).toEqual(['first', 'next']);
});

test('a result that nobody fetched outlasts a call that is cancelled', async () => {
  const { calls, started, send } = setUp();
  await send('first');
  started[0].end('Deleted.');
  await new Promise(setImmediate);
  const cancel = new AbortController();
  const start = async () => cancel.abort() ?? textResult('Too late.');
  await calls.answer({ identity: 'second', start }, cancel.signal);
  expect(await send()).toBe('Deleted.');
});
