import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstPart, nextPart } from '../../../utils/tabs/reading/parts';

const FOOTER = /\nThat is \d+%.*\ncursor: "(.+)"$/;

test('parts fit the budget, keep characters whole, and add up to the text', () => {
  const texts = fc.string({ unit: fc.constantFrom('word', ' ', '\n', '😀', 'x'.repeat(300)), size: 'large' });
  const addsUp = (text, budget) => {
    const lastRead = {};
    const parts = [firstPart(lastRead, '', text, budget)];
    for (let more = FOOTER.exec(parts[0]); more; more = FOOTER.exec(parts.at(-1))) {
      parts.push(nextPart(lastRead, more[1], budget).text);
    }
    expect(parts.filter((part) => part.length > budget || !part.isWellFormed())).toEqual([]);
    const read = parts.map((part) => part.replace(FOOTER, '')).join('');
    expect(read.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  };
  fc.assert(fc.property(texts, fc.integer({ min: 400, max: 3000 }), addsUp), { seed: 3 });
});

test('the cursor of an earlier reading is refused', () => {
  const lastRead = {};
  const [, cursor] = FOOTER.exec(firstPart(lastRead, '', 'a '.repeat(500), 400));
  firstPart(lastRead, '', 'b '.repeat(500), 400);
  expect(() => nextPart(lastRead, cursor, 400)).toThrow('earlier reading');
});
