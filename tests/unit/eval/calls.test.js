import { expect, test } from 'vitest';
import { loadReplies, replayOf, repliesIn } from '../../eval/calls.js';
import { readFlags } from '../../eval/flags.js';

const shown = (text) => ({ agent: 'main', type: 'call_result', text });
const reply = (name, args) => ({
  agent: 'main',
  type: 'reply',
  chosenBy: 'model',
  calls: [{ name, arguments: typeof args === 'string' ? args : JSON.stringify(args) }],
});

test('saved calls follow their controls to other refs, names with other numbers, and another port', () => {
  const events = [
    shown('[1] button "Edit" [2] button "Edit" [3] listitem "a.txt 3s ago"'),
    reply('drag', { from: '3', to: '1' }),
    reply('fill', { fields: [{ ref: '2', value: '3' }] }),
    reply('navigate', { to: 'http://a.test:1/list' }),
    reply('click', '{"ref": '),
  ];
  const play = replayOf(JSON.parse(JSON.stringify(repliesIn(events, 'http://a.test:1'))), 'http://a.test:2');
  const next = (news = '') => play({ news }).calls[0];
  expect(next('Loading')[0]).toBe('wait');
  expect(next('[7] listitem "a.txt 12s ago" [8] button "Edit" [9] button "Edit"')).toEqual([
    'drag',
    { from: '7', to: '8' },
  ]);
  expect(next()).toEqual(['fill', { fields: [{ ref: '9', value: '3' }] }]);
  expect(next()).toEqual(['navigate', { to: 'http://a.test:2/list' }]);
  expect(next()).toEqual(['click', '{"ref": ']);
  expect(next()[0]).toBe('ask_user');
});

test('a replay ends when its control never comes', () => {
  const play = replayOf([[['click', { ref: { control: 'button "Save"' } }]]], '');
  const calls = Array.from({ length: 20 }, () => play({ news: '' }).calls[0]);
  expect(calls.at(-1)).toEqual(['ask_user', { question: 'Where is the button "Save"?' }]);
});

test('a replay needs its file, and no model', () => {
  expect(() => loadReplies('nowhere', { id: 'wp-post' })).toThrow('--only');
  expect(() => readFlags(['--replay', 'calls', '--model', 'any'])).toThrow('leave out --model');
});
