import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folding } from '../../../utils/journal/fold';

const journalOf = (length) => Array.from({ length }, (_, seq) => ({ seq }));

test('a growing journal is read once', () => {
  const [events, read] = [journalOf(5), []];
  const fold = folding(Object, (_, { seq }) => read.push(seq));
  for (const end of [2, 2, 5]) fold(events.slice(0, end));
  expect(read).toEqual([0, 1, 2, 3, 4]);
});

test('any parts of a journal, asked for in any order, fold as they would afresh', () => {
  const events = journalOf(8);
  const stretch = fc.tuple(fc.nat(2), fc.nat(8)).map((ends) => events.slice(...ends));
  const foldsRight = (parts) => {
    const fold = folding(Array, (list, event) => list.push(event));
    for (const part of parts) expect(fold(part)).toEqual(part);
  };
  fc.assert(fc.property(fc.array(fc.oneof(stretch, fc.subarray(events))), foldsRight), { seed: 3 });
});
