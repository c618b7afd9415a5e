// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a routine names a variable
import { expect, test } from 'vitest';
import { inputsFor, parseInputs, withInputs } from '../../../utils/routines/inputs';
import { candidatesFor } from '../../../utils/routines/places';
import { withEdit } from '../../../utils/routines/renames';
import { inThisZone, nextTime } from '../../../utils/routines/schedule';
import { fillIn } from '../../../utils/routines/steps';

const rows = (...texts) => texts.map((surroundings) => ({ surroundings, inRow: true }));
const meant = (place, targets) => candidatesFor(place, targets).map(({ surroundings }) => surroundings);

test('a row is known by all its words, in any order', () => {
  expect(meant({ within: 'Order 12 paid' }, rows('Order 120 paid', 'paid | Order 12'))).toEqual(['paid | Order 12']);
  expect(meant({ within: 'Order 12' }, rows('Order 13'))).toEqual([]);
  expect(meant({ within: 'Tea' }, rows('Green Tea', 'Tea'))).toEqual(['Tea']);
  expect(meant({ within: 'Tea' }, rows('Green Tea', 'Black Tea'))).toHaveLength(2);
  expect(meant({ within: 'Tea', near: 'Green Tea' }, rows('Green Tea', 'Black Tea'))).toEqual(['Green Tea']);
  expect(meant({ near: 'gone' }, rows('anything'))).toHaveLength(1);
});

test.each([
  ['a minute ago', '12 days ago'],
  ['just now', '3h ago'],
  ['vor 2 Stunden', 'vor 3 Tagen'],
  ['5分钟前', '2小时前'],
])('a row that was “%s” is the same one at “%s”', (then, now) => {
  expect(meant({ within: `Order 12 ${then}` }, rows(`Order 12 ${now}`, `Order 13 ${then}`))).toEqual([
    `Order 12 ${now}`,
  ]);
});

test('a typed value becomes an input, also where a later step names it', () => {
  const { inputs, steps } = withInputs([
    { step: { type: 'fill', fields: [{ target: { role: 'searchbox', name: 'Find a guest:' }, value: 'Ann' }] } },
    { step: { type: 'click', target: { role: 'link', name: 'Annual ${x}', within: 'Ann Lee' } } },
  ]);
  expect(inputs).toEqual([{ name: 'find_a_guest', default: 'Ann' }]);
  expect(fillIn(steps[1], { find_a_guest: 'Bo' }).target).toEqual({
    role: 'link',
    name: 'Annual ${x}',
    within: 'Bo Lee',
  });
});

test('a value stays text: it is not filled in again, and is encoded inside an address', () => {
  expect(fillIn({ to: 'https://a.example/?q=${q}', text: '${q}' }, { q: 'a&b=${q}' })).toEqual({
    to: 'https://a.example/?q=a%26b%3D%24%7Bq%7D',
    text: 'a&b=${q}',
  });
});

test('inputs are typed as pairs, or bare when there is one', () => {
  const two = { inputs: [{ name: 'a' }, { name: 'b' }] };
  expect(parseInputs(' a=1 b="x \\"y\\""', two)).toEqual({ a: '1', b: 'x "y"' });
  expect(parseInputs(' green tea', { inputs: [{ name: 'q' }] })).toEqual({ q: 'green tea' });
  expect(() => parseInputs(' a=green tea', two)).toThrow(/quotes/);
});

test('a schedule is next due after now, however many times were missed', () => {
  const friday = new Date(2026, 11, 25, 9, 30).getTime();
  expect(nextTime({ kind: 'weekly', time: '09:30', days: [1, 5] }, friday)).toBe(
    new Date(2026, 11, 28, 9, 30).getTime(),
  );
  expect(nextTime({ kind: 'weekly', time: '09:30', days: [5] }, friday)).toBe(new Date(2027, 0, 1, 9, 30).getTime());
  expect(nextTime({ kind: 'every', minutes: 5 }, friday)).toBe(friday + 300_000);
  expect(nextTime({ kind: 'once', at: friday }, friday)).toBeUndefined();
});

test.each([
  ['Order 12', 'Order 13 €12.50'],
  ['ann@a.test', 'mary.ann@a.test'],
  ['Invoice 2026-03-04', 'Invoice 2026-04-03'],
])('the row %s is not %s', (within, other) => {
  expect([meant({ within }, rows(other)), meant({ within }, rows(other, `${within} Paid`))]).toEqual([
    [],
    [`${within} Paid`],
  ]);
});

test.each([
  ['city', '"New York"', 'New York'],
  ['city', 'city = Oslo', 'Oslo'],
  ['city', "City='New York'", 'New York'],
  ['city', 'city=“Oslo”', 'Oslo'],
  ['city', "'s-Hertogenbosch", "'s-Hertogenbosch"],
  ['first_name', 'first-name=Al', 'Al'],
  ['नाम', 'नाम=राम', 'राम'],
])('the input %s, typed as %s, is %s', (name, typed, value) => {
  const routine = { url: 'https://a.test/', inputs: [{ name }], steps: [] };
  expect(inputsFor(routine, parseInputs(typed, routine))).toEqual({ [name]: value });
});

test('a value with a space and no quotes, and an address that names no input, are refused', () => {
  const routine = { name: 'a', url: 'https://a.test/${town}', inputs: [{ name: 'city' }] };
  expect(() => parseInputs('City=New York', routine)).toThrow(/quotes around spaces/);
  expect(() => inputsFor(routine, { city: 'Oslo' })).toThrow(/uses "town"/);
});

test.each([
  ['ann.lee', 'ann.lee@a.test'],
  ['0042', 'Invoice 2027-0042'],
  ['1,200', '€1,200.00'],
  ['05.01.2027', '05/01/2027'],
])('the row %s is %s', (within, row) => expect(meant({ within }, rows(row))).toEqual([row]));

test('an input that is used around the rows needs a value of its own', () => {
  const steps = [
    { type: 'type', text: '${hotel}' },
    { type: 'each_csv_row', steps: [] },
  ];
  const routine = { name: 'a', url: 'https://a.test/', inputs: [{ name: 'hotel', default: 'Inn' }], steps };
  expect(() => inputsFor(routine, {}, { hotel: '' })).toThrow(/no column can fill it/);
  expect(inputsFor(routine, { hotel: 'Ritz' }, { hotel: '' })).toEqual({ hotel: 'Ritz' });
});

test("a schedule's values and a watch follow a rename", () => {
  const routine = (name, saveAs) => ({ inputs: [{ name }], steps: [{ type: 'read', saveAs }] });
  const saved = { routine: routine('city', 'p'), inputs: { city: 'Bergen' }, watch: { value: 'p' } };
  expect(withEdit(saved, routine('town', 'price'))).toMatchObject({
    inputs: { town: 'Bergen' },
    watch: { value: 'price' },
  });
});

test.each([3, 9, 17])('a run for 09:00 that another time zone has put at %i:00 is due at 09:00 that day', (hour) => {
  const daily = { kind: 'weekly', time: '09:00', days: [0, 1, 2, 3, 4, 5, 6] };
  expect(inThisZone(daily, new Date(2031, 0, 5, hour).getTime())).toBe(new Date(2031, 0, 5, 9).getTime());
});

test('a weekly run that another time zone has put 13 hours late is not skipped', () => {
  const late = new Date(2031, 0, 6, 22).getTime();
  expect(inThisZone({ kind: 'weekly', time: '09:00', days: [1] }, late)).toBe(late);
});
