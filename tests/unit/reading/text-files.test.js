import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../../utils/files/text';

const encoderFor = (label) => (label.startsWith('windows') ? createSinglebyteEncoder : createMultibyteEncoder)(label);

test.each([
  ['windows-1250', 'name,city\r\nAnna,Łódź\r\n'],
  ['windows-1250', 'jméno;město\r\nJiří Dvořák;Plzeň\r\nVěra Černá;Brno\r\n'],
  ['windows-1251', 'name,city\r\nИван Петров,Москва\r\nОльга Попова,Казань\r\n'],
  ['windows-1252', 'name,price\r\nJürgen Müller,5 €\r\nAnn O’Neil,£20\r\n'],
  ['gbk', 'name,city\r\n张三,北京\r\n李四,上海\r\n'],
  ['big5', '姓名,城市\r\n陳志明,台北\r\n林淑芬,高雄\r\n'],
  ['shift_jis', '氏名,都市\r\n山田太郎,東京\r\n高橋さくら,大阪\r\n'],
  ['euc-kr', 'name,city\r\n김민수,서울\r\n이영희,부산\r\n'],
])('a short table in %s is read (%#)', (label, text) => expect(decodeText(encoderFor(label)(text))).toBe(text));

test.each(['es', 'es-MX', 'ca-ES'])('Spanish names in Windows-1252 are read on a computer set to %s', (locale) => {
  const text = 'name,city\r\nJosé Muñoz,Logroño\r\nAna Núñez,Málaga\r\n';
  expect(decodeText(encoderFor('windows-1252')(text), locale)).toBe(text);
});

test.each([
  ['nothing', ''],
  ['one emoji', 'name,note\nAnn,😀\n'],
  ['the start of a bitmap', 'BMI,name\n22,Zoë\n'],
  ['what looks like UTF-7', 'code\n+AGE-x\n'],
  ['a control character', 'a\x1bb,c\n'],
  ['a replacement character', 'a,\ufffd\n'],
  ['its first accent far down, below a declaration', `<meta charset="windows-1251">${'a,b\n'.repeat(100_000)}Zoë`],
])('UTF-8 with %s is read, with or without a mark', (_, text) => {
  expect(decodeText(Buffer.from(text))).toBe(text);
  expect(decodeText(Buffer.from(`\ufeff${text}`))).toBe(text);
});

test('any UTF-8 text is read as it was written', () => {
  const text = fc.array(fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }))).map((lines) => lines.join('\n'));
  const isRead = (each) => decodeText(Buffer.from(each)) === each;
  fc.assert(fc.property(text, isRead), { seed: 7, numRuns: 1000 });
});

test.each([
  ['a workbook', 'PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0[Content_Types].xml'],
  ['an old workbook', '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0\0\0\0\0'],
  ['UTF-8 with a line in another encoding', '\xef\xbb\xbfZo\xc3\xab\nZo\xeb\n'],
])('%s is refused', (_, bytes) => expect(() => decodeText(Buffer.from(bytes, 'latin1'))).toThrow('save it as CSV'));
