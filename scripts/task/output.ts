import type { EventOf, JournalEvent } from '../../utils/protocol/events';
import { oneLine, printable, printableJson } from '../cli/printable';
import { describeShortfall, describeStep } from './describe';

/** Prints the newest `event` of `journal`. */
export type Printer = (event: JournalEvent, journal: JournalEvent[]) => void;

export const printJson: Printer = (event) => {
  console.log(printableJson(event));
  if (event.type === 'run_ended') printShortfall(event);
};

/** The answer goes to stdout and progress to stderr, so that the answer can be piped. */
export const printPlain: Printer = (event, journal) => {
  if (event.type === 'user_message') console.error(`> ${oneLine(event.text)}`);
  if (event.type === 'call_result') printStep(event, journal);
  if (event.type !== 'run_ended') return;
  if ('answer' in event.ending) console.log(printable(event.ending.answer));
  printShortfall(event);
};

function printStep(result: EventOf<'call_result'>, journal: JournalEvent[]): void {
  const calls = journal.flatMap((event) => (event.type === 'reply' ? event.calls : []));
  const call = calls.findLast(({ id }) => id === result.call);
  if (!call || (call.name === 'finish' && result.status === 'ok')) return;
  const decision = journal.filter((event) => event.type === 'call_decided').find((event) => event.call === call.id);
  console.error(describeStep(call, decision?.intent, result));
}

function printShortfall({ ending }: EventOf<'run_ended'>): void {
  const shortfall = describeShortfall(ending);
  if (shortfall) console.error(shortfall);
}
