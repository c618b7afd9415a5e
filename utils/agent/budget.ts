// How a model's window is shared out.
import type { Model } from './model';

/** The share of the window that a prompt may fill. The rest is for the reply, and for the estimate's error. */
const PROMPT_SHARE = 0.8;

const SMALL_WINDOW = 10_000;
/** The most that the built-in instructions and tools take. */
export const FIXED_TOKENS = { compact: 1200, full: 2200 };

const RESULT_SHARE = 0.3;
export const CHARACTERS_PER_TOKEN = 3;
const LONGEST_RESULT = 40_000;
const SMALLEST_ROOM = 500;

type Sized = Pick<Model, 'contextWindow'>;

export const isSmall = ({ contextWindow }: Sized): boolean => contextWindow < SMALL_WINDOW;

export const promptLimit = ({ contextWindow }: Sized): number => Math.floor(contextWindow * PROMPT_SHARE);

/** The tokens that are left for the conversation. */
export function roomIn(model: Sized): number {
  return Math.max(SMALLEST_ROOM, promptLimit(model) - FIXED_TOKENS[isSmall(model) ? 'compact' : 'full']);
}

/** The most characters of page text that one result may hold. */
export function resultBudgetOf(model: Sized): number {
  return Math.min(Math.floor(roomIn(model) * RESULT_SHARE * CHARACTERS_PER_TOKEN), LONGEST_RESULT);
}
