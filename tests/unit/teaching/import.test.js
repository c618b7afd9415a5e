import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../utils/i18n/messages';
import { importRoutine } from '../../../utils/routines/teaching/import';

const FILE = readFileSync(new URL('devtools.json', import.meta.url), 'utf8');
const OPENING = { type: 'navigate', url: 'https://a.example/' };
const imported = (...steps) => importRoutine(JSON.stringify({ title: '', steps }), [], inEnglish);

test('a DevTools recording gives steps and inputs, and names the steps that are left out', () => {
  const { routine, notes } = importRoutine(FILE, [], inEnglish);
  expect(routine).toMatchObject({
    name: 'add-a-guest',
    inputs: [
      { name: 'guest', default: 'Zoë' },
      { name: 'room', default: '007' },
    ],
    steps: [{ type: 'fill' }, { type: 'fill' }, { target: { name: 'Save' } }, { type: 'wait', text: 'Saved' }],
  });
  expect(notes.slice(1).map(inEnglish)).toEqual([
    'Step 11 (click) was left out: the recording gives no name or text for its element.',
    'Step 14 (waitForExpression) was left out: a routine has no such step.',
  ]);
});

test.each([[['aria/Passwort']], [['aria/Key', 'form > input#user_pass']], [['#password']]])(
  'the password typed into %j is not taken over',
  (selectors) => {
    const draft = imported(OPENING, { type: 'change', selectors, value: 'sesame' }, { type: 'keyDown', key: 'Enter' });
    expect(JSON.stringify(draft)).not.toContain('sesame');
  },
);

test.each([
  [[], /opens no web page/],
  [[OPENING, { type: 'click', selectors: ['#a'] }], /None of the recording's steps/],
  [[OPENING, { type: 'click', selectors: 7 }], /steps → #2 → selectors/],
])('%j is refused with its cause', (steps, cause) => {
  expect(() => imported(...steps)).toThrow(cause);
});

test('a taken name gives way to a free one, with a note', () => {
  const file = JSON.stringify({ version: 1, name: 'Tidy', url: OPENING.url, steps: [{ type: 'wait' }] });
  expect(importRoutine(file, [], inEnglish).notes).toEqual([]);
  expect(importRoutine(file, ['tidy', 'tidy-2'], inEnglish)).toMatchObject({
    routine: { name: 'Tidy-3' },
    notes: { length: 1 },
  });
});

test('no password in an address, and no card number, is taken over', () => {
  const opening = { type: 'navigate', url: 'https://bo:sesame@a.example/login?user%5Bpassword%5D=sesame' };
  const draft = imported(opening, { type: 'change', selectors: [['aria/Number']], value: '4111 1111 1111 1111' });
  expect(JSON.stringify(draft)).not.toMatch(/sesame|4111/);
});

test('keys that move are kept only on the way to an Enter', () => {
  const keys = ['ArrowDown', 'Enter', 'Tab', 'Enter', 'Tab'].map((key) => ({ type: 'keyDown', key }));
  expect(imported(OPENING, ...keys).routine.steps.map((step) => step.keys)).toEqual([
    'ArrowDown',
    'Enter',
    'Tab',
    'Enter',
  ]);
});
