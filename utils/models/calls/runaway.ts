const LONGEST_OUTPUT = 400_000;
const LOOP_LENGTH = 6000;
const LONGEST_PERIOD = 300;

/** Small models can repeat themselves without end. Past this point the output counts as cut off. */
export function isRunaway(output: string | undefined): boolean {
  if (!output || output.length < LOOP_LENGTH) return false;
  if (output.length > LONGEST_OUTPUT) return true;
  const tail = output.slice(-LOOP_LENGTH);
  const period = tail.indexOf(tail.slice(0, LONGEST_PERIOD), 1);
  return period > 0 && period <= LONGEST_PERIOD && tail.startsWith(tail.slice(period));
}
