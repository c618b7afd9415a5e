import type { Card, Closing } from '../protocol/cards';
import type { Call, Ending } from '../protocol/events';
import type { Journal } from './journal';
import type { Model, Progress, ToolSpec } from './model';
import type { Plan, Tool } from './tool';

/** An agent is data. */
export interface Agent {
  name: string;
  instructions: string;
  tools: Tool[];
  /** What the model is told of them. */
  specs: ToolSpec[];
  /** The gate refuses whatever would change a page. */
  readOnly: boolean;
}

export interface Gate {
  /** Throws `Denied` for a call that a rule forbids, whatever it would do. */
  screen(call: Call): void;
  /** Stores its decision and throws `Denied`, or resolves with whether the user approved a destructive plan. */
  clear(run: Run, call: string, plan: Pick<Plan, 'intent' | 'highlight'>): Promise<boolean>;
}

/** Puts cards before the user. */
export interface Cards {
  ask(journal: Journal, card: Card, signal: AbortSignal, call?: string): Promise<Closing>;
}

/** One agent's part in a run. Delegates get their own, with the same gate, cards, signal and checkpoint. */
export interface Run {
  /** Who holds the conversation now. */
  agent(): Agent;
  journal: Journal;
  model: Model;
  gate: Gate;
  cards: Cards;
  signal: AbortSignal;
  /** Waits out a pause and checks the stop conditions. Resolves with an ending if the run may not go on. */
  checkpoint(run: Run): Promise<Ending | undefined>;
  /** Appends the next reply: the model's, or a routine's. */
  propose(run: Run): Promise<void>;
  /** Tells the model what its tab shows now. */
  observe(): Promise<void>;
  onProgress(progress: Progress): void;
}
