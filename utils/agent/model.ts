import { UserFailure } from '../i18n/messages';
import type { BlobRef } from '../protocol/blobs';
import type { Call, Opaque, Usage } from '../protocol/events';
import type { Live } from '../protocol/updates';
import type { Journal } from './journal';
import type { Tool } from './tool';

export type ChatMessage =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; calls: Call[]; opaque?: Opaque }
  | { role: 'tool'; call: string; name: string; text: string; failed: boolean; images: BlobRef[] };

export interface ToolSpec {
  name: string;
  description: string;
  /** A flat JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface Prompt {
  instructions: string;
  tools: ToolSpec[];
  messages: ChatMessage[];
  /** A JSON Schema that the server is to hold the whole reply to. */
  replySchema?: Record<string, unknown>;
}

export interface Reply {
  text: string;
  calls: Call[];
  usage: Usage;
  opaque?: Opaque;
}

export type Progress = Pick<Live, 'draft' | 'retry' | 'download' | 'collected'>;

/** What a run is told of each request to a model, so that its limits bind retries too. */
export interface Meter {
  /** Resolves once a request that may cost this many dollars may be sent. Rejects if a limit forbids it. */
  admit(dollars: number): Promise<Bill>;
}

export interface Bill {
  /** The request gave a reply, which whoever asked for it stores with this usage. */
  keep(usage: Usage): void;
  /** It gave none that can be used. Without `usage`, it cost nothing. */
  discard(usage: Usage | undefined): Promise<void>;
}

export interface Model {
  name: string;
  /** In the tokens of `estimatePrompt`. It shrinks if the server counts more, or refuses a prompt as too long. */
  contextWindow: number;
  seesImages: boolean;
  /** Resolves with whole calls only, whose ids may be empty or repeated. Rejects with a `Failure` that names the cause and its cure. */
  reply(prompt: Prompt, signal: AbortSignal, onProgress: (progress: Progress) => void, meter?: Meter): Promise<Reply>;
}

/** The prompt does not fit the model's window. */
export class ContextOverflow extends UserFailure {}

/** An agent is data. */
export interface Agent {
  instructions: string;
  tools: Tool[];
  /** What the model is told of them. */
  specs: ToolSpec[];
}

/** A model at work in one journal. */
export interface ModelRun {
  journal: Journal;
  signal: AbortSignal;
  model: Model;
  /** Who holds the conversation now. */
  agent(): Agent;
  /** Tells the model what its tab shows now. */
  observe(): Promise<void>;
  onProgress(progress: Progress): void;
}
