import { describe, expect, test } from 'vitest';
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
