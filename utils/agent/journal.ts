import type { JournalEntry, JournalEvent } from '../protocol/events';
import type { Secret } from '../protocol/settings';

/** One agent's handle on its conversation's journal. */
export interface Journal {
  /** The id that this handle writes under. */
  agent: string;
  /** Every agent's events, oldest first. */
  events: readonly JournalEvent[];
  /** Resolves once the entry is stored, and rejects if it could not be. */
  append(entry: JournalEntry): Promise<void>;
  /** An event as it was appended. The journal keeps it with secrets masked, so after a restart this may be undefined. */
  original<Event extends JournalEvent>(event: Event): Event | undefined;
  /** The saved secrets, and the passwords that turned up in this conversation. */
  secrets(): Secret[];
  /** Makes a secret of a value that is about to be typed into a password field at `url`, also in what is stored. */
  conceal(value: string, url: string): Promise<void>;
  /** Masks secrets in a text that goes to a model by another way than the journal. */
  mask(text: string, field?: string): string;
  /** A handle for a delegate of this agent. */
  child(agent: string): Journal;
}
