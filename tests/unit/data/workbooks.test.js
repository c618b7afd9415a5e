import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readOfficeFile } from '../../../utils/files/parsers/office';
import { previewOf } from '../../../utils/routines/batches/plan';
import { readBatch, tableOf } from '../routines/read-batch.js';

const SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const INPUTS = [{ name: 'guest' }, { name: 'room' }];

/** Cell style 1 has `format`: a code, or the number of one that is built in. A sheet with no `rows` is a chart. */
function workbook(sheets, { format = 0, settings = '' } = {}) {
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${RELATION}/${type}" Target="${target}"/>`;
  const list = sheets.map(({ state = 'visible' }, at) => `<sheet name="S${at}" state="${state}" r:id="s${at}"/>`);
  const links = sheets.map(({ rows }, at) => link(`s${at}`, rows ? 'worksheet' : 'chartsheet', `worksheets/${at}.xml`));
  const custom =
    typeof format === 'string' ? `<numFmt numFmtId="164" formatCode="${format.replaceAll('"', '&quot;')}"/>` : '';
  const parts = {
    'xl/workbook.xml': `<workbook ${SPACE} xmlns:r="${RELATION}">${settings}<sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}${link('b', 'styles', 'styles.xml')}${link('c', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${SPACE}><numFmts>${custom}</numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="${custom ? 164 : format}"/></cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst ${SPACE}><si><r><t>00</t></r><r><t>7</t></r></si></sst>`,
  };
  for (const [at, { rows = '', after = '' }] of sheets.entries())
    parts[`xl/worksheets/${at}.xml`] = `<worksheet ${SPACE}><sheetData>${rows}</sheetData>${after}</worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

const row = (line, texts, more = '') =>
  `<row r="${line}"${more}>${texts.map((text, at) => `<c r="${'AB'[at]}${line}" t="str"><v>${text}</v></c>`).join('')}</row>`;
const HEADER = row(1, ['guest', 'room']);
const cellsIn = async (cells, options) =>
  (await readOfficeFile(workbook([{ rows: `<row r="1">${cells}</row>` }], options))).sheets[0].rows[0];

test('shared strings, gaps and the results of formulas are read', async () => {
  const cells =
    '<c r="A1" t="s"><v>0</v></c><c r="B1" s="1"/><c r="C1"><f>0.1+0.2</f><v>0.30000000000000004</v></c>' +
    '<c r="D1" t="b"><v>1</v></c><c r="E1" t="e"><f>NA()</f><v>#N/A</v></c><c r="F1" s="1"><f>A1</f><v>7</v></c>';
  expect(await cellsIn(cells, { format: '000' })).toEqual(['007', '', '0.3', 'true', '#N/A', '007']);
});

test.each([
  [45351, 14, '2024-02-29'],
  [45000.5, 22, '2023-03-15 12:00:00'],
  [45000, 'yyyymmdd', '2023-03-15'],
  [45000, '[$-411]ggge"年"m"月"d"日"', '2023-03-15'],
  [0.5, 'h:mm AM/PM', '12:00:00'],
  [400, '[h]:mm', '9600:00:00'],
  [-0.1, '[h]:mm', '-02:24:00'],
  [731, '00000', '00731'],
  [731, '00000;@', '00731'],
  [12345678, '000\\-00\\-0000', '012-34-5678'],
  [7, '"A-"000', 'A-007'],
  [12, '0 "days"', '12'],
  [1234.5, '#,##0.00 "CHF"', '1234.5'],
  ['1E-7', '0.00000000', '0.0000001'],
])('%s in the format %s is %s', async (value, format, text) => {
  expect(await cellsIn(`<c r="A1" s="1" t="n"><v>${value}</v></c>`, { format })).toEqual([text]);
});

test.each([
  [43831, 14, '2024-01-02'],
  [1.5, '[h]:mm', '36:00:00'],
])('counted from 1904, %s in the format %s is %s', async (value, format, text) => {
  const settings = '<workbookPr date1904="1"/>';
  expect(await cellsIn(`<c r="A1" s="1"><v>${value}</v></c>`, { format, settings })).toEqual([text]);
});

test.each([
  ['hidden', { state: 'hidden', rows: HEADER + row(2, ['Old', 1]) }],
  ['only a header', { rows: HEADER }],
  ['a chart', {}],
])('a batch passes over a sheet that is %s', async (_, first) => {
  const file = workbook([first, { rows: HEADER + row(2, ['Ann', 2]) }]);
  expect(await readBatch(file, INPUTS)).toEqual([{ guest: 'Ann', room: '2' }]);
});

test('a cell that is merged down holds for each of its rows', async () => {
  const rows = HEADER + row(2, ['Ann', 12]) + row(3, ['Bo']);
  const file = workbook([{ rows, after: '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>' }]);
  expect((await readBatch(file, INPUTS)).map(({ room }) => room)).toEqual(['12', '12']);
});

test('a hidden row is pointed out by its own number, and left out', async () => {
  const rows = row(25, ['guest', 'room']) + row(26, ['Ann', 1]) + row(28, ['Bo', 2], ' hidden="1"');
  const { rows: count, strays } = previewOf(await tableOf(workbook([{ rows }]), INPUTS), INPUTS);
  expect([count, strays]).toMatchObject([1, [{ kind: 'hidden', line: 28 }]]);
});
