import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from '../../../utils/lib/zod';
import { routineSchema } from '../../../utils/protocol/routines';
import { parseRoutine } from '../../../utils/routines/parse';
import { readBatch } from './read-batch.js';

describe('a batch file', () => {
  const INPUTS = [{ name: 'full_name' }, { name: 'zip' }];
  const read = (file, inputs = INPUTS) => readBatch(Buffer.from(file), inputs);
  const latin = (text) => Buffer.from(text, 'latin1');

  test.each([
    ['plain', 'full_name,zip\nZoë Lee,007'],
    ['with a BOM and CRLF', '\ufeffFull Name,ZIP\r\nZoë Lee,007\r\n'],
    ['with old Mac line ends', 'full_name,zip\rZoë Lee,007\r'],
    ['with semicolons, a title and blank rows', 'Guests, March\n\nZIP;Full name\n;\n007;Zoë Lee\n\n'],
    ['with a separator line', 'sep=;\nfull_name;zip\nZoë Lee;007'],
    ['with tabs, in UTF-16', Buffer.from('\ufefffull_name\tzip\nZoë Lee\t007', 'utf16le')],
    ['in UTF-16 with no mark', Buffer.from('full_name\tzip\nZoë Lee\t007', 'utf16le').swap16()],
    ['in Windows-1252', latin('full_name,zip\nZoë Lee,007')],
    ['with spaces before quotes', 'zip, full_name\n007, "Zoë Lee"'],
    ['with a formula that keeps zeros', 'full_name,zip\nZoë Lee,"=""007"""'],
    ['with its header repeated and a spare column', 'full_name,zip,x\nfull_name,zip,x\nZoë Lee,007,1'],
  ])('%s', (_, file) => expect(read(file)).resolves.toEqual([{ full_name: 'Zoë Lee', zip: '007' }]));

  test('tells GBK from Western accents', async () => {
    const nameIn = async (bytes) => (await read(latin(`full_name,zip\n${bytes},1`)))[0].full_name;
    expect(await nameIn('\xd5\xc5\xc8\xfd')).toBe('张三');
    expect(await nameIn('Concei\xe7\xe3o \x80')).toBe('Conceição €');
  });

  test('keeps a separator and a line break inside quotes', async () => {
    expect((await read('full_name;zip\n"Lee; Zoë\nJr, ""Z""";1'))[0].full_name).toBe('Lee; Zoë\nJr, "Z"');
  });

  test.each([
    ['a,b\n1,2', /Add a header with: full_name, zip/],
    ['full_name,zip,ZIP\nA,1,2', /Two columns/],
    ['full_name,postcode\nA,1', /no column for zip.*postcode/],
    ['full_name,zip\nLee, Zoë,1', /Row 2 .* 3 values/],
    ['full_name,zip\nA,1\nBo', /Row 3/],
    ['full_name,zip\n"A,1\nB,2', /quote/],
    ['full_name,zip\n', /no rows/],
    [latin('PK\x03\x04\x14\0\0\0\x08\0\xff\xfd'), /Save it as xlsx or CSV/],
    [`full_name,zip\n${'A,1\n'.repeat(20_001)}`, /20000 rows/],
  ])('is refused with its cause (%#)', (file, cause) => expect(read(file)).rejects.toThrow(cause));
});

describe('a routine file', () => {
  const wait = { type: 'wait', seconds: 1 };
  const file = (changes) =>
    JSON.stringify({ version: 1, name: 'a', url: 'https://a.example/', steps: [wait], ...changes });

  test('may have a BOM, comments and trailing commas', () => {
    expect(parseRoutine(`\ufeff// mine\r\n${file().replace(/}$/, ',}')}`).steps).toEqual([wait]);
  });

  test.each([
    ['{\n "version": 1\n "name"', /line 3/],
    [file({ version: 2 }), /newer Errand/],
    [file({ url: 'javascript:alert(1)' }), /at url/],
    [file({ grantedSites: ['a.example'] }), /grantedSites/],
    [file({ steps: [wait, { type: 'repeat', max: 2, steps: [{ type: 'jump' }] }] }), /#2 → steps → #1 → type/],
    [file({ steps: [{ type: 'repeat', steps: [wait] }] }), /max/],
    [file({ steps: [{ type: 'navigate', to: `$\{where}` }] }), /Step 1 uses "where"/],
    [file({ steps: [{ type: 'repeat', max: 1, steps: [{ type: 'each_csv_row', steps: [] }] }] }), /Step 1.1/],
    [file({ steps: [{ type: 'read', saveAs: 'a' }] }), /Step 1 must have either/],
    [file({ steps: [{ type: 'collect', name: 'a.pdf', target: { role: 'table' } }] }), /must end in/],
    [file({ steps: Array(1001).fill(wait) }), /1000 steps/],
    ['['.repeat(100_000) + ']'.repeat(100_000), /levels deep/],
  ])('is refused with the place of its fault (%#)', (json, fault) => expect(() => parseRoutine(json)).toThrow(fault));

  test.each(['Gäste'.normalize('NFD'), 'हिंदी'])('may be named %s', (name) => {
    expect(parseRoutine(file({ name })).name).toBe(name.normalize());
  });

  test('has the JSON Schema that is published', () => {
    const published = JSON.parse(readFileSync(new URL('../../../docs/routine.schema.json', import.meta.url), 'utf8'));
    expect(published).toEqual(z.toJSONSchema(routineSchema, { io: 'input', reused: 'ref' }));
  });
});
