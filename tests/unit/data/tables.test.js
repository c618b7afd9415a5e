import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dataOfTable, shownTable } from '../../../utils/actions/file-text';
import { Collection } from '../../../utils/files/collection';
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

test.each([
  ['Name;Preis, netto\nA;1,5\nB;2,5', ['Name~Preis, netto', 'A~1,5', 'B~2,5']],
  ['name,city\nAnn, "Paris, FR"\nBo, "Rome, IT"', ['name~city', 'Ann~Paris, FR', 'Bo~Rome, IT']],
  ['a,b\nTV,55"\nPC,"said, ""hi"""', ['a~b', 'TV~55"', 'PC~said, "hi"']],
  ['a,b\n"The "Best" Shop",2', ['a~b', 'The "Best" Shop~2']],
  ['Amount\n1,50\n2,75', ['Amount', '1,50', '2,75']],
  ['name,zip\nAnn,"=""007"""', ['name~zip', 'Ann~007']],
])('%j is split as it was meant', async (csv, rows) => expect(await rowsIn(csv)).toEqual(rows));

test('a quote for inches in a quoted cell is no fault', async () => {
  const text = 'name,count\n"Monitor 27" wide, black",5\n';
  expect(JSON.stringify(await readContent(new File([text], 'a.csv')))).toContain('["Monitor 27\\" wide, black","5"]');
});

test('a quote that joins two headings is named', async () => {
  expect(await readContent(new File(['"Size" in,"Name"\n1,2\n3,4'], 'a.csv'))).toMatchObject({ faultyRow: 1 });
});

test('a stray quote is named, and swallows no rows', async () => {
  const text = 'name,size\n"Big" Al,1\nBo,2\n"Cy",3';
  expect(await readContent(new File([text], 'a.csv'))).toEqual({ text, faultyRow: 2 });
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
  ['a subtotal, a total and a note', 'Name,City,Sum\nAnn,Oslo,1\nSubtotal,,1\nBo,Lima,2\nTotaal,,3\nAll in euros', 3],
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

test.each([
  ['Name,Sum,Unit\nAnn,1,EUR\nBo,2,EUR\nTotal,3,EUR', 'Ann,Bo'],
  ['Name\nAnn\nSum\nBo', 'Ann,Sum,Bo'],
  ['Contacts,Sales\nName,Mail,City\nAnn,a@a.test,Oslo', 'Ann'],
  ['Name,Sum\nShell,1\nTotal,2\nEsso,3', 'Shell,Total,Esso'],
  ['Name,City,\nAnn,Rome,\nBo,Oslo,vip\nCy,Bern,', 'Ann,Bo,Cy'],
])('the records of %j are %s', (csv, names) =>
  expect(
    dataIn(csv)
      .rows.map(({ Name }) => Name)
      .join(),
  ).toBe(names),
);

test('a password column is masked beside one that has no name', () => {
  expect(dataIn('Name,Password,\nAnn,hunter2,admin\nBo,s3cret,').masked).toBe(2);
});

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
  ['Page 1 of 5 250 results', 250],
  ['1-50 of 200 100 per page', 200],
  ['Page 1 of 5', undefined],
  ['Show 10 entries, 20 rows per page, 2 items selected', undefined],
])('%s states a total of %s', (text, total) => {
  expect(totalIn(text)).toBe(total);
});

test('a column with no name keeps its place on a page that leaves another empty', () => {
  const collection = new Collection();
  for (const [pass, ...texts] of [
    ['1', 'Ann', 'VIP', 'a@a.test'],
    ['2', 'Bo', '', 'b@a.test'],
  ]) {
    const cells = texts.map((text, column) => ({ column, text }));
    collection.add({ pass, columns: [], rows: [{ place: 0, cells, masked: 0 }], isAtEnd: true });
  }
  expect(collection.toTable().at(-1)).toEqual(['Bo', '', 'b@a.test']);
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
