import { expect, test } from 'vitest';
import { recapOf } from '../../../utils/agent/recap';
import { estimateTokens } from '../../../utils/agent/tokens';
import { act, move } from '../safety/facts.js';

const ROOM = 2000;
const recap = (...entries) =>
  recapOf(
    entries.flat(2).map((entry) => ({ agent: 'main', ...entry })),
    'main',
    '',
    ROOM,
  );
const task = (text) => [{ type: 'run_started' }, { type: 'user_message', text, files: [] }];

function deletion(row, status = 'ok', verdict = 'approved') {
  const pressed = move('Delete');
  pressed.target.surroundings = row;
  return [
    { type: 'reply', calls: [{ id: row, name: 'click', arguments: '{}' }] },
    { type: 'call_decided', call: row, intent: act(pressed), risk: 'destructive', verdict },
    ...(verdict === 'approved' ? [{ type: 'call_dispatched', call: row }] : []),
    { type: 'call_result', call: row, status, details: [] },
  ];
}

test("keeps what the user wrote on cards as their own words, and no delegate's task", () => {
  const [words] = recap(
    task('Book a table.'),
    { type: 'card_raised', id: 'q', card: { kind: 'question', question: 'When?' } },
    { type: 'card_closed', id: 'q', answer: { choice: 'reply', text: 'Friday at 8' } },
    { type: 'card_closed', id: 'a', answer: { choice: 'deny', instruction: 'Not the terrace' } },
    { type: 'agent_started', agent: 'delegate', task: 'Find the menu' },
  ).split('<untrusted_page>');
  expect(words).toMatch(/^Book a table\..*"When\?":\) Friday at 8.*Not the terrace/s);
  expect(words).not.toContain('menu');
});

test('tells effects that were done, denied and uncertain apart', () => {
  const text = recap(
    task('Tidy.'),
    deletion('Ada'),
    deletion('Bo', 'denied', 'denied'),
    deletion('Cy', 'unknown'),
    deletion('Di'),
    deletion('Ed', 'failed'),
  );
  expect(text.split('Latest steps:').map((part) => part.includes('Ed'))).toEqual([false, true]);
  expect(text).toContain('click button "Delete" (done) ×2: Ada; Di');
  expect(text).toContain('(denied, do not retry) ×1: Bo');
  expect(text).toContain('(may have happened, check before repeating) ×1: Cy');
});

test('stays within its room however long the conversation, and says what it left out', () => {
  const many = (make) => Array.from({ length: 1000 }, (_, index) => make(index));
  const text = recap(
    many((index) => task(`Old task ${index}.`)),
    task('The latest task.'),
    many((index) => deletion(`Order ${index}`)),
    many((index) => ({ type: 'call_result', status: 'ok', note: `Note ${index}.` })),
  );
  expect(estimateTokens(text)).toBeLessThan(ROOM * 0.75);
  for (const part of ['Old task 999.', 'The latest task.', 'Note 999.', '×1000', 'Order 999', 'left out']) {
    expect(text).toContain(part);
  }
});
