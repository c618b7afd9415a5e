import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { serialQueue } from '../../utils/lib/serial-queue';

/** Lines typed before a question was shown arrive within this time, and are no answer to it. */
const TYPE_AHEAD_MS = 100;

/** Asks the person at the terminal. Gives the line typed, or none when the input has ended or the question is `withdrawn`. */
export type Terminal = (question: string, withdrawn: AbortSignal) => Promise<string | undefined>;

/** It asks one question at a time. A command whose input or errors are piped has none. */
export function openTerminal(): Terminal | undefined {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  const inTurn = serialQueue();
  return (question, withdrawn) => inTurn(() => readLine(question, withdrawn));
}

async function readLine(question: string, withdrawn: AbortSignal): Promise<string | undefined> {
  // Left in its usual mode, the terminal does the editing and turns Ctrl-C into a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal: withdrawn });
  const closed = once(lines, 'close').then(() => []);
  await sleep(TYPE_AHEAD_MS);
  if (withdrawn.aborted || process.stdin.readableEnded) return undefined;
  process.stderr.write(question);
  const [line] = await Promise.race([once(lines, 'line'), closed]);
  lines.close();
  if (line === undefined) process.stderr.write('\n');
  return line?.trim();
}
