export const MOST_CALLS = 50;
/** Characters of text, reasoning and arguments together. */
export const LONGEST_OUTPUT = 400_000;
const LOOP_LENGTH = 20_000;
const LONGEST_PERIOD = 300;
const CALL_OPENER = /<tool_call>|<function=|\[TOOL_|["'](arguments|parameters)["']\s*:/;

/** A reply that Errand cuts off, since it shows no sign of ending. */
export class Runaway extends Error {
  constructor(readonly flaw: 'cut' | 'crowded' = 'cut') {
    super('The reply did not end.');
  }
}

/** Small models can repeat themselves without end. Only prose is watched: a call may well hold many equal lines. */
export class LoopWatch {
  private stretch = '';
  private hasOpenedCall = false;

  /** Throws `Runaway`. Each character is looked at in one stretch alone, so the work grows with the length. */
  add(piece: string): void {
    this.stretch += piece;
    if (this.stretch.length < LOOP_LENGTH) return;
    const tail = this.stretch.slice(-LOOP_LENGTH / 2);
    this.hasOpenedCall ||= CALL_OPENER.test(this.stretch);
    this.stretch = '';
    const isInsideCall = this.hasOpenedCall && !CALL_OPENER.test(tail);
    const period = tail.indexOf(tail.slice(0, LONGEST_PERIOD), 1);
    const repeats = period > 0 && period <= LONGEST_PERIOD && tail.startsWith(tail.slice(period));
    if (repeats && !isInsideCall) throw new Runaway();
  }
}
