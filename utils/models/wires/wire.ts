import type { Prompt } from '../../agent/model';
import type { Blobs } from '../../protocol/blobs';
import type { Call } from '../../protocol/events';
import type { Profile } from '../../protocol/profiles';
import type { Concession } from '../concessions';
import type { Endpoint } from '../endpoint';
import type { Output } from './output';

/** One request in one protocol. Retries, repairs and prices are the caller's. */
export type Wire = (prompt: Prompt, exchange: Exchange) => Promise<RawReply>;

/** The model that a network wire talks to. */
export interface Target {
  endpoint: Endpoint;
  model: string;
  blobs: Blobs;
  maxOutput: number | undefined;
  effort?: Profile['reasoningEffort'];
  /** Over Chat Completions, its prompts are cached only on request. */
  needsCacheMark?: boolean;
}

export interface Exchange {
  signal: AbortSignal;
  concessions: ReadonlySet<Concession>;
  /** How long the server may stay silent in the middle of a reply. */
  patienceMs: number;
  output: Output;
  onDownload(fraction: number): void;
}

export interface Counts {
  /** Every token of the request, cached and newly cached ones included. */
  input: number;
  cached: number;
  cacheWritten: number;
  output: number;
  dollars?: number;
}

export interface RawReply {
  text: string;
  /** Ids may be empty or repeated, and names and arguments malformed. */
  calls: Call[];
  /** `cut` by an output limit, `crowded` with calls, or `garbled` because the server could not parse the model's call. */
  flaw?: 'cut' | 'crowded' | 'garbled';
  /** What this model must be sent again, unchanged. */
  replay?: unknown;
}
