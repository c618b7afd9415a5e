import { expect, test } from 'vitest';
import { FILE_FORMATS } from '../../../utils/files/formats';

const { csv, json, md } = Object.fromEntries(FILE_FORMATS);

test.each(['=1+1', '+SUM(A1)', '-2+3', '@cmd', ' =1', '\t=1', '=1\n+2', '＝1'])('%j stays text in a CSV', (cell) => {
  expect(csv.fromTable([[cell]])).toContain(`"'${cell}"`);
});

test("the model's CSV is made safe too, and numbers stay numbers", () => {
  expect(csv.fromText('a,b\n-1.5,=A1\n')).toBe(`a,b\r\n-1.5,"'=A1"\r\n`);
});

test('content that is not in its format is refused', () => {
  expect(() => csv.fromText('a,"b\n')).toThrow('not CSV');
  expect(() => json.fromText('{a: 1}')).toThrow('not JSON');
});

test('JSON has objects only where no column would be lost', () => {
  const exported = (header) => JSON.parse(json.fromTable([header, ['1', '2']]));
  expect(exported(['Name', ''])).toEqual([{ Name: '1', 'column 2': '2' }]);
  expect(exported(['Name', 'Name']).flat()).toEqual(['Name', 'Name', '1', '2']);
});

test('cells stay text in Markdown', () => {
  expect(md.fromTable([['a|b'], ['![x](y) <img>']])).toBe('| a\\|b |\n| --- |\n| !\\[x\\](y) \\<img\\> |\n');
});
