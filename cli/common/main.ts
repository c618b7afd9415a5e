import { constants } from 'node:os';
import { Failure } from '../../utils/lib/failure';
import { WrongCall } from './flags';
import { printable } from './printable';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** How long a command may take to wind down once it is interrupted. */
const GRACE_MS = 10_000;

/** Runs a command and exits with its code. `interrupted` aborts on Ctrl-C, or when nobody reads stdout any more. */
export async function main(command: (interrupted: AbortSignal) => Promise<number>): Promise<never> {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => {
    // The shell's convention for a death by signal.
    interruption.abort(128 + constants.signals[signal]);
    setTimeout(() => process.exit(interruption.signal.reason), GRACE_MS);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => interrupt('SIGTERM'));

  const code = await command(interruption.signal).catch((error) => (interruption.signal.aborted ? 1 : report(error)));
  await Promise.all([flush(process.stdout), flush(process.stderr)]);
  return process.exit(interruption.signal.reason ?? code);
}

function report(error: unknown): number {
  console.error(error instanceof Failure ? printable(error.message) : error);
  return error instanceof WrongCall ? 2 : 1;
}

/** Writes to a pipe are queued, and exiting would drop them. */
function flush(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}
