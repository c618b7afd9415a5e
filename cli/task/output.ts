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
    if (event.type !== 'run_ended') return;
    if ('answer' in event.ending) console.log(printable(event.ending.answer));
    printShortfall(event, say);
  };
}

function printStep(result: EventOf<'call_result'>, journal: JournalEvent[], say: Say): void {
  const isTheCall = ({ id }: { id: string }) => id === result.call;
  const reply = journal.filter((event) => event.type === 'reply').findLast(({ calls }) => calls.some(isTheCall));
  const call = reply?.calls.find(isTheCall);
  if (!reply || !call || (call.name === 'finish' && result.status === 'ok')) return;
  const decision = journal.filter((event) => event.type === 'call_decided').find((event) => event.call === call.id);
  say(describeStep({ call, chosenBy: reply.chosenBy, intent: decision?.intent, result }));
}

function printShortfall({ ending }: EventOf<'run_ended'>, say: Say): void {
  const shortfall = describeShortfall(ending);
  if (shortfall) say(shortfall);
}
