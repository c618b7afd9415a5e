// biome-ignore-all lint/suspicious/noTemplateCurlyInString: routines write their variables so
import { expect, test } from 'vitest';
import { moved, withInputs, withoutInput } from '../../../components/routines/edit';

test('steps follow renamed inputs, even two that swap, and literal text stays', () => {
  const stepsWith = (input, text) => [
    { type: 'if', condition: { input, equals: 'a' }, steps: [{ type: 'wait', text }] },
  ];
  const routine = {
    name: 'old',
    inputs: [{ name: 'a' }, { name: 'b' }],
    steps: stepsWith('a', '${a} ${b} $${a} ${row}'),
  };
  const inputs = [{ name: 'b' }, { name: 'a', default: '1' }];
  expect(withInputs(routine, inputs)).toEqual({
    name: 'old',
    inputs,
    steps: stepsWith('b', '${b} ${a} $${a} ${row}'),
  });
});

test('a step moves through the blocks on its way, and no further than the ends', () => {
  const step = { type: 'wait' };
  const blocks = [
    { type: 'if', steps: [], otherwise: [{ type: 'repeat', steps: [] }] },
    { type: 'route', branches: { a: [] } },
  ];
  const paths = [];
  for (let now = { steps: [step, ...blocks], path: [0] }; now; now = moved(now.steps, now.path, 1))
    paths.push(now.path.join(' '));
  expect(paths).toEqual([
    '0',
    '0 steps 0',
    '0 otherwise 0',
    '0 otherwise 0 steps 0',
    '0 otherwise 1',
    '1',
    '1 branches a 0',
    '2',
  ]);
  expect(moved([step, ...blocks], [0], -1)).toBeUndefined();
});

test('an input that is taken away leaves its default in the steps', () => {
  const routine = { inputs: [{ name: 'a', default: '$& ${b}' }], steps: [{ type: 'wait', text: '${a} $${a}' }] };
  expect(withoutInput(routine, 'a')).toEqual({ inputs: [], steps: [{ type: 'wait', text: '$& $${b} $${a}' }] });
});

test('the address follows a renamed input, and a fixed value is encoded in it', () => {
  const routine = { url: 'https://a.test/?q=${q}', inputs: [{ name: 'q', default: 'R&D #2' }], steps: [] };
  expect(withInputs(routine, [{ name: 'words' }]).url).toBe('https://a.test/?q=${words}');
  expect(withoutInput(routine, 'q').url).toBe('https://a.test/?q=R%26D%20%232');
});
