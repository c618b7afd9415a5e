import { expect, test } from 'vitest';
import { readBackup } from '../../../utils/host/history/read-backup';
import { UserFailure } from '../../../utils/i18n/messages';
import { BACKUP_HEADING } from '../../../utils/protocol/history';
import { parseRoutine } from '../../../utils/routines/parse';
import { readBatch } from './read-batch.js';

const many = (item, length = 300_000) => Array(length).fill(item);
const names = Array.from({ length: 60_000 }, (_, index) => `c${index}`);
const ROUTINE = { version: 1, name: 'A', url: 'https://shop.test/', inputs: [], steps: [] };
const BACKUP = { ...BACKUP_HEADING, settings: {}, routines: [], conversations: [], files: [] };

const routine = (parts) => () => parseRoutine(JSON.stringify({ ...ROUTINE, ...parts }));
const backup = (parts) => () => readBackup(Buffer.from(JSON.stringify({ ...BACKUP, ...parts })));
const batch = (text) => () => readBatch(Buffer.from(text), [{ name: 'a' }, { name: 'b' }]);

test.each([
  ['a routine of empty steps', routine({ steps: many({}) }), /steps → #1/],
  ['a routine of empty inputs', routine({ inputs: many({}) }), /inputs/],
  ['a routine with very many unknown fields', routine(Object.fromEntries(names.map((name) => [name, 0]))), /c0, c1/],
  ['a backup of empty conversations', backup({ conversations: many({}) }), /conversations → #1/],
  ['a backup of empty events', backup({ conversations: [{ title: '', events: many({}) }] }), /events → #1/],
  ['a backup of empty sites', backup({ settings: { grantedSites: many('', 150_000) } }), /backup/],
  ['a batch of 400,000 rows', batch(`a,b\n${'1,2\n'.repeat(400_000)}`), /this has 400,?000/],
  ['a batch with a very wide header', batch(`a,${names}\n1`), /16384 columns/],
  ['a batch with a very long column name', batch(`a,${'x'.repeat(1_700_000)}\n1,2`), /no column for b/],
  ['a batch that is one open quote', batch(`a,b\n"${'x'.repeat(1_700_000)}`), /quote/],
])('%s is refused briefly', async (_, read, words) => {
  let refusal;
  try {
    await read();
  } catch (error) {
    refusal = error;
  }
  expect(refusal).toBeInstanceOf(UserFailure);
  expect(refusal.message.length).toBeLessThan(500);
  expect(refusal.message).toMatch(words);
});
