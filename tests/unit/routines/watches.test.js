import { expect, test } from 'vitest';
import { inEnglish } from '../../../utils/i18n/messages';
import { afterFailure, afterReading } from '../../../utils/routines/watches/check';
import { numberIn } from '../../../utils/routines/watches/numbers';
import { rowsOf, sectionOf } from '../../release/manual.js';

test.each([
  ...rowsOf(sectionOf('watches.md', 'How numbers are read')),
  ['de', '1.234.567,89 €', 1234567.89],
  ['de', '1,234', 1.234],
  ['de', '12.99', 12.99],
  ['de', '0.125', 0.125],
  ['de', '1,2 Mio. €', 1_200_000],
  ['de', '40,- €', 40],
  ['', '1.234,56 €', 1234.56],
  ['en', '€ 1.299,–', 1299],
  ['de-CH', 'Fr. 1’250.–', 1250],
  ['fr', '19€99', 19.99],
  ['de', '19,99€24,99€', 19.99],
  ['de', '1.234,56- EUR', -1234.56],
  ['de', '10,00-12,00 €', 10],
  ['fr', '1\u202f234,5', 1234.5],
  ['en-IN', '₹1,23,456', 123456],
  ['en', '$19^99', 19.99],
  ['en', '−$5.20 (2%)', -5.2],
  ['en', 'A-40', 40],
  ['en', '.5 s', 0.5],
  ['en', '5 MB', 5],
  ['en', '3 million', 3_000_000],
  ['en', '40 m²', 40],
  ['ar', '١٬٢٣٤٫٥', 1234.5],
  ['hi', '४०', 40],
  ['ja', '１，２００円', 1200],
  ['', '1,200', 1200],
  ['no such language', '1,200', 1200],
  ['de', '30.12.2026', undefined],
  ['en', 'Sold out', undefined],
])('in %j, %j is %s', (language, text, number) => expect(numberIn(text, language)).toBe(number && Number(number)));

/** What the user is told after each check. `null` is one that failed. */
function newsOf(rule, ...texts) {
  let watch = { value: 'value', rule, samples: [] };
  return texts.map((text, at) => {
    const check = text === null ? afterFailure(watch, 'Gone.', at) : afterReading(watch, { text, language: 'en' }, at);
    watch = check.watch;
    return check.news ? inEnglish(check.news) : '';
  });
}

test('a change is told, and a break once', () => {
  const broke = expect.stringContaining('no longer');
  expect(newsOf({ kind: 'change' }, 'a', 'a', 'b', null, null, 'b', '')).toEqual([
    '',
    '',
    expect.stringMatching(/a.*b/),
    broke,
    '',
    '',
    broke,
  ]);
});

test('a threshold is told as it is passed', () => {
  const told = newsOf({ kind: 'above', threshold: 40 }, '41', '42', '40', '1,000', 'n/a', '50').map(Boolean);
  expect(told).toEqual([true, false, false, true, true, false]);
});

test.each([
  ['£1.2m', 'en', 1_200_000],
  ['1.2m deep', 'en', 1.2],
  ['$3bn', 'en', 3e9],
  ['$3.4 Billion', 'en', 3.4e9],
  ['1,5 Mio €', 'de', 1_500_000],
  ['2,5K', 'de', 2500],
  ['1万2000円', 'ja', 12_000],
  ['1億2000万円', 'ja', 120_000_000],
  ['-kr 50', 'sv', -50],
  ['(1,200) USD', 'en', -1200],
  ['1½', 'en', 1.5],
])('%s in %s keeps its scale, its parts and its sign', (text, language, number) => {
  expect(numberIn(text, language)).toBe(number);
});

test('a value that is already past a new threshold is told, once', () => {
  const samples = [{ at: 0, until: 0, text: '35', number: 35 }];
  const reading = { text: '35', language: 'en' };
  const first = afterReading({ rule: { kind: 'below', threshold: 40 }, isRuleNew: true, samples }, reading, 1);
  expect([first.news.key, afterReading(first.watch, reading, 2).news]).toEqual(['watchWent_below', undefined]);
});
