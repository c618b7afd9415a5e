import type { Card, Closing } from '../protocol/cards';
import type { Call, Ending } from '../protocol/events';
import type { Journal } from './journal';
import type { Model } from './model';
import type { Effect, Tool } from './tool';

/** Chooses a run's calls: a model, or a routine. The loop, the gate and the host treat every driver alike. */
export interface Driver {
  /** Those that its calls may name now. */
  tools(): Tool[];
  /** The gate refuses whatever would change a page. */
  isReadOnly?(): boolean;
  /** Appends its next reply to the journal. */
  propose(): Promise<void>;
  /** Adds what it has to add to the ending that it chose. */
  conclude?(ending: Ending): Ending;
}

export interface Gate {
  /** Throws `Denied` for a call that a rule forbids, whatever it would do. */
  screen(call: Call): void;
  /** Stores its decision and throws `Denied`, or resolves with whether the user approved a destructive effect. */
  clear(run: Run, call: string, effect: Effect): Promise<boolean>;
}

/** Puts cards before the user. */
export interface Cards {
  ask(journal: Journal, card: Card, signal: AbortSignal, call?: string): Promise<Closing>;
}

/** The limits that bind within a step. */
export interface StepLimits {
  /** Throws `LimitReached` if the run has had its time. */
  beforeCall(journal: Journal): Promise<void>;
  /** The same model, each of whose requests is first checked against the limits and then counted in this journal. */
  metered(model: Model, journal: Journal): Model;
}

/** One agent's part in a run. Delegates get their own, with the same gate, cards, signal, limits and checkpoint. */
export interface Run {
  driver: Driver;
  journal: Journal;
  gate: Gate;
  cards: Cards;
  signal: AbortSignal;
  limits: StepLimits;
  /** Waits out a pause and checks the stop conditions. Resolves with an ending if the run may not go on. */
  checkpoint(run: Run): Promise<Ending | undefined>;
}
