import type { JournalEntry, JournalEvent } from '../protocol/events';

/** One agent's handle on its conversation's journal. */
export interface Journal {
  /** The id that this handle writes under. */
  agent: string;
  /** Every agent's events, oldest first. */
  events: readonly JournalEvent[];
  /** Resolves once the entry is stored, and rejects if it could not be. */
  append(entry: JournalEntry): Promise<void>;
  /** A handle for a delegate of this agent. */
  child(agent: string): Journal;
}
