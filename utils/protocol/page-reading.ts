import type { Calls } from './calls';

export const readingCalls = {} satisfies Calls;
