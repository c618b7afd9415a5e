import { expect, test } from 'vitest';
import { faultOf } from '../../support/model-rules.js';

const user = { role: 'user', content: 'Do it.' };
const calling = (...ids) => ({
  role: 'assistant',
  tool_calls: ids.map((id) => ({ id, type: 'function', function: { name: 'click', arguments: '{}' } })),
});
const result = (id, content = 'Done.') => ({ role: 'tool', tool_call_id: id, content });

test('the scripted model accepts a well-formed history', () => {
  expect(faultOf({ model: 'm', messages: [user, calling('a', 'b'), result('b'), result('a'), user] })).toBeUndefined();
});

test.each([
  ['have no result: b', [user, calling('a', 'b'), result('a')]],
  ['have no result: a', [user, calling('a'), user, result('a')]],
  ['answers no call', [user, result('a')]],
  ['answers no call', [user, calling('a'), result('a'), result('a')]],
  ['used twice', [user, calling('a'), result('a'), calling('a'), result('a')]],
  ['must not be empty', [user, calling(), user]],
  ['has no content', [user, { role: 'assistant', content: null }, user]],
  ['only text', [user, calling('a'), result('a', [{ type: 'image_url' }])]],
])('it refuses a history with "%s"', (fault, messages) => {
  expect(faultOf({ model: 'm', messages })).toContain(fault);
});
