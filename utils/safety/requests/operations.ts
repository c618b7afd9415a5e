// What the verb of a procedure or of an address says. Runs in pages too, so it uses no library.
import { toWords } from '../vocabulary/words';
import { lastPartOf } from './envelope';
import { PLAIN_WRITES, READING_COMMAND, READING_LEAD, WRITES } from './words';

/** `getSavedItems` and `searchArchive` read, but `getOrCreate` and `search-replace` write. */
export function isWriting(words: string): boolean {
  const leadsWithReading = READING_LEAD.test(words) && !/\b(and|or|then)\b/.test(words);
  return leadsWithReading
    ? PLAIN_WRITES.test(words)
    : WRITES.test(words) && !/^(set|change) (page|sort|filter)\b/.test(words);
}

export const isWritingOperation = (name: string): boolean =>
  isWriting(toWords(name)) || isWriting(toWords(lastPartOf(name)));

export function isReadingOperation(name: string): boolean {
  const words = toWords(lastPartOf(name));
  // The second half of `findAndFix` could be anything.
  return READING_COMMAND.test(words) && !/\b(and|or|then)\b/.test(words);
}
