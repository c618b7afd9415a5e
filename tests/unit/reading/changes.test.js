import { expect, test } from 'vitest';
import { changesBetween } from '../../../utils/tabs/reading/changes';

const sight = (lines, rest) => ({ title: '', lines, beyond: [], isWhole: true, outline: [], scroll: '', ...rest });

test('says nothing of a page that is as it was', () => {
  expect(changesBetween(sight(['A', 'B']), sight(['A', 'B']))).toEqual({
    lines: [],
    changed: false,
    isMostlyNew: false,
  });
});

test('gives a changed line once, and what went away without its refs', () => {
  const before = sight(['[1] checkbox "News"', 'Bob | [2] button "Delete"']);
  const { lines } = changesBetween(before, sight(['[1] checkbox "News" checked']));
  expect(lines).toEqual(['New or changed:', '[1] checkbox "News" checked', 'Gone:', '- Bob | button "Delete"']);
});

test('does not call a line gone that only has new refs', () => {
  const { lines } = changesBetween(sight(['[1] button "Go"', '[2] button "Go"']), sight(['[3] button "Go"']));
  expect(lines).toEqual(['New or changed:', '[3] button "Go"', 'Gone:', '- button "Go"']);
});

test('does not call gone what lay beyond the view of a page that has grown too large to read whole', () => {
  const before = sight(['Row 1'], { beyond: ['Row 2'] });
  expect(changesBetween(before, sight(['Row 1'], { isWhole: false })).lines).toEqual([]);
});

test('counts lines that are alike', () => {
  expect(changesBetween(sight(['Added']), sight(['Added', 'Added'])).lines).toEqual(['New or changed:', 'Added']);
});

test('reports a message beyond the view', () => {
  const { lines, changed } = changesBetween(sight(['A']), sight(['A'], { beyond: ['Saved.'] }));
  expect({ lines, changed }).toEqual({ lines: ['Beyond the view:', 'Saved.'], changed: true });
});

test('does not take scrolling for a change', () => {
  const before = sight(['A', 'B'], { beyond: ['C'] });
  const { lines, changed } = changesBetween(before, sight(['B', 'C'], { beyond: ['A'], scroll: '0,20' }));
  expect({ lines, changed }).toEqual({ lines: ['The view moved. Now in it:', 'C'], changed: false });
});

test('does not call a line gone that may only have been scrolled away', () => {
  const { lines } = changesBetween(
    sight(['A', 'B'], { isWhole: false }),
    sight(['B'], { isWhole: false, scroll: '0,20' }),
  );
  expect(lines).toEqual([]);
});

test('asks for the whole view when lines are sorted anew, or most are new', () => {
  const sorted = changesBetween(sight(['Status', 'A', 'B']), sight(['Sorted', 'B', 'A']));
  expect(sorted).toMatchObject({ changed: true, isMostlyNew: true });
  const rows = (name) => sight(Array.from({ length: 20 }, (_, index) => `${name} ${index}`));
  expect(changesBetween(rows('old'), rows('new')).isMostlyNew).toBe(true);
});

test.each([
  ['Address removed', 'Address removed'],
  ['Removed [5] button "Undo"', undefined],
  ['## Removed', undefined],
  ['Ann | removed', undefined],
])('gives the only new line if it is plain text: %s', (line, newLine) => {
  expect(changesBetween(sight(['A']), sight(['A', line])).newLine).toBe(newLine);
});

test('repeats the outline only when more or less lies beyond the view', () => {
  const before = sight(['A'], { extent: 'one', outline: ['Old'] });
  expect(changesBetween(before, sight(['A'], { extent: 'one', outline: ['New'] })).lines).toEqual([]);
  expect(changesBetween(before, sight(['A'], { extent: 'two', outline: ['New'] })).lines).toEqual(['New']);
});

test('a dialog comes and goes without the line that parts it from the page', () => {
  const [closed, open] = [sight(['A']), sight(['[1] dialog "Edit"', 'The page behind the dialog:', 'A'])];
  expect(changesBetween(closed, open).lines).toEqual(['New or changed:', '[1] dialog "Edit"']);
  expect(changesBetween(open, closed).lines).toEqual(['Gone:', '- dialog "Edit"']);
});

test('a line that others repeat is told with its heading, and a swap of two is a change', () => {
  const jobs = (...states) => sight(states.flatMap((state, job) => [`### Job ${job}`, state]));
  expect(changesBetween(jobs('Busy', 'Busy'), jobs('Busy', 'Failed')).lines.slice(1, 3)).toEqual([
    '### Job 1',
    'Failed',
  ]);
  const swap = changesBetween(jobs('On', 'On', 'Off', 'Off'), jobs('Off', 'On', 'On', 'Off'));
  expect(swap).toMatchObject({ changed: true, isMostlyNew: true });
});
