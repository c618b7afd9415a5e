import { randomBytes } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dataOfTable, shownTable } from '../../../utils/actions/file-text';
import { nameOfDownload } from '../../../utils/files/names';
import { readOfficeFile } from '../../../utils/files/parsers/office';
import { writeWorkbook } from '../../../utils/files/parsers/workbook';
import { readContent } from '../../../utils/files/read';
import { matchByPosition } from '../../../utils/page/collecting/places';
import { totalIn } from '../../../utils/page/collecting/totals';
import { linesOf } from '../../../utils/page/reading/pdf-lines';

const rowsIn = async (bytes) =>
  (await readContent(new File([bytes], 'a.csv'))).sheets[0].rows.map((row) => row.join('~'));

test.each([
  ['CSV UTF-8', Buffer.from('\ufeffName,Sum\r\n"Müller, Zoë","1,50"\r\n')],
  ['a German CSV', Buffer.from('Name;Sum\r\nMüller, Zoë;1,50\r\n', 'latin1')],
  ['Unicode text', Buffer.from('\ufeffName\tSum\r\n"Müller, Zoë"\t1,50\r\n', 'utf16le')],
  ['a named separator', Buffer.from('sep=;\nName;Sum\nMüller, Zoë;1,50')],
  ['old Mac line ends', Buffer.from('Name;Sum\rMüller, Zoë;1,50')],
])("Excel's %s is read", async (_, bytes) => {
  expect(await rowsIn(bytes)).toEqual(['Name~Sum', 'Müller, Zoë~1,50']);
});

test('a workbook is read with its shared strings, dates, padded numbers, gaps and the results of its formulas', async () => {
  const space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const relation = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${relation}/${type}" Target="${target}"/>`;
  const parts = {
    'xl/workbook.xml': `<workbook ${space} xmlns:r="${relation}"><sheets><sheet name="May" sheetId="1" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('a', 'worksheet', 'worksheets/sheet1.xml')}${link('b', 'styles', 'styles.xml')}${link('c', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${space}><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst ${space}><si><r><t>00</t></r><r><t>7</t></r></si></sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${space}><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="C1" s="1"><v>45351</v></c><c r="D1"><f>0.1+0.2</f><v>0.30000000000000004</v></c><c r="E1" t="b"><v>1</v></c><c r="F1" t="e"><f>NA()</f><v>#N/A</v></c><c r="G1" s="2" t="n"><v>731</v></c></row></sheetData></worksheet>`,
  };
  const bytes = zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
  expect(await readOfficeFile(bytes)).toEqual({
    sheets: [{ name: 'May', rows: [['007', '', '2024-02-29', '0.3', 'true', '#N/A', '00731']] }],
  });
});

test('a long id in JSON keeps its digits', async () => {
  const { sheets } = await readContent(
    new File(['[{"id":12345678901234567891,"note":"\\" 12345678901234567891"}]'], 'a.json'),
  );
  expect(sheets[0].rows[1]).toEqual(['12345678901234567891', '" 12345678901234567891']);
});

test('ids and formulas come back from a workbook as they went in', async () => {
  const rows = [
    ['Zip', 'Id', 'Note', 'Count'],
    ['01234', '12345678901234567890', '=1+1 <b> & more', '-5'],
  ];
  expect((await readOfficeFile(await writeWorkbook(rows))).sheets[0].rows).toEqual(rows);
});

test('an archive that unpacks to too much is refused before it is unpacked', async () => {
  const bytes = Buffer.from(zipSync({ 'xl/a.xml': randomBytes(300_000) }));
  const sizeInDirectory = bytes.lastIndexOf('PK\x01\x02') + 24;
  bytes.writeUInt32LE(201e6, sizeInDirectory);
  await expect(readOfficeFile(bytes)).rejects.toThrow('unpacks to over 200 MB');
});

test("a column's name decides what is masked", () => {
  const rows = [
    ['Order id', 'Card', 'Password', 'Note'],
    ['4111111111111111', '4111111111111111', 'swordfish', 'is s3cret-word'],
  ];
  const secrets = () => [{ site: 'a.test', name: 'key', value: 's3cret-word' }];
  expect(shownTable({ secrets }, rows)).toEqual({
    table: [rows[0], [rows[1][0], '••••', '••••', 'is {{key}}']],
    masked: 3,
  });
});

const dataIn = (csv) =>
  dataOfTable(
    { secrets: () => [] },
    csv.split('\n').map((line) => line.split(',')),
  );

test.each([
  ['a title and an account', 'Statement\nAccount,1234\nName,City,Sum\nAnn,Oslo,1\nBo,Lima,2', 2],
  ['a total', 'Name,City,Sum\nAnn,Oslo,1\nBo,Lima,2\nTotal,,3', 1],
  ['a margin, spaces and empty rows', ',Name, City ,Sum,\n,Ann, Oslo,1,\n,,,\n  \n,Bo,Lima,2,', 0],
])('a script gets only the records of a sheet with %s', (_, csv, lines) => {
  const { rows, aside } = dataIn(csv);
  expect(rows).toEqual([
    { Name: 'Ann', City: 'Oslo', Sum: '1' },
    { Name: 'Bo', City: 'Lima', Sum: '2' },
  ]);
  expect(aside).toHaveLength(lines);
});

test.each([',City,Team\nAnn,Oslo,Red\nBo,Lima,Blue', 'Name,Fuel\nAnn,Shell\nTotal,Paris', 'Name\nAnn\nBo'])(
  'no record of %j is taken for a title or a total',
  (csv) => expect(dataIn(csv).rows).toHaveLength(2),
);

test('a password column is masked under a title too', () => {
  expect(dataIn('Staff\nName,Password\nAnn,swordfish').rows).toEqual([{ Name: 'Ann', Password: '••••' }]);
});

test.each([
  ['Showing 1 to 10 of 1,057 entries', 1057],
  ['Page 1 of 15 | 300 items', 300],
  ['1–25 von 2.400', 2400],
  ['共 86 条', 86],
  ['243件中 1～10件を表示', 243],
  ['عرض ١ إلى ١٠ من أصل ٢٤٣', 243],
  ['243 orders found', 243],
  ['Record Count: 35', 35],
  ['Page 1 of 5', undefined],
  ['Show 10 entries, 20 rows per page, 2 items selected', undefined],
])('%s states a total of %s', (text, total) => {
  expect(totalIn(text)).toBe(total);
});

test('rows that have all moved a little are still the same rows', () => {
  const drawn = (texts, top) => [...texts].map((text, index) => ({ text, top: top + index * 30, left: 0 }));
  expect(matchByPosition(drawn('abc', 0), drawn('bcd', 42)).map((row) => row?.text)).toEqual(['b', 'c', undefined]);
});

test('Arabic that is drawn letter by letter is read from the right, and its numbers from the left', () => {
  const pieces = [...'25 ﻡﻼﺳ'].map((text, index) => ({
    text,
    x: index * 6,
    y: 0,
    width: 6,
    size: 12,
    endsLine: false,
  }));
  expect(linesOf(pieces, [])).toEqual(['سلام 25']);
});

test.each([
  [`attachment; filename="a.csv"; filename*=UTF-8''M%C3%A4rz.csv`, 'März.csv'],
  ['attachment; filename="../../a;b.csv"', 'a;b.csv'],
  ['', 'my file.zip'],
])('the download %j is named %s', (disposition, name) => {
  expect(nameOfDownload(disposition, 'https://a.test/x/my%20file.zip?v=1')).toBe(name);
});
