import type { BlobRef } from '../protocol/blobs';
import type { DetailOf } from '../protocol/details';
import type { Ending } from '../protocol/events';
import type { Target } from '../protocol/intent';
import type { PageValue } from '../protocol/page-values';
import type { Reading } from '../protocol/routines';

/** What the host lends a routine. None of it acts on a page: effects go through the tools and the gate. */
export interface RoutineContext {
  /** The controls with this role and name, in every frame. */
  locate(role: string, name: string | undefined): Promise<{ targets: Target[]; url: string }>;
  /** The values that a reading may mean, in every frame. */
  findValues(reading: Reading): Promise<{ values: PageValue[]; url: string }>;
  hasText(text: string): Promise<boolean>;
  /** The site whose request for a login the tab shows, if it shows one. */
  loginSite(): Promise<string | undefined>;
  /** Asks the model a question about the page's view. */
  consult(instructions: string, question: string): Promise<string>;
  /** The task's tabs besides the current one, oldest first. */
  otherTabs(): Promise<{ id: number; url: string }[]>;
  /** Someone has closed the tab that the routine works in. */
  hasLostTab(): boolean;
  /** Resolves once the writes that the steps so far have put off are decided and answered, within limits. */
  settle(): Promise<void>;
  /** Has the agent work towards a goal in the routine's tabs, in a transcript of its own. */
  assist(goal: string, maxSteps: number, call: string): Promise<Ending>;
  /** Stores a batch's result file. */
  saveResults(): Promise<{ file: BlobRef } & Omit<DetailOf<'tally'>, 'kind'>>;
}

/** The id under which the agent that a call starts writes to the journal. */
export const assistantOf = (call: string): string => `${call}.1`;
