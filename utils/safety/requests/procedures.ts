// What a request asks for, where one address serves every call. Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { partsOfRequest } from './envelope';
import { mutatedIn } from './graphql';
import { writingStatementsIn } from './sql';

/** These stand for a procedure that has no name. */
const HANDLE = /^(fn|function)_?(index|id)$|persistedQuery\.sha256Hash$/i;

export function proceduresOf(url: string, fields: Field[]): string[] {
  if (!URL.canParse(url)) return [];
  return [
    ...partsOfRequest(url, fields).operations,
    ...fields.flatMap(({ name, value }) => (HANDLE.test(name) ? value : [])),
    ...mutatedIn(fields),
    ...writingStatementsIn(new URL(url), fields),
  ];
}

/** The same for one command, whichever record its arguments name. */
export const commandOf = (url: string, fields: Field[]): string => proceduresOf(url, fields).join().slice(0, 200);
