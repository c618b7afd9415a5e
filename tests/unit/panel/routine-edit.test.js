// biome-ignore-all lint/suspicious/noTemplateCurlyInString: routines write their variables so
import { expect, test } from 'vitest';
import { edited } from '../../../components/routines/edit';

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
  expect(edited(routine, 'new', inputs)).toEqual({
    name: 'new',
    inputs,
    steps: stepsWith('b', '${b} ${a} $${a} ${row}'),
  });
});
