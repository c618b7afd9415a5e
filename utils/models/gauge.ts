import type { Prompt } from '../agent/model';
import { estimatePrompt } from '../agent/tokens';

/** No tokenizer counts more than a token a byte, which is about five times our estimate. */
const DENSEST = 5;
const SMALLEST_WINDOW = 4096;

/** A model's window in our own estimate's tokens, corrected by what the server counts and refuses. */
export class Gauge {
  #window: number;
  /** The server's tokens for each one that we estimate. */
  #density = 1;

  constructor(window: number) {
    this.#window = window;
  }

  get window(): number {
    return Math.floor(this.#window / this.#density);
  }

  counted(prompt: Prompt, tokens: number): void {
    const density = tokens / estimatePrompt(prompt);
    if (density <= DENSEST && tokens <= this.#window) this.#density = Math.max(1, density);
  }

  overflowed(prompt: Prompt, stated = this.#window): void {
    const refused = estimatePrompt(prompt) * this.#density;
    this.#window = Math.min(this.#window, stated, Math.max(SMALLEST_WINDOW, refused * 0.9));
  }
}
