import { estimateTokens } from '../../agent/tokens';
import { LONGEST_OUTPUT, LoopWatch, MOST_CALLS, Runaway } from '../calls/runaway';
import type { Counts } from './wire';

/** A text up to this length is shown piece by piece. */
const SHORT_TEXT = 2000;
/** A longer one is shown less often as it grows, since showing it takes time in proportion to its length. */
const CHARACTERS_PER_MS = 100;

/** What one request has streamed so far. It outlives a request that fails, and throws `Runaway` to end an endless one. */
export class Output {
  text = '';
  /** Our estimate. */
  tokens = 0;
  /** The server's latest figures. */
  counts: Counts | undefined;
  private length = 0;
  private readonly loops = { text: new LoopWatch(), reasoning: new LoopWatch() };
  private showing: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onText: (text: string) => void) {}

  add(kind: 'text' | 'reasoning' | 'call', piece: string | null | undefined): void {
    if (!piece) return;
    this.length += piece.length;
    this.tokens += estimateTokens(piece);
    if (this.length > LONGEST_OUTPUT) throw new Runaway();
    if (kind === 'text') this.addText(piece);
    if (kind !== 'call') this.loops[kind].add(piece);
  }

  /** Told how many calls have begun. */
  countCalls(calls: number): void {
    if (calls > MOST_CALLS) throw new Runaway('crowded');
  }

  close(): void {
    clearTimeout(this.showing);
  }

  private addText(piece: string): void {
    this.text += piece;
    const show = () => {
      this.showing = undefined;
      this.onText(this.text);
    };
    if (this.text.length <= SHORT_TEXT) show();
    else this.showing ??= setTimeout(show, this.text.length / CHARACTERS_PER_MS);
  }
}
