// What the verb of a procedure or of an address says. Runs in pages too, so it uses no library.
import { toWords } from '../vocabulary/words';
import { lastPartOf } from './envelope';
import { NAMED_ANSWER, PLAIN_WRITES, READING_COMMAND, READING_LEAD, WIDGET_COMMAND, WRITES } from './words';

/** The reading methods of Ethereum's JSON-RPC whose names have no verb. */
const CHAIN_READ =
  /^(eth_(call|blockNumber|chainId|gasPrice|feeHistory|maxPriorityFeePerGas|estimateGas)|net_version)$/;

/** `getSavedItems` and `searchArchive` read, but `getOrCreate` and `search-replace` write. */
export function isWriting(words: string): boolean {
  if (WIDGET_COMMAND.test(words) || NAMED_ANSWER.test(words)) return false;
  // By GraphQL's convention `ShareDialogQuery` is a query.
  const saysReading =
    READING_LEAD.test(words) || / (dialog|modal|page|form|screen|panel|button|list) query$/.test(words);
  return (saysReading && !/\b(and|or|then)\b/.test(words) ? PLAIN_WRITES : WRITES).test(words);
}

export function isWritingOperation(name: string): boolean {
  const last = lastPartOf(name);
  // In `note.get_copy_targets`, the verb that counts is the one after the dot.
  const whole = READING_LEAD.test(toWords(last)) ? name.slice(0, -last.length) : name;
  return !CHAIN_READ.test(name) && (isWriting(toWords(whole)) || isWriting(toWords(last)));
}

export function isReadingOperation(name: string): boolean {
  if (CHAIN_READ.test(name)) return true;
  const words = toWords(lastPartOf(name));
  if (WIDGET_COMMAND.test(words) || NAMED_ANSWER.test(words)) return true;
  // The second half of `findAndFix` could be anything.
  return READING_COMMAND.test(words) && !/\b(and|or|then)\b/.test(words);
}
