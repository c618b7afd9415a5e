import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Lines typed before a question was shown arrive within this time, and are no answer to it. */
const TYPE_AHEAD_MS = 100;

/** Asks the person at the terminal, one question at a time. */
export class Terminal {
  #turn: Promise<unknown> = Promise.resolve();

  static ifPresent(): Terminal | undefined {
    return process.stdin.isTTY && process.stderr.isTTY ? new Terminal() : undefined;
  }

  /** The line typed. There is none when the input has ended or the question is `withdrawn`. */
  ask(question: string, withdrawn: AbortSignal): Promise<string | undefined> {
    const answer = this.#turn.then(() => readLine(question, withdrawn));
    this.#turn = answer;
    return answer;
  }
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
