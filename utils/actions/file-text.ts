// A file's content on its way to a model or a script. The stored file is never changed.
import { headerIndexOf, splitRecords } from '../files/layout';
import { distinctNames, recordsOf, type Table } from '../files/tables';
import { maskCardNumbers } from '../safety/secrets/card-numbers';
import { secretMask } from '../safety/secrets/mask';
import { MASK, secretKindOf } from '../safety/secrets/recognise';
import type { ToolContext } from './context';

type Secrets = Pick<ToolContext, 'secrets'>;

/** Characters that draw nothing can carry a message that only a model reads. */
const UNSEEN = /[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

export const shownText = ({ secrets }: Secrets, text: string): string =>
  maskCardNumbers(secretMask(secrets())(text.replace(UNSEEN, '')));

/** A column's name says whether its long numbers are cards or ids, and whether it holds passwords. */
export function shownTable({ secrets }: Secrets, rows: Table): { table: Table; masked: number } {
  const maskSecrets = secretMask(secrets());
  const headerAt = headerIndexOf(rows);
  const header = rows[headerAt] ?? [];
  const leads = header.map((name) => `${name.replace(/\d/g, '')}: `);
  const isSecret = header.map((label) => secretKindOf({ label }) === 'password');
  let masked = 0;
  const table = rows.map((row, index) =>
    row.map((given, column) => {
      const [cell, lead] = [given.replace(UNSEEN, ''), leads[column] ?? ''];
      const shown =
        index > headerAt && cell && isSecret[column]
          ? MASK
          : maskCardNumbers(lead + maskSecrets(cell)).slice(lead.length);
      if (shown !== cell) masked++;
      return shown;
    }),
  );
  return { table, masked };
}

/** A script could spell out what it is given, so it gets no more than the model would. */
export function dataOfTable(context: Secrets, rows: Table) {
  const shown = shownTable(context, rows);
  const { table, aside } = splitRecords(shown.table);
  return { columns: distinctNames(table[0] ?? []), rows: recordsOf(table), aside, masked: shown.masked };
}
