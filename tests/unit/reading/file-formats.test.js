import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { FILE_FORMATS } from '../../../utils/files/formats';

const { csv, json, md } = Object.fromEntries(FILE_FORMATS);

test.each([
  ...['=1+2', '=A1', ' =1', '\t=1', '\tx', '\r=1', '=1\n+2', '-2+3', '+A1&B1', '-=1'],
  ...['+SUM(A1)', '@SUM(1)', ' +SUM(A1)', '- SUM (A1)', '-\nLOG10\n(1)', '+1-(2)-WEBSERVICE(A1)'],
  ...["-2+3+cmd|' /C calc'!A0", '@cmd|x', '+Sheet2!A1', "+'file:///a.ods'#$a.A1", '-[a.xlsx]b'],
  ...['- NOW ()', '- WEBSERVICE ("a")', '- item (note) - CONCAT (A:A)', '- LEN (T (x))'],
  ...['＝1', '＋SUM（A1）', '－２＋３', '＠SUM(1)', '\u3000=1'],
])('%j stays text in a CSV', (cell) => {
  expect(csv.fromTable([[cell]])).toContain(`"'${cell.replaceAll('"', '""')}"`);
});

test.each([
  ...[
    '-$3.00',
    '-3,00 €',
    '-R$ 5',
    '-CHF 1’200.50',
    '+4.5%',
    '-1.5E+3',
    '-(3.00)',
    '+/-5',
    '－5',
    '-5 kg',
    '+0.52 (+1.2%)',
  ],
  ...['+44 20 7946 0958', '+44 (0)20 7946 0958', '+1 (555) 010-0199 ext. 2', '+49 30/901820'],
  ...['-', '--', '+', '- item', '- R&D, at last!', '@handle', '@ann_lee thanks', 'a=b', 'SUM(A1)'],
  ...['- item (note)', '- Milk (2 litres), eggs (free range)', '@ann (she/her)', '+ 送料 (税込)'],
])('%j is saved as it is', (cell) => {
  expect(Papa.parse(csv.fromTable([[cell]]), { delimiter: ',' }).data[0]).toEqual([cell]);
});

test("the model's CSV is made safe too, and numbers stay numbers", () => {
  expect(csv.fromText('a,b\n-1.5,=A1\n')).toBe(`a,b\r\n-1.5,"'=A1"\r\n`);
});

test('content that is not in its format is refused', () => {
  expect(() => csv.fromText('a,"b\n')).toThrow('not CSV');
  expect(() => json.fromText('{a: 1}')).toThrow('not JSON');
});

test('JSON loses no column that has no name, or the name of another', () => {
  const exported = (header) => JSON.parse(json.fromTable([header, ['1', '2']]));
  expect(exported(['Name', ''])).toEqual([{ Name: '1', 'column 2': '2' }]);
  expect(exported(['Name', 'Name'])).toEqual([{ Name: '1', 'Name 2': '2' }]);
});

test('cells stay text in Markdown', () => {
  expect(md.fromTable([['a|b'], ['![x](y) <img>']])).toBe('| a\\|b |\n| --- |\n| !\\[x\\](y) \\<img\\> |\n');
});
