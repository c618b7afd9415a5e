import { expect, test } from 'vitest';
import { fold, hasPhrase, scoreOf, snippetOf, toQuery } from '../../../utils/lib/search';

const score = (query, text) => scoreOf(toQuery(query), fold(text));

test.each([
  ['strasse', 'Hauptstraße'],
  ['lodz', 'Łódź'],
  ['signin', 'Sign\u00a0in'],
  ["don't", 'Don’t save'],
  ['ABC', 'ＡＢＣ'],
  ['削除', 'この行を削除する'],
  ['order edit', 'Edit your order'],
])('%s is found in %s', (query, text) => {
  expect(score(query, text)).toBeGreaterThan(0);
});

test.each([
  ['order 12', 'Order 3120'],
  ['row 15', 'Row 1 | 5 items'],
  ['save', 'Delete'],
  ['+', 'Add'],
])('%s is not found in %s', (query, text) => {
  expect(score(query, text)).toBe(0);
});

test('the same words come first, then whole words, then parts of words', () => {
  const texts = ['Order 120', 'Edit order 12 again', 'Order 12', 'Edit order 12'];
  const ranked = texts.toSorted((a, b) => score('order 12', b) - score('order 12', a));
  expect(ranked).toEqual(['Order 12', 'Edit order 12', 'Edit order 12 again', 'Order 120']);
});

test('a snippet of a long text holds the match', () => {
  const snippet = snippetOf(toQuery('needle'), `${'한국어 '.repeat(500)}Needle${' hay'.repeat(500)}`);
  expect(snippet).toMatch(/^….*Needle.*…$/);
  expect(snippet.length).toBeLessThan(250);
});

test.each([
  ['Saved', 'Unsaved changes', false],
  ['0 errors', '10 errors', false],
  ['Order 7', 'Order 71', false],
  ['Order 7 Shipped', 'Order 7 | Shipped', true],
  ['upload', 'Uploaded.', true],
  ['成功', '保存成功。', true],
])('%s is in %s: %s', (text, page, isIn) => expect(hasPhrase(toQuery(text), fold(page))).toBe(isIn));
