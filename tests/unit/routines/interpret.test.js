// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a routine names a variable
import { expect, test } from 'vitest';
import { Interpreter } from '../../../utils/routines/interpret';
import { nearestName } from '../../../utils/routines/names';
import { unmask } from '../../../utils/routines/unmask';

const routineOf = (steps, rest) => ({ version: 1, name: 'a', url: 'https://a.example/', inputs: [], steps, ...rest });

function answerOf(steps, reportFor = () => ({})) {
  const instructions = new Interpreter(routineOf(steps), { x: '' }).run();
  let next = instructions.next();
  while (!next.done) next = instructions.next({ status: 'ok', ...reportFor(next.value) });
  return next.value;
}

test('repeats around a false condition end with an error', () => {
  const repeat = (step) => ({ type: 'repeat', max: 1000, steps: [step] });
  const idle = { type: 'if', condition: { input: 'x', equals: 'y' }, steps: [] };
  expect(() => answerOf([repeat(repeat(repeat(idle)))])).toThrow(/Step 1 went through/);
  expect(() => answerOf([repeat(repeat({ type: 'answer', text: 'x'.repeat(1000) }))])).toThrow(/longer than/);
});

test('values that release 0.1.0 stored as text are taken up', () => {
  const list = { type: 'each_row', list: { role: 'link' }, steps: [{ type: 'answer', text: '${row}' }] };
  const texts = { check: 'yes', list_rows: '["A","B"]' };
  expect(
    answerOf([{ type: 'if', condition: { text: 'x' }, steps: [list] }], ({ tool }) => ({ text: texts[tool] })),
  ).toBe('A\nB');
});

test('a masked routine is taken from the saved one, or types its saved secret', () => {
  const typing = (text) => routineOf([{ type: 'type', text }], { inputs: [{ name: 'key', default: text }] });
  const stored = { routine: typing('{{pin}}'), inputs: { key: '{{pin}}' } };
  expect(unmask(stored, [typing('s3cret')], [])).toEqual({ routine: typing('s3cret'), inputs: { key: 's3cret' } });
  expect(unmask(stored, [], ['pin'])).toEqual(stored);
  expect(unmask(stored, [], [])).toBeUndefined();
  expect(unmask({ routine: typing('a'), inputs: { key: '••••' } }, [], [])).toBeUndefined();
});

test('a mistyped name suggests only a close one', () => {
  const names = ['add-guest', 'pay-rent'];
  expect(['add-geust', 'rent', 'weather'].map((typed) => nearestName(typed, names))).toEqual([...names, undefined]);
});

test('after an inner loop, the row is the outer one again', () => {
  const each = (role, ...steps) => ({ type: 'each_row', list: { role }, steps });
  const steps = [each('link', each('button'), { type: 'answer', text: '${row}' })];
  expect(answerOf(steps, ({ args }) => ({ details: [{ kind: 'value', value: [args?.role] }] }))).toBe('link');
});
