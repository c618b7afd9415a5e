import { expect, test } from 'vitest';
import { ActionRecord } from '../../../utils/tabs/action-record';
import { Holds } from '../../../utils/tabs/holds';

const REQUEST = { id: '1', method: 'DELETE', url: 'http://a.test/7', fields: [], releasable: true };

function setUp(decide) {
  const document = new AbortController();
  const link = { url: 'http://a.test/', lost: document.signal };
  const record = new ActionRecord('call', false);
  const holds = new Holds(
    (hold) => decide({ document, holds, hold }),
    () => {},
    (url) => url.includes('blocked'),
  );
  return { holds, record, ask: (changes) => holds.ask(record, link, { ...REQUEST, ...changes }) };
}

test.each([
  ['a yes', 'released', async () => 'approved'],
  ['a no', 'dropped', async () => 'denied'],
  ['a host that fails', 'dropped', () => Promise.reject(new Error('No journal'))],
  ['a yes after the document has gone', 'lost', async ({ document }) => document.abort() ?? 'approved'],
  ['a yes after the page has withdrawn it', 'lost', async ({ holds }) => holds.withdraw('1') ?? 'approved'],
])('after %s a request is %s', async (_, fate, decide) => {
  const { ask, record } = setUp(decide);
  expect(await ask()).toBe(fate === 'released');
  expect(record.holds).toMatchObject([{ fate }]);
});

test('a page cannot raise cards without end', async () => {
  let asked = 0;
  const { ask } = setUp(async () => ++asked && 'allowed');
  for (let index = 0; index < 500; index++) await ask({ url: `http://a.test/${index}` });
  expect(asked).toBe(400);
});

test('writes that are held together get one question, and only another kind of harm gets a second', async () => {
  const asked = [];
  const { ask } = setUp(
    async ({ hold }) => asked.push([hold.request, ...hold.others].map(({ id }) => id)) && 'approved',
  );
  const together = [ask({ id: 'a', method: 'PUT' }), ask({ id: 'b' }), ask({ id: 'c', url: 'http://a.test/8' })];
  expect(await Promise.all(together)).toEqual([true, true, true]);
  await ask({ id: 'retry' });
  await ask({ id: 'd', method: 'POST', url: 'http://a.test/payments' });
  expect(asked).toEqual([['b', 'a', 'c'], ['d']]);
});

test("a denial covers the rest of the action's writes", async () => {
  let asked = 0;
  const { ask } = setUp(async () => ++asked && 'denied');
  expect([await ask(), await ask({ method: 'PUT' }), asked]).toEqual([false, false, 1]);
});

test('a blocked request that is approved late earns the next action one pass', async () => {
  const { ask, holds, record } = setUp(async () => 'approved');
  record.isOver = true;
  expect(await ask({ releasable: false })).toBe(false);
  expect(holds.passes).toMatchObject([{ method: 'DELETE', url: REQUEST.url }]);
});

test("an action's approval lets no later write go where none may", async () => {
  const { ask } = setUp(async () => 'approved');
  expect([await ask(), await ask({ url: 'http://blocked.test/1' })]).toEqual([true, false]);
});
