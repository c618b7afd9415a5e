import { expect, test } from 'vitest';
import { savedChangesOf } from '../../../utils/journal/changes';
import { whereTheyDiffer } from '../../../utils/lib/difference';

test('two fields of one name are two changes, and one that was filled and saved is one', () => {
  const changes = ['Bergen', 'Paris'].map((to) => ({ label: 'City', from: 'Oslo', to }));
  const fill = { target: { name: 'City' }, before: 'Oslo', value: 'bergen' };
  expect(savedChangesOf([fill, { changes }])).toEqual(changes);
});

test('of a long text, the part that differs is shown', () => {
  const { from, to } = whereTheyDiffer(...['10', '9000'].map((sum) => `${'Terms. '.repeat(50)}Pay ${sum}`), 120);
  expect([from, to]).toEqual([expect.stringMatching(/^….*Pay 10$/), expect.stringMatching(/Pay 9000$/)]);
});

test('the same edit in three rows is three changes, also when a button saves them', () => {
  const changes = ['Apples', 'Pears', 'Plums'].map((row) => ({ label: 'Quantity', row, from: '1', to: '2' }));
  const target = (row) => ({ name: 'Quantity', inRow: true, surroundings: row });
  const fills = changes.map(({ row }) => ({ target: target(row), before: '1', value: '2' }));
  expect(savedChangesOf(fills)).toEqual(changes);
  const saved = changes.map((change) => ({ ...change, row: `${change.row} €4` }));
  expect(savedChangesOf([...fills, { changes: saved }])).toEqual(saved);
});

test("a save that lists one row's edit hides no other row's", () => {
  const fills = ['5', '7'].map((value) => ({ target: { name: 'Quantity' }, before: '1', value }));
  const changes = [{ label: 'Quantity', from: '1', to: '7' }];
  expect(savedChangesOf([...fills, { changes }]).map(({ to }) => to)).toEqual(['5', '7']);
});
