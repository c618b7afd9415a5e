import { expect, test } from 'vitest';
import { failureOf } from '../../../utils/agent/perform-call';
import { resultText } from '../../../utils/agent/result-text';
import { Failure } from '../../../utils/lib/failure';
import { problemFor } from '../../../utils/routines/problems';

const fact = '[4] textbox "Dr. No" holds "a", which differs from what was asked. It takes at most 1 character.';
const action = { kind: 'action', action: 'fill', target: { ref: '4', role: 'textbox', name: 'Dr. No' }, failed: true };

test.each([
  ['a thrown failure', failureOf(new Failure(fact, 'Use type.'))],
  ['a failed action', { ...action, report: fact, advice: 'Use type.' }],
])('of %s, the model gets the advice, and a person all the facts without it', (_, detail) => {
  const text = resultText([detail]);
  expect(text).toBe(`${fact} Use type.`);
  const record = { decisions: [], holds: [], lateWrites: [], result: { text, details: [detail] } };
  expect(problemFor(record)).toBe(fact.slice('[4] '.length));
});
