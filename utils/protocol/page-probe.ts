import type { Calls } from './calls';

export const probeCalls = {} satisfies Calls;
