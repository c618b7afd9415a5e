import { inEnglish } from '../../utils/i18n/messages';
import { describeWrite } from '../../utils/i18n/results';
import { recordOfCall } from '../../utils/journal/call-records';
import type { EventOf, JournalEvent } from '../../utils/protocol/events';
import { oneLine, printable, printableJson } from '../common/printable';
import { describeShortfall, describeStep } from './describe';

/** Prints the newest `event` of `journal`. */
export type Printer = (event: JournalEvent, journal: JournalEvent[]) => void;
/** Prints a line of progress. */
export type Say = (line: string) => void;

export const printJson: Printer = (event) => {
  console.log(printableJson(event));
  if (event.type === 'run_ended') printShortfall(event, console.error);
};

/** The answer goes to stdout and progress to `say`, so that the answer can be piped. */
export function plainPrinter(say: Say): Printer {
  return (event, journal) => {
    if (event.type === 'user_message') say(`> ${oneLine(event.text)}`);
    if (event.type === 'call_result') printStep(event, journal, say);
    if (event.type === 'write_updated' && event.write.outcome === 'refused')
      say(`  ${oneLine(inEnglish(describeWrite(event.write)))}`);
    if (event.type !== 'run_ended') return;
    if ('answer' in event.ending) console.log(printable(event.ending.answer));
    printShortfall(event, say);
  };
}

function printStep(result: EventOf<'call_result'>, journal: JournalEvent[], say: Say): void {
  const record = recordOfCall(journal, result.call);
  // The answer follows anyway.
  if (record && !result.ending) say(describeStep(record, result));
}

function printShortfall({ ending }: EventOf<'run_ended'>, say: Say): void {
  const shortfall = describeShortfall(ending);
  if (shortfall) say(shortfall);
}
