import { describe, expect, test } from 'vitest';
import { isAsTyped } from '../../../utils/page/acting/values/as-typed';
import { bestChoice, parseBoolean, splitWanted } from '../../../utils/page/acting/values/choices';
import { DateReader, formatDay, formatIn, isoDay, parseTime } from '../../../utils/page/acting/values/dates';
import { parseChord, spell } from '../../../utils/page/acting/values/keys';
import { parseNumber, parsePosition } from '../../../utils/page/acting/values/numbers';

describe('dates', () => {
  const dates = new DateReader(['de', 'fr', 'ru', 'not a language']);

  test.each([
    '2031-03-04',
    '2031/3/4',
    '2031年3月4日',
    '2031-03-04T09:30',
    'March 4, 2031',
    'Tuesday the 4th of Mar. 2031 at 9:30 pm',
    '4. März 2031',
    '4 mars 2031',
    '4 марта 2031',
    '04.03.2031',
    '4-Mar-31',
  ])('reads %s', (written) => expect(isoDay(dates.day(written))).toBe('2031-03-04'));

  test.each(['31 February 2031', '2031-13-01', 'March 2031', 'soon', '', '12'])('finds no day in "%s"', (written) =>
    expect(dates.day(written)).toBeUndefined(),
  );

  test('settles the order of day and month only when something does', () => {
    expect(() => dates.day('03/04/2031')).toThrow('2031-03-04 or 2031-04-03');
    expect(isoDay(dates.day('03/04/2031', 'DD/MM/YYYY'))).toBe('2031-04-03');
    expect(isoDay(dates.day('03/24/2031'))).toBe('2031-03-24');
  });

  test.each([
    ['2:30 pm', '14:30'],
    ['12am', '00:00'],
    ['12.15 p.m.', '12:15'],
    ['9h05', '09:05'],
    ['2031-03-04T09:30:15', '09:30:15'],
    ['noon', '12:00'],
    ['25:00', undefined],
    ['4 March', undefined],
  ])('reads the time in %s', (written, time) => expect(parseTime(written)).toBe(time));

  test.each([
    ['Date (mm/dd/yyyy)', '03/04/2031'],
    ['TT.MM.JJJJ', '04.03.2031'],
    ['jj/mm/aaaa', '04/03/2031'],
    ['YYYY-MM-DD', '2031-03-04'],
    ['dd-mm-yy', '04-03-31'],
  ])('writes for the hint %s', (hint, text) =>
    expect(formatDay({ year: 2031, month: 3, day: 4 }, formatIn(hint))).toBe(text),
  );
});

describe('choices', () => {
  const choices = ['C', 'C++', 'Korea, South', 'Niger', 'Nigeria', 'Size 40', 'São Paulo', 'Female'].map((label) => ({
    label,
  }));

  test.each([
    ['c++', 'C++'],
    ['NIGER', 'Niger'],
    ['sao  paulo', 'São Paulo'],
    ['south', 'Korea, South'],
    ['Size 4', undefined],
    ['male', undefined],
    ['', undefined],
  ])('"%s" means %s', (wanted, label) => expect(bestChoice(choices, wanted)?.label).toBe(label));

  test('names the candidates when there are several', () =>
    expect(() => bestChoice(choices, 'nig')).toThrow('"Niger", "Nigeria"'));

  test('splits a list, but not a name with a comma', () => {
    expect(splitWanted(choices, 'C, Niger')).toEqual(['C', 'Niger']);
    expect(splitWanted(choices, 'korea, south')).toEqual(['korea, south']);
    expect(splitWanted(choices, 'Korea, South; C')).toEqual(['Korea, South', 'C']);
  });

  test('reads yes and no', () =>
    expect(['On', 'unchecked', 'maybe'].map(parseBoolean)).toEqual([true, false, undefined]));
});

describe('numbers', () => {
  test.each([
    ['$1,234.50', 1234.5],
    ['1.234,5 €', 1234.5],
    ['-0,5', -0.5],
    ['.5', 0.5],
    ['1 200', 1200],
    ['0,125', 0.125],
    ['(1,250.00)', -1250],
    ['250,00-', -250],
    ['$-3', -3],
    ['12,-', 12],
    ['5 kg', 5],
    ['1.5k', undefined],
    ['A-12', undefined],
    ['2 Mio. €', undefined],
    ['3 or 4', undefined],
    ['many', undefined],
  ])('reads %s', (written, number) => expect(parseNumber(written)).toBe(number));

  test('places a slider', () => {
    expect(['50%', 'max', '12'].map((written) => parsePosition(written, 10, 30))).toEqual([20, 30, 12]);
    expect(() => parsePosition('31', 10, 30)).toThrow('outside');
  });
});

describe('a value that could be taken for another', () => {
  const dates = new DateReader(['es', 'fr', 'de']);
  const chosen = (wanted, labels) =>
    bestChoice(
      labels.map((label) => ({ item: label, label })),
      wanted,
    )?.label;

  test.each([
    ['A-', 'A+', 'B+'],
    ['UTC+5', 'UTC-5'],
    ['> 50', '< 50'],
    ['C++', 'C#'],
    ['$50', '€50'],
    ['5 mg', '0.5 mg', '10 mg'],
    ['15 kg', '1.5 kg'],
    ['$500', '$1,000', '$2,500'],
    ['5', '-5'],
    ['refundable', 'Standard (non-refundable)'],
    ['Pro+', 'Pro', 'Team'],
    ['Gluten', 'Gluten-free'],
    ['Tax', 'Tax free'],
    ['UK', 'Ukraine', 'United Kingdom'],
    ['Approved', 'Not approved'],
  ])('%s is not the option %s', (wanted, ...labels) => expect(chosen(wanted, labels)).toBeUndefined());

  test.each([
    ['1000', '$1,000.00'],
    ['wifi', 'Wi-Fi'],
    ['Pickup', 'Pickup Free'],
    ['Invoice', 'Invoice#'],
    ['Standard shipping', 'Standard shipping FREE'],
    ['Norway', 'NO - Norway'],
    ['1042', 'Invoice no. 1042'],
    ['01/02/2027', '01.02.2027'],
    ['COVID-19', 'COVID 19 ($5)'],
    ['3', '03 - March'],
    ['+44', 'United Kingdom (+44)'],
    ['A+', 'A+ (rare)'],
    ['1,5 kg', '1.5 kg'],
  ])('%s is the option %s', (wanted, label) => expect(chosen(wanted, [label, 'Other'])).toBe(label));

  test.each([
    ['12.50 EUR', '1250 EUR'],
    ['1.5 kg', '15 kg'],
    ['.5', '5'],
    ['C++ developer', 'C developer'],
    ['-$5.00', '$5.00'],
    ['(5.00)', '5.00'],
    ['−5', '5'],
    ['john.doe@a.test', 'johndoe@a.test'],
    ['11/1/2031', '1/11/2031'],
  ])('a field that was given %s and holds %s differs', (typed, held) => expect(isAsTyped(held, typed)).toBe(false));

  test.each([
    ['1200', '$1,200.00'],
    ['12345678901', '123.456.789-01'],
    ['5551234567', '(555) 123-4567'],
    ['1/2/2031', '01/02/2031'],
  ])('a field that was given %s may show %s', (typed, held) => expect(isAsTyped(held, typed)).toBe(true));

  test.each([
    '下午02:30',
    '下午2:30',
    '午後2:30',
    '오후 2:30',
    '2:30 p. m.',
    '2:30p',
    '2:30 in the afternoon',
    '下午14:30',
  ])('%s is 14:30', (text) => expect(parseTime(text)).toBe('14:30'));

  test.each([
    ['Rs.500', 500],
    ['30-day', 30],
    ['1.200 €', undefined],
    ['12,34,567.00', 1_234_567],
    ['USD.50', 0.5],
    ['INR.500', 500],
    ['1.200,-', 1200],
    ['$2B', undefined],
    ['1.5MM', undefined],
    ['3 Millionen', undefined],
  ])('%s is the number %s', (text, number) => expect(parseNumber(text)).toBe(number));

  test.each([
    ['12/25/85', '1985-12-25'],
    ['04-Mar-85', '1985-03-04'],
    ['Fri, 5 Mar 27', '2027-03-05'],
    ['5 March 2027, may vary', '2027-03-05'],
    ['Mar 4 00', '2000-03-04'],
    ['mar, 4 feb 2031', '2031-02-04'],
    ['March 4 at 10', undefined],
    ['4. März, 14 Uhr', undefined],
    ['March 4-6', undefined],
    ['2nd Tuesday of March 2031', undefined],
    ['March 4 next year', undefined],
  ])('%s is the day %s', (text, day) => expect(dates.day(text) && isoDay(dates.day(text))).toBe(day));

  test.each(['Sonnabend 05:30', 'overnight, arrives 05:30', '05:30 (1 night)', '05:30 at night'])(
    '%s is in the morning',
    (text) => expect(parseTime(text)).toBe('05:30'),
  );

  test('a night has its small hours', () => {
    expect(['tomorrow night 9:00', 'heute Abend 8:00', '5:30 tonight'].map(parseTime)).toEqual([
      '21:00',
      '20:00',
      '17:30',
    ]);
    expect(['11:30 at night', '1:30 tonight', '06:00 Night shift'].map(parseTime)).toEqual(['23:30', '01:30', '06:00']);
  });

  test("a number means the option that shows it, and not another's hidden value", () => {
    const sizes = [7, 8].map((size) => ({ label: `Size ${size}`, value: String(size + 1) }));
    expect(bestChoice(sizes, '8').label).toBe('Size 8');
  });

  test('a month is not taken from a quarter, or from the day of a date', () => {
    expect([dates.month('Q3 2031'), dates.month('1.3.2031')]).toEqual([undefined, { year: 2031, month: 3 }]);
  });
});

describe('keys', () => {
  test.each([
    ['return', 'Enter'],
    ['CTRL + A', 'Control+a'],
    ['cmd+shift+z', 'Shift+Meta+Z'],
    ['Control++', 'Control+Shift++'],
    ['+', '+'],
    [' ', 'Space'],
    ['page down', 'PageDown'],
    ['?', '?'],
  ])('spells "%s" as %s', (keys, spelt) => expect(spell(parseChord(keys))).toBe(spelt));

  test.each(['hello', 'a+b', 'constructor', 'Control+'])('refuses "%s"', (keys) =>
    expect(() => parseChord(keys)).toThrow('is not a key'),
  );
});
