import { expect, test } from 'vitest';
import { isReceipt, refusesInWords, saysDone, tellsOfFailure } from '../../../utils/safety/vocabulary/outcomes';

test.each([
  ['Record updated.', true],
  ['Saved 3 rows.', true],
  ['Updated 0 records.', false],
  ['Deleted note 4.', true],
  ['Saved searches need a name', false],
])('%s is a receipt: %s', (text, expected) => expect(isReceipt(text)).toBe(expected));

test.each([
  ['Cannot merge a ticket into itself', true],
  ['Cannot save.', true],
  ['Cannot reproduce', false],
  ["Can't attend", false],
])('%s tells of a failure: %s', (text, expected) => expect(tellsOfFailure(text)).toBe(expected));

test.each([
  ['Note 4: only the owner can edit it', true],
  ['Done, only members can see it', false],
  ['Demande refusée.', false],
  ['確認コードを入力してください', false],
  ['Only you can see this note', false],
])('%s refuses: %s', (text, expected) => expect(refusesInWords(text)).toBe(expected));

test("a record's title after a receipt is no refusal", () => {
  expect(saysDone('Ticket #3310 updated: Cannot sign in')).toBe(true);
});

test.each([
  ['Error: INSERT INTO staff (no) VALUES (7)', true],
  ["Duplicate entry '7' for key 'PRIMARY'", true],
  ['UNIQUE constraint failed: staff.no', true],
  ['new row violates not-null constraint', true],
  ['Margin of error: 2%', false],
  ['Error: 0.4', false],
])("a database's or a script's %s tells of a failure: %s", (text, expected) =>
  expect(tellsOfFailure(text)).toBe(expected),
);
