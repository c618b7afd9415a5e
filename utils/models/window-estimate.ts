import type { Prompt } from '../agent/model';
import { estimatePrompt } from '../agent/tokens';

/** No tokenizer counts more than a token a byte, which is about five times our estimate. */
const DENSEST = 5;
const SMALLEST_WINDOW = 4096;
const SHARE_OF_REFUSED = 0.9;

/** A model's window in our own estimate's tokens, corrected by what the server counts and refuses. */
export class WindowEstimate {
  /** The server's tokens for each one that we estimate. */
  private density = 1;

  constructor(private serverWindow: number) {}

  get window(): number {
    return Math.floor(this.serverWindow / this.density);
  }

  counted(prompt: Prompt, tokens: number): void {
    const density = tokens / estimatePrompt(prompt);
    if (density <= DENSEST && tokens <= this.serverWindow) this.density = Math.max(1, density);
  }

  overflowed(prompt: Prompt, stated = this.serverWindow): void {
    const belowRefused = estimatePrompt(prompt) * this.density * SHARE_OF_REFUSED;
    this.serverWindow = Math.min(this.serverWindow, stated, Math.max(SMALLEST_WINDOW, belowRefused));
  }
}
