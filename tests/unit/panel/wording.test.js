import { expect, test, vi } from 'vitest';
import { formatTotalCost } from '../../../components/format';
import { describePlace, describeStep } from '../../../components/timeline/wording';
import { labelOf } from '../../../utils/host/labels';
import { inEnglish } from '../../../utils/i18n/messages';
import { timelineOf } from '../../../utils/journal/timeline';
import { clickOn, decided, journalOf, reply } from '../../support/journal.js';

vi.mock('webextension-polyfill', () => import('./in-english.js'));

const stepOf = (...entries) => timelineOf(journalOf(...entries))[0].activities[0];
const stepThatDid = (intent) => stepOf(reply('a', 'click'), decided('a', intent));

test.each([
  ['navigate', '{"to":"https://bank.example@evil.example/a"}', 'Go to evil.example/a'],
  ['navigate', '{"to":"back"}', 'Go back'],
  ['scroll', '{"direction":"constructor"}', 'Scroll'],
  ['find', '{"text":', 'Look for “”'],
  ['find', 'null', 'Look for “”'],
  ['toString', '{}', 'Use “toString”'],
])('%s %s reads “%s”', (name, json, wording) => {
  expect(inEnglish(labelOf({ name, arguments: json }))).toBe(wording);
});

test('a name from a page is kept to one short line, in its own order', () => {
  expect(describeStep(stepThatDid(clickOn('\u202Eeteled\n now')))).toBe('Click “eteled now”');
  expect(describeStep(stepThatDid(clickOn('a'.repeat(500))))).toBe(`Click “${'a'.repeat(79)}…”`);
});

test('several fields are counted, and the submit is named, also when it is decided apart', () => {
  const form = { method: 'post', action: '', fields: [], submitter: 'Save', isSearch: false, secrets: [] };
  const [name, news, save] = ['Name', 'News', 'Save'].map((label) => clickOn(label).moves[0]);
  const moves = [{ ...name, gesture: 'edit', value: 'Sam' }, news, { ...save, form }];
  expect(describeStep(stepThatDid({ kind: 'act', moves }))).toBe('Fill in 2 fields → Click “Save”');

  const typed = decided('a', { kind: 'act', moves: moves.slice(0, 2) });
  const submitted = decided('a', { kind: 'act', moves: [{ ...name, gesture: 'key', value: 'Enter', form }] });
  expect(describeStep(stepOf(reply('a', 'fill'), typed, submitted))).toBe('Fill in 2 fields → Submit with “Save”');
});

test.each([
  ['Old flat Delete', 'Old flat'],
  ['Delete', ''],
  ['AutoDelete', 'AutoDelete'],
])('a Delete button in “%s” is placed by “%s”', (surroundings, place) => {
  expect(describePlace(stepThatDid(clickOn('Delete', surroundings)))).toBe(place);
});

test.each([
  [[0.25, 0.5], '$0.75'],
  [[0.25, undefined], 'at least $0.25'],
  [[undefined], 'cost unknown'],
])('calls that cost %j come to “%s”', (prices, total) => {
  const replies = prices.map((dollars) =>
    reply('a', 'find', {}, { usage: { input: 1, cached: 0, output: 1, dollars } }),
  );
  expect(formatTotalCost(journalOf(replies))).toBe(total);
});
