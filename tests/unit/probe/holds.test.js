import { expect, test } from 'vitest';
import { ActionRecord } from '../../../utils/tabs/action-record';
import { Holds } from '../../../utils/tabs/holds';

const REQUEST = { id: '1', method: 'DELETE', url: 'http://a.test/7', fields: [], releasable: true };

function setUp(decide) {
  const document = new AbortController();
  const link = { url: 'http://a.test/', lost: document.signal };
  const record = new ActionRecord('call', false);
  const holds = new Holds(
    () => decide({ document, holds }),
    () => {},
  );
  return { holds, record, ask: (changes) => holds.ask(record, link, { ...REQUEST, ...changes }) };
}

test.each([
  ['a yes', 'released', async () => true],
  ['a no', 'dropped', async () => false],
  ['a host that fails', 'dropped', () => Promise.reject(new Error('No journal'))],
  ['a yes after the document has gone', 'lost', async ({ document }) => document.abort() ?? true],
  ['a yes after the page has withdrawn it', 'lost', async ({ holds }) => holds.withdraw('1') ?? true],
])('after %s a request is %s', async (_, fate, decide) => {
  const { ask, record } = setUp(decide);
  expect(await ask()).toBe(fate === 'released');
  expect(record.holds).toMatchObject([{ fate }]);
});

test('a page cannot raise cards without end', async () => {
  let asked = 0;
  const { ask } = setUp(async () => ++asked < 0);
  for (let index = 0; index < 500; index++) await ask({ url: `http://a.test/${index}` });
  expect(asked).toBe(100);
});

test('a blocked request that is approved late earns the next action one pass', async () => {
  const { ask, holds, record } = setUp(async () => true);
  record.isOver = true;
  expect(await ask({ releasable: false })).toBe(false);
  expect(holds.passes).toMatchObject([{ method: 'DELETE', url: REQUEST.url }]);
});
